// After a ban. The server still lets in an account that is not banned, and its operator.

import { button, h } from "../dom.js";
import { loginForm } from "./login.js";
import { operatorKeyForm } from "./operator.js";

/** @type {import("../main.js").ScreenMaker} */
export function barredScreen(client) {
  return {
    title: "Banned",
    node: h(
      "div",
      "card narrow stack",
      h("h1", "", "The operator has banned you"),
      h(
        "p",
        "",
        "The ban is on your account, or on all guests from your address. An account that is not banned can still log in.",
      ),
      !client.isOnlooker && loginForm(client),
      button("Try again as a guest", () => client.connection.connect()),
      h("details", "", h("summary", "", "For the server’s operator"), operatorKeyForm(client)),
    ),
  };
}

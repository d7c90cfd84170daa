// Logging in and registering. Both lead back to where the user came from.

import { isRefusal } from "../connection.js";
import { field, h, textLink } from "../dom.js";
import {
  accountNameIn,
  commandForm,
  newPasswordFields,
  passwordIn,
  plainHttpWarning,
  secretInput,
} from "../forms.js";
import { person } from "../names.js";
import { toast } from "../notices.js";
import { redirect, routeAfterLogin } from "../routes.js";
import { preferences } from "../storage.js";
import { EPHEMERAL } from "../words.js";
import { clubPage } from "./club.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../main.js" */

export const OWN_PASSWORD = "Use a password that you use nowhere else.";

/** @type {import("../main.js").ScreenMaker} */
export function loginScreen(client) {
  return guestScreen(
    client,
    "Log in",
    loginForm(client),
    h("p", "", "New here? ", textLink("Register", `register/${routeAfterLogin()}`)),
    h("small", "", "If you have forgotten your password, ask the server’s operator for a new one."),
  );
}

/** @type {import("../main.js").ScreenMaker} */
export function registerScreen(client) {
  const [name, password] = [nameInput(preferences.get().name), newPasswordFields("Password")];
  const register = async () => {
    await client.identify(`register ${accountNameIn(name)} ${password.read()}`);
    toast("Your account is made. ", client.account.isEphemeral && EPHEMERAL);
  };
  return guestScreen(
    client,
    "Register",
    commandForm("Register", register, [
      field("Name", name),
      ...password.nodes,
      plainHttpWarning(OWN_PASSWORD),
    ]),
    h("p", "", "Have an account? ", textLink("Log in", `login/${routeAfterLogin()}`)),
  );
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
export function loginForm(client) {
  const [name, password] = [nameInput(""), secretInput("current-password")];
  const logIn = async () => {
    await client.identify(`login ${accountNameIn(name)} ${passwordIn(password)}`).catch((error) => {
      const isWrong = isRefusal(error, "login_failed");
      throw isWrong
        ? new Error("That name and password do not match. Check both, and try again.")
        : error;
    });
    toast("You are logged in as ", person(client.account.name), ".");
  };
  const fields = [field("Name", name), field("Password", password), plainHttpWarning(OWN_PASSWORD)];
  return commandForm("Log in", logIn, fields);
}

/**
 * @param {Client} client
 * @param {string} title
 * @param {...Child} content
 * @returns {Screen}
 */
function guestScreen(client, title, ...content) {
  const why =
    "An account is optional. It keeps your name, gives you ratings, and finds your games on any device.";
  const heading = h("div", "", h("h1", "", title), h("p", "faint", why));
  return {
    title,
    node: clubPage("Account", h("div", "card narrow stack", heading, ...content), operatorLink()),
    load() {
      if (client.account.name) redirect(routeAfterLogin());
    },
  };
}

/** @returns {HTMLElement} */
export function operatorLink() {
  return h("p", "faint centred", textLink("For the server’s operator", "operator"));
}

/**
 * @param {string} value
 * @returns {HTMLInputElement}
 */
function nameInput(value) {
  return h("input", {
    value,
    required: true,
    maxlength: 40,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });
}

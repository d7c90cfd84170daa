// One's own account: logging out, a new password, and deleting it.

import { isRefusal } from "../connection.js";
import { button, card, field, h, link } from "../dom.js";
import {
  commandForm,
  newPasswordFields,
  passwordIn,
  plainHttpWarning,
  secretInput,
} from "../forms.js";
import { person } from "../names.js";
import { confirmFirst, openDialog, report, toast } from "../notices.js";
import { profileRoute, redirect } from "../routes.js";
import { EPHEMERAL } from "../words.js";
import { clubPage } from "./club.js";
import { operatorLink, OWN_PASSWORD } from "./login.js";

/** @import { Client } from "../client.js" */

/** @type {import("../main.js").ScreenMaker} */
export function accountScreen(client) {
  const { name, isEphemeral } = client.account;
  if (!name) return { title: "Account", node: h("div"), load: () => redirect("login") };
  const about = h(
    "section",
    "card stack",
    h(
      "div",
      "",
      h("h1", "", person(name)),
      h("p", "faint", "This browser stays logged in until you log out."),
    ),
    isEphemeral && h("p", "note", EPHEMERAL),
    h(
      "div",
      "buttons",
      link("Your profile", profileRoute(name), "primary"),
      button("Log out", () => logOut(client)),
    ),
  );
  const deleting = card(
    "Delete the account",
    h("p", "faint", "Its ratings go too, and anyone may then take its name."),
    h(
      "div",
      "buttons",
      button("Delete…", () => openDeletion(client), "danger"),
    ),
  );
  return {
    title: "Account",
    node: clubPage(
      "Account",
      about,
      h("div", "columns", card("Change the password", passwordForm(client)), deleting),
      operatorLink(),
    ),
  };
}

/** @param {Client} client */
function logOut(client) {
  const send = () => client.connection.run("logout").catch(report);
  if ((client.game?.isFreeToLeave ?? true) && !client.places.isDue) return send();
  const why =
    "You are in a game or a tournament, which will go on without you. You could lose by being away.";
  confirmFirst("Log out now?", why, "Log out", send);
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
function passwordForm(client) {
  const [old, next] = [secretInput("current-password"), newPasswordFields("New password")];
  const change = async () => {
    await runWithPassword(client, `password ${passwordIn(old)} ${next.read()}`);
    node.reset();
    toast("Your password is changed, and other devices are logged out.");
  };
  const fields = [
    accountHint(client),
    field("Present password", old),
    ...next.nodes,
    plainHttpWarning(OWN_PASSWORD),
  ];
  const node = commandForm("Change the password", change, fields, "");
  return node;
}

/** @param {Client} client */
function openDeletion(client) {
  const password = secretInput("current-password");
  const remove = async () => runWithPassword(client, `unregister ${passwordIn(password)}`);
  openDialog(
    "Delete your account?",
    h("p", "", "This cannot be undone. Your ratings are lost, and so is the list of your games."),
    commandForm(
      "Delete it for good",
      remove,
      [accountHint(client), field("Your password", password)],
      "danger",
    ),
  );
}

/**
 * @param {Client} client
 * @param {string} command
 */
async function runWithPassword({ connection }, command) {
  await connection.run(command).catch((error) => {
    throw isRefusal(error, "login_failed")
      ? new Error("That is not your present password. Try again.")
      : error;
  });
}

/**
 * Tells a password manager whose password it is.
 * @param {Client} client
 * @returns {HTMLElement}
 */
function accountHint({ account }) {
  return h("input", { hidden: true, autocomplete: "username", value: account.name });
}

// The menu at the top of every screen, and the dialog for one's name and preferences.

import { button, byId, checkbox, field, form, h, link, redraw, select } from "./dom.js";
import { icon } from "./icons.js";
import { closeDialog, dialogButton, openDialog, report } from "./notices.js";
import { currentRoute, goLogIn } from "./routes.js";
import { playTurn, unlockSound } from "./sound.js";
import { preferences } from "./storage.js";
import { complaint } from "./words.js";

/** @import { Client } from "./client.js" */

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", applyTheme);

export function applyTheme() {
  const { theme } = preferences.get();
  document.documentElement.dataset.theme =
    theme === "auto" ? (systemDark.matches ? "dark" : "light") : theme;
}

/** @param {Client} client */
export function drawMenu(client) {
  redraw(byId("menu"), client.name, () => [
    link("Games", "games", "quiet"),
    link("Learn", "learn", "quiet"),
    link("Club", "tournaments", "quiet"),
    link("History", "history", "quiet"),
    button(
      [icon("person"), h("span", "unseen", "Settings for "), h("bdi", "", client.name)],
      () => openSettings(client),
      "quiet me",
    ),
  ]);
}

/**
 * A field that renames a guest when `save` is called. An account has its name.
 * @param {Client} client
 * @param {boolean} [required]
 * @returns {{ node: HTMLElement, save: () => Promise<boolean> }}
 */
export function nameField(client, required = false) {
  if (client.account.name) return { node: h("div", { hidden: true }), save: async () => true };
  const value = preferences.get().name && client.name === preferences.get().name ? client.name : "";
  const input = h("input", {
    value,
    required,
    placeholder: required ? null : client.name,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const save = async () => {
    const name = input.value.trim();
    try {
      if (name && name !== client.name) await client.rename(name);
      return true;
    } catch (error) {
      problem.textContent = complaint(error);
      input.focus();
      return false;
    }
  };
  return { node: h("div", "", field("Your name", input), problem), save };
}

/** @param {Client} client */
export function openSettings(client) {
  const { theme, sound, animate } = preferences.get();
  const { mute, muted = [], mute_spectators: spectators = false } = client.mutes;
  const name = nameField(client);
  /** @type {(whom: string) => (isOn: boolean) => void} */
  const muting = (whom) => (isOn) =>
    client.connection.run(`${isOn ? "mute" : "unmute"} ${whom}`).catch(report);
  const themes = select(
    [
      ["auto", "As on this device"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    theme,
    (theme) => {
      preferences.set({ theme });
      applyTheme();
    },
  );
  openDialog(
    "Settings",
    form(
      "stack",
      async () => (await name.save()) && closeDialog(),
      name.node,
      accountLinks(client),
      field("Colours", themes),
      h(
        "div",
        "",
        checkbox("Sound for my turn and for seeds", sound, (sound) => {
          preferences.set({ sound });
          unlockSound();
          playTurn();
        }),
        checkbox("Animate moves", animate, (animate) => preferences.set({ animate })),
        checkbox("Mute everyone", mute, muting("")),
        checkbox("Mute spectators", spectators, muting("spectators")),
        muted.map((person) => checkbox(`Mute ${person}`, true, muting(person))),
      ),
      h("button", "button primary", "Done"),
    ),
  );
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
function accountLinks({ account: { name } }) {
  const isThere = ["login", "register"].includes(currentRoute().page);
  return h(
    "div",
    "spread",
    h("p", "faint", name ? ["Logged in as ", h("bdi", "", name)] : "You are a guest."),
    name
      ? dialogButton("Your account", () => (location.hash = "account"))
      : dialogButton("Log in or register", () => isThere || goLogIn()),
  );
}

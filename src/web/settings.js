// The menu at the top of every screen, and the dialog for one's name and preferences.

import { button, byId, checkbox, field, form, h, link, redraw, select } from "./dom.js";
import { icon } from "./icons.js";
import { closeDialog, openDialog, report } from "./notices.js";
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
    link("History", "history", "quiet"),
    button(
      [icon("person"), h("span", "unseen", "Settings for "), h("bdi", "", client.name)],
      () => openSettings(client),
      "quiet me",
    ),
  ]);
}

/**
 * A field that renames the user when `save` is called.
 * @param {Client} client
 * @returns {{ node: HTMLElement, save: () => Promise<boolean> }}
 */
export function nameField(client) {
  const value = preferences.get().name && client.name === preferences.get().name ? client.name : "";
  const input = h("input", {
    value,
    placeholder: client.name,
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

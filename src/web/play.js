// The ways into a game, with the user's chosen setup.

import { isRefusal } from "./connection.js";
import { h, link } from "./dom.js";
import { icon } from "./icons.js";
import { dialogButton, openDialog, report } from "./notices.js";
import { goLogIn, placeRoute, showPlace } from "./routes.js";
import { setup } from "./storage.js";
import { findGame } from "./words.js";

/** @import { Client } from "./client.js" */
/** @import { Terms } from "./protocol.d.ts" */

export const LEVELS = ["Gentle", "Easy", "Medium", "Hard", "Expert"];

/**
 * Asks for a table, and shows it.
 * @param {Client} client
 * @param {string} command
 * @returns {Promise<boolean>} False if it was refused, which the user is told.
 */
export async function enter(client, command) {
  try {
    await client.enter(command);
    showPlace(client);
    return true;
  } catch (error) {
    if (isRefusal(error, "not_logged_in") && !client.account.name) {
      openDialog(
        "That needs an account",
        h("p", "", "Log in or register, and you will come back here."),
        h("div", "buttons", dialogButton("Log in", goLogIn, "primary")),
      );
    } else if (!isRefusal(error, "already_playing") || !client.game) report(error);
    else {
      const pause = client.game.start.tournament ? "" : ", or agree on a pause";
      const why = h("p", "", `Finish it first${pause}. You can also resign it at the table.`);
      openDialog(
        "You are in a game",
        why,
        h("div", "buttons", link("Back to the game", placeRoute(client), "primary")),
      );
    }
    return false;
  }
}

/**
 * @param {Client} client
 * @returns {Terms}
 */
export function chosenTerms(client) {
  const { game: saved, clock, serious, rated } = setup.get();
  const game = findGame(client.games, saved) ? saved : (client.hello?.game ?? "");
  return {
    game,
    clock,
    serious: serious || undefined,
    rated: (rated && !whyUnrated(client, game)) || undefined,
  };
}

/**
 * @param {Client} client
 * @param {string} game
 * @returns {string} What keeps the user from playing it rated, if anything.
 */
export function whyUnrated({ account }, game) {
  if (game.includes(":")) return "A rated game has the usual options.";
  return account.name ? "" : "A rated game needs an account.";
}

/**
 * @param {Client} client
 * @param {"bot" | "host" | "play" | "challenge"} verb
 * @param {string} [position]
 * @param {Terms} [terms]
 * @returns {string} The game and the table words that this command takes.
 */
export function tableWords(client, verb, position = "", terms = chosenTerms(client)) {
  const { game, clock, serious, rated } = terms;
  const { level, side, public: isPublic } = setup.get();
  const hasSides = findGame(client.games, game)?.sides;
  const words = [
    game,
    verb === "bot" && level,
    clock,
    serious && "serious",
    verb !== "bot" && rated && "rated",
  ];
  // From a host, `bot` with the table's own terms would fill the friend's seat.
  if (verb === "bot" && client.waiting && "code" in client.waiting) words.push("keep");
  if (verb !== "play") {
    // With `keep`, a phone can leave the page to send the link, or fall asleep.
    words.push(hasSides && side, verb !== "bot" && "keep", verb !== "bot" && isPublic && "public");
    words.push(hasSides && position && `from ${position}`);
  }
  return words.filter(Boolean).join(" ");
}

/**
 * @param {Client} client
 * @param {() => Promise<string | null>} [prepare] Gives the starting position, or null to start nothing.
 * @returns {HTMLElement}
 */
export function waysToPlay(client, prepare = async () => "") {
  let isBusy = false;
  /** @type {(verb: "bot" | "host" | "play", picture: Parameters<typeof icon>[0], label: string, note: string) => HTMLElement} */
  const way = (verb, picture, label, note) => {
    const onclick = async () => {
      if (isBusy) return;
      isBusy = true;
      const position = await prepare();
      if (position !== null) await enter(client, `${verb} ${tableWords(client, verb, position)}`);
      isBusy = false;
    };
    return h(
      "button",
      { type: "button", class: verb === "bot" ? "way first" : "way", onclick },
      icon(picture),
      h("strong", "", label),
      h("small", "", note),
    );
  };
  return h(
    "div",
    "ways",
    way("bot", "computer", "Play the computer", "Start at once"),
    way("host", "friend", "Invite a friend", "Send them a link"),
    way("play", "anyone", "Play anyone", "Meet whoever comes"),
  );
}

// One game as a row of a list.

import { h } from "../dom.js";
import { details, list, title } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Listing } from "../protocol.d.ts" */

/**
 * @param {Client} client
 * @param {Listing & { seat?: number }} game
 * @param {string | (() => unknown)} action A route, or what a press does.
 * @param {string} label What the row offers or says, at its end.
 * @param {boolean} [isUrgent]
 * @returns {HTMLElement}
 */
export function gameRow({ games }, game, action, label, isUrgent = false) {
  const others = game.players.filter((_, seat) => seat !== game.seat);
  const people =
    game.seat === undefined ? list(others) : others.length ? `with ${list(others)}` : "";
  const content = [
    h(
      "span",
      "what",
      h("strong", "", title(games, game.game)),
      " ",
      h("bdi", "", people),
      h("small", "", [game.date, details(game)].filter(Boolean).join(" · ")),
    ),
    h("span", `tag${isUrgent ? " urgent" : ""}`, label),
  ];
  const row =
    typeof action === "string"
      ? h("a", { href: `#${action}` }, content)
      : h("button", { type: "button", onclick: action }, content);
  return h("li", "", row);
}

/**
 * @param {HTMLElement[]} rows
 * @param {string} otherwise
 * @returns {HTMLElement}
 */
export function rowList(rows, otherwise) {
  return rows.length ? h("ul", "rows", rows) : h("p", "faint", otherwise);
}

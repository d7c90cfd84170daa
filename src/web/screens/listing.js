// A game or a tournament as a row of a list.

import { h } from "../dom.js";
import { people, person } from "../names.js";
import { progress, tournamentDetails, tournamentTitle } from "../tournament/words.js";
import { details, title } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { Listing, TournamentRow } from "../protocol.d.ts" */

/**
 * @param {Client} client
 * @param {Listing & { seat?: number }} game
 * @param {string | (() => unknown)} action A route, or what a press does.
 * @param {string} label What the row offers or says, at its end.
 * @param {boolean} [isUrgent]
 * @returns {HTMLElement}
 */
export function gameRow({ games }, game, action, label, isUrgent = false) {
  const isOther = (/** @type {unknown} */ _, /** @type {number} */ seat) => seat !== game.seat;
  const others = people(game.players.filter(isOther), game.ratings?.filter(isOther));
  const facts = [game.date, game.tournament && "Tournament", details(game)];
  const what = [
    h("strong", "", title(games, game.game)),
    game.seat !== undefined && others.length ? " with " : " ",
    ...others,
    h("small", "", facts.filter(Boolean).join(" · ")),
  ];
  return listRow(what, action, label, isUrgent);
}

/**
 * @param {Client} client
 * @param {TournamentRow} row
 * @returns {HTMLElement}
 */
export function tournamentRow({ games }, row) {
  const what = [
    h("strong", "", tournamentTitle(games, row)),
    " by ",
    person(row.maker),
    h("small", "", tournamentDetails(row)),
  ];
  return listRow(what, `tournament/${row.code}`, progress(row), row.status === "open");
}

/**
 * @param {Child[]} what
 * @param {string | (() => unknown) | null} action
 * @param {string} label
 * @param {boolean} [isUrgent]
 * @returns {HTMLElement}
 */
export function listRow(what, action, label, isUrgent = false) {
  const content = [h("span", "what", what), h("span", `tag${isUrgent ? " urgent" : ""}`, label)];
  if (action === null) return h("li", "", h("div", "", content));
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

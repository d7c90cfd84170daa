// Addresses after the `#`. No token ever goes there.

/** @import { Client } from "./client.js" */

/** These only lead to a table, so Back should skip them. */
const PASSING = ["waiting", "join", "game", "watch"];

/** @returns {{ page: string, key: string }} `#join/K7M2QX` is a page and a key. */
export function currentRoute() {
  // A chat program may have added punctuation to a link.
  const [, page = "", key = ""] = /^#(\w*)\/?([\w-]*)/.exec(location.hash) ?? [];
  return { page, key: key.toLowerCase() };
}

/** @param {string} route */
export function redirect(route) {
  location.replace(`#${route}`);
}

/**
 * @param {Client} client
 * @returns {string} The route of its table or its wait, or else of the lobby.
 */
export function placeRoute({ game, waiting }) {
  if (game) return `${game.start.token ? "game" : "watch"}/${game.start.id}`;
  return waiting ? "waiting" : "";
}

/** @param {Client} client */
export function showPlace(client) {
  if (PASSING.includes(currentRoute().page)) redirect(placeRoute(client));
  else location.hash = placeRoute(client);
}

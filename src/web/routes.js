// Addresses after the `#`. No token ever goes there.

/** @import { Client } from "./client.js" */

/** These only lead to a table, so Back should skip them. */
const PASSING = ["waiting", "join", "game", "watch"];

/** @returns {{ page: string, key: string }} `#join/K7M2QX` is a page and a key. */
export function currentRoute() {
  const [, name] = /^#profile\/(.*)/.exec(location.hash) ?? [];
  // Unlike `decodeURIComponent`, this takes a link that was cut short.
  if (name) return { page: "profile", key: new URLSearchParams(`name=${name}`).get("name") ?? "" };
  // A chat program may have added punctuation to a link.
  const [, page = "", key = ""] = /^#(\w*)\/?([\w-]*)/.exec(location.hash) ?? [];
  return { page, key: key.toLowerCase() };
}

/**
 * @param {string} name
 * @returns {string}
 */
export function profileRoute(name) {
  return `profile/${encodeURIComponent(name)}`;
}

/** Shows the login form, which then leads back to the present screen. */
export function goLogIn() {
  location.hash = `login/${location.hash.slice(1)}`;
}

/** @returns {string} The route that `goLogIn` came from, or else the lobby's. */
export function routeAfterLogin() {
  return /^#(?:login|register)\/(.*)/.exec(location.hash)?.[1] ?? "";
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

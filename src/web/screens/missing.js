// An explanation in place of a screen whose subject cannot be had.

import { isRefusal } from "../connection.js";
import { h, link } from "../dom.js";
import { complaint } from "../words.js";

/**
 * @param {unknown} error
 * @returns {boolean} Whether asking again would not help.
 */
export function isMissing(error) {
  return isRefusal(error, "not_found") || isRefusal(error, "bad_argument");
}

/**
 * @param {HTMLElement} node
 * @param {string} heading
 * @param {[label: string, route: string]} onward
 * @param {unknown} error
 */
export function showMissing(node, heading, [label, route], error) {
  node.className = "card narrow stack";
  node.replaceChildren(
    h("h1", "", heading),
    h(
      "p",
      "",
      isMissing(error) ? "It is no longer kept, or the link is incomplete." : complaint(error),
    ),
    h("div", "buttons", link(label, route, "primary")),
  );
}

// The frame of the club's screens.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

const SECTIONS = ["Tournaments", "Ratings", "Account"];

/**
 * @param {string} section
 * @param {...(Child | Child[])} content
 * @returns {HTMLElement}
 */
export function clubPage(section, ...content) {
  const tabs = SECTIONS.map((name) =>
    h("a", { href: `#${name.toLowerCase()}`, "aria-current": name === section && "page" }, name),
  );
  return h("div", "page club", h("nav", { class: "tabs", "aria-label": "Club" }, tabs), ...content);
}

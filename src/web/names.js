// Players' names, kept apart from the text around them, with their ratings.

import { h, textLink } from "./dom.js";
import { profileRoute } from "./routes.js";
import { ratingText } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Rating, Ratings } from "./protocol.d.ts" */

/**
 * @param {string} name
 * @param {Rating | null} [rating]
 * @returns {HTMLElement}
 */
export function person(name, rating) {
  const node = h("bdi", "", name);
  return rating ? h("span", "", node, " ", h("span", "rating", ratingText(rating))) : node;
}

/**
 * @param {string[]} names
 * @param {Ratings} [ratings]
 * @returns {Child[]} "Ann, Ben and Cy".
 */
export function people(names, ratings) {
  return names.flatMap((name, index) => [
    index > 0 && (index === names.length - 1 ? " and " : ", "),
    person(name, ratings?.[index]),
  ]);
}

/**
 * @param {string} name That of an account.
 * @param {Rating} [rating]
 * @returns {HTMLElement}
 */
export function profileLink(name, rating) {
  return textLink(person(name, rating), profileRoute(name));
}

// Heaps of seeds. A seed's look and spot follow from its place and number, so none ever jumps.

import { h } from "../dom.js";

const GOLDEN_ANGLE = 2.39996;
const COLOURS = 5;
/** Seeds beyond these layers would be hidden by the others. */
const MAX_LAYERS = 4;

/** @typedef {[radius: number, turn: number][]} Pattern The spots of one layer, from its middle. */

/** @type {Pattern} Four in the middle and eight round them, so that a few are easy to count. */
export const PIT = [0, 4, 2, 6, 1, 5, 3, 7, 2, 6, 0, 4].map((eighth, rank) => [
  rank < 4 ? 17.5 : 37,
  eighth / 8,
]);
/** @type {Pattern} A spiral. */
export const STORE = Array.from({ length: 32 }, (_, rank) => [
  7.2 * Math.sqrt(rank + 0.8),
  (rank * GOLDEN_ANGLE) / (2 * Math.PI),
]);

/**
 * @param {HTMLElement} heap
 * @param {number} seeds
 * @param {number} place
 * @param {Pattern} pattern
 */
export function drawSeeds(heap, seeds, place, pattern) {
  const wanted = Math.max(0, Math.min(seeds, pattern.length * MAX_LAYERS));
  while (heap.childElementCount > wanted) heap.lastElementChild?.remove();
  for (let index = heap.childElementCount; index < wanted; index++) {
    const [layer, [radius, turn]] = [
      Math.floor(index / pattern.length),
      pattern[index % pattern.length],
    ];
    const reach = radius * (1 - 0.1 * layer) + 3 * noise(index, place + 1) - 1;
    const angle = 2 * Math.PI * (turn + noise(place, -layer) + 0.025 * noise(place + 2, index));
    const seed = h(
      "i",
      `seed colour-${(index + place + Math.floor(index / 4) + Math.floor(2 * noise(index, place))) % COLOURS}`,
    );
    seed.style.left = `${50 + reach * Math.cos(angle)}%`;
    seed.style.top = `${50 + reach * Math.sin(angle)}%`;
    seed.style.setProperty("--tilt", `${Math.round(80 * noise(place, index + 1) - 40)}deg`);
    heap.append(seed);
  }
}

/**
 * @param {number} one
 * @param {number} other
 * @returns {number} From 0 to 1.
 */
function noise(one, other) {
  return Math.abs(Math.sin(one * 12.9 + other * 78.2 + 1) * 43758.5) % 1;
}

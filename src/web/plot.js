// A rating over time, as a picture with a summary and as a table.

import { figures, h, shape } from "./dom.js";
import { count } from "./words.js";

/** @import { PastRating } from "./protocol.d.ts" */

const [WIDTH, HEIGHT] = [340, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, WIDTH - 10, 10, HEIGHT - 26];
const STEPS = [10, 25, 50, 100, 250, 500, 1000];
const MAX_STEPS = 4;
const DAY = 86_400_000;

/**
 * @param {string} game Its title.
 * @param {PastRating[]} history Oldest first, and not empty.
 * @returns {HTMLElement}
 */
export function ratingPlot(game, history) {
  const [first, last] = [history[0], history[history.length - 1]];
  const ratings = history.map(({ rating }) => rating);
  const [least, most, span] = [Math.min(...ratings), Math.max(...ratings), last.time - first.time];
  const step = STEPS.find((step) => step * MAX_STEPS >= most - least) ?? most - least;
  const [floor, ceiling] = [Math.ceil(least / step - 1) * step, Math.floor(most / step + 1) * step];
  const x = (/** @type {number} */ time) =>
    LEFT + (RIGHT - LEFT) * (span ? (time - first.time) / span : 0.5);
  const y = (/** @type {number} */ rating) =>
    BOTTOM - ((BOTTOM - TOP) * (rating - floor)) / (ceiling - floor);
  const when = (/** @type {number} */ time, hasHour = span < 2 * DAY) =>
    new Date(time).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: hasHour ? "short" : undefined,
    });

  const grid = Array.from(
    { length: (ceiling - floor) / step + 1 },
    (_, index) => floor + index * step,
  ).flatMap((rating) => [
    shape("line", { x1: LEFT, x2: RIGHT, y1: y(rating), y2: y(rating) }),
    shape("text", { x: LEFT - 6, y: y(rating) + 4, "text-anchor": "end" }, `${rating}`),
  ]);
  const dates = (span ? [first, last] : [first]).map(({ time }, index) =>
    shape(
      "text",
      { x: x(time), y: HEIGHT - 6, "text-anchor": span ? ["start", "end"][index] : "middle" },
      when(time),
    ),
  );
  const line = shape("polyline", {
    points: history.map(({ time, rating }) => `${x(time)},${y(rating)}`).join(" "),
  });
  const dots = history.map(({ time, rating }) =>
    shape(
      "circle",
      { cx: x(time), cy: y(rating), r: history.length > 30 ? 1.5 : 3 },
      shape("title", {}, `${rating}, ${when(time, true)}`),
    ),
  );
  const summary = `Rating in ${game} over ${count(history.length, "game")}: from ${first.rating} on ${when(first.time)} to ${last.rating} on ${when(last.time)}. Lowest ${least}, highest ${most}.`;
  const rows = history.map(({ time, rating }, index) => ({
    cells: [`${index + 1}`, when(time, true), `${rating}`],
  }));
  return h(
    "div",
    "",
    shape(
      "svg",
      { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
      ...grid,
      ...dates,
      line,
      ...dots,
    ),
    h("details", "", h("summary", "faint", "As a table"), figures(["#", "Played", "Rating"], rows)),
  );
}

// The lead after each move, as a picture that leads to any of them.

import { shape } from "../dom.js";

/** @import { Lead, Mistake } from "../protocol.d.ts" */

const [WIDTH, HEIGHT, MARGIN] = [300, 96, 6];
/** Each half of the picture stands for at least this lead. */
const MIN_RANGE = 6;

/**
 * @param {{ players: string[], plies: number, ply: number }} shown
 * @param {Lead[]} leads
 * @param {Mistake[]} mistakes
 * @param {(ply: number) => void} go
 * @returns {SVGElement}
 */
export function leadGraph({ players, plies, ply }, leads, mistakes, go) {
  const range = Math.ceil(
    leads.reduce((most, { lead }) => Math.max(most, Math.abs(lead)), MIN_RANGE),
  );
  const x = (/** @type {number} */ at) => MARGIN + ((WIDTH - 2 * MARGIN) * at) / plies;
  const y = (/** @type {number} */ lead) => HEIGHT / 2 - ((HEIGHT / 2 - MARGIN) * lead) / range;
  const line = [`${x(0)},${y(0)}`, ...leads.map((it) => `${x(it.ply)},${y(it.lead)}`)].join(" ");
  const dots = mistakes.map((mistake) =>
    shape("circle", {
      cx: x(mistake.ply),
      cy: y(leads.find((it) => it.ply === mistake.ply)?.lead ?? 0),
      r: mistake.blunder ? 4 : 2.5,
    }),
  );
  const other = players.length === 2 ? players[1] : "The others";
  const node = shape(
    "svg",
    {
      class: "lead",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `The lead of ${players[0]} after each move, within ${range} either way.`,
    },
    shape("polygon", { points: `${line} ${x(leads.at(-1)?.ply ?? 0)},${y(0)}` }),
    shape("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    shape("line", { class: "now", x1: x(ply), x2: x(ply), y1: 0, y2: HEIGHT }),
    shape("polyline", { points: line }),
    ...dots,
    shape("text", { x: MARGIN + 2, y: 13 }, `${players[0]} +${range}`),
    shape("text", { x: MARGIN + 2, y: HEIGHT - 5 }, `${other} +${range}`),
  );
  node.addEventListener("click", ({ clientX }) => {
    const { left, width } = node.getBoundingClientRect();
    const share = (((clientX - left) * WIDTH) / width - MARGIN) / (WIDTH - 2 * MARGIN);
    go(Math.round(plies * Math.min(Math.max(share, 0), 1)));
  });
  return node;
}

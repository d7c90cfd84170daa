// Every entrant's result in every round. It is fetched only while it is open.

import { button, figures, h, redraw } from "../dom.js";
import { person } from "../names.js";
import { title } from "../words.js";
import { pointsText } from "./words.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { Events, RoundResult } from "../protocol.d.ts" */

const LEGEND =
  "Each result has the opponent’s number and the side, S or N. F marks a forfeit. Press one to see its game.";

/**
 * @param {Client} client
 * @param {string} code
 * @returns {{ node: HTMLElement, update: (results: unknown, own?: string) => void }}
 */
export function crosstable(client, code) {
  const table = h("div", {
    class: "scroller",
    role: "region",
    "aria-label": "Cross-table",
    tabindex: 0,
  });
  const pages = h("div", "buttons");
  const node = h(
    "details",
    { class: "card", ontoggle: () => load() },
    h("summary", "", h("h2", "", "Cross-table")),
    h("div", "stack", table, pages, h("small", "", LEGEND)),
  );
  /** The first rounds of the pages up to the one on show. A large event has several. */
  const firsts = [1];
  let [known, ownName] = ["", ""];

  const load = () => {
    if (node.open)
      client.connection
        .query("crosstable", `${code} ${firsts.at(-1)}`)
        .then(draw, () => (known = ""));
  };
  /** @param {Events["crosstable"]} answer */
  const draw = ({ first, next, games, players }) => {
    const isMedley = new Set(games).size > 1;
    const rounds = games.map((game, index) => [
      `R${first + index}`,
      isMedley && h("small", "", title(client.games, game)),
    ]);
    const rows = () =>
      players.map(({ name, points, results }, index) => ({
        kind: name === ownName ? "own" : "",
        cells: [
          `${index + 1}`,
          person(name),
          h("b", "", pointsText(points)),
          ...results.map((result) => cell(result, players)),
        ],
      }));
    redraw(table, [first, players, ownName], () => [
      figures(["No.", "Name", "Points", ...rounds], rows()),
    ]);
    pages.hidden = first === 1 && next === null;
    redraw(pages, [first, next], () => [
      first > 1 && button("Earlier rounds", () => firsts.length > 1 && firsts.pop() && load()),
      next !== null &&
        button("Later rounds", () => firsts.includes(next) || (firsts.push(next) && load())),
    ]);
  };
  return {
    node,
    update(results, own = "") {
      const signature = JSON.stringify([results, own]);
      if (signature !== known) load();
      [known, ownName] = [signature, own];
    },
  };
}

/**
 * @param {RoundResult | null} result
 * @param {{ name: string }[]} players
 * @returns {Child}
 */
function cell(result, players) {
  if (!result) return h("span", "result", "–");
  const { opponent, side, points, forfeit, id } = result;
  const score = points === null ? "…" : pointsText(points) + (forfeit ? " F" : "");
  const content = [
    h("b", "", score),
    h("small", "", opponent ? ` ${opponent} ${side[0].toUpperCase()}` : " bye"),
    opponent !== null && h("span", "unseen", ", against ", person(players[opponent - 1].name)),
  ];
  const kind = `result ${points === 1 ? "won" : ""}`;
  if (!id) return h("span", kind, content);
  return h("a", { class: kind, href: `#${points === null ? "watch" : "replay"}/${id}` }, content);
}

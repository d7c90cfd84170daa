// A tournament's standings and boards.

import { figures, h } from "../dom.js";
import { person, profileLink } from "../names.js";
import { listRow, rowList } from "../screens/listing.js";
import { boardResult, pointsText } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { BoardRow, Standing } from "../protocol.d.ts" */
/** @import { View } from "./follow.js" */

/**
 * @param {View} view
 * @param {string} [own] The reader's name in it.
 * @returns {Child[]}
 */
export function standingsTable({ tournament: { round, system }, standings: { players } }, own) {
  if (!players.length) return [h("p", "faint", "Nobody has entered yet.")];
  if (!round)
    return [
      h(
        "ul",
        "chips",
        players.map((row) => h("li", row.name === own ? "own" : "", entrant(row))),
      ),
    ];
  const isSwiss = system === "swiss";
  const tieBreaks = [
    ...(isSwiss ? [h("abbr", { title: "Buchholz" }, "Buch.")] : []),
    h("abbr", { title: "Sonneborn-Berger" }, "SB"),
  ];
  const rows = players.map((row) => ({
    kind: row.name === own ? "own" : "",
    cells: [
      `${row.rank}`,
      entrant(row),
      h("b", "", pointsText(row.points)),
      ...(isSwiss ? [row.buchholz ?? 0, row.sb] : [row.sb]).map(pointsText),
    ],
  }));
  const legend = isSwiss
    ? "Ties go by Buchholz, the sum of the opponents’ points, and then by SB, which weights those by the results."
    : "Ties go by SB: the points of the opponents that one has beaten, and half for a draw.";
  return [figures(["#", "Name", "Points", ...tieBreaks], rows), h("small", "", legend)];
}

/**
 * @param {BoardRow[]} boards
 * @param {string | undefined} own
 * @param {() => unknown} play Goes to the reader's own game.
 * @returns {Child[]}
 */
export function boardList(boards, own, play) {
  const rows = boards.map((board, index) => {
    const { south, north, id, result } = board;
    const what = [
      h("span", "number", `${index + 1} `),
      person(south),
      north && " – ",
      north && person(north),
    ];
    if (!result && own && [south, north].includes(own)) return listRow(what, play, "Play", true);
    if (!result) return listRow(what, `watch/${id}`, "Watch");
    return listRow(what, id && `replay/${id}`, boardResult(board));
  });
  const hasForfeit = boards.some((board) => boardResult(board).endsWith("F"));
  return [
    rowList(rows, ""),
    h("small", "", "South is named first.", hasForfeit && " F marks a forfeit."),
  ];
}

/**
 * @param {Standing} row
 * @returns {Child[]} Only an account has a rating, and so a profile.
 */
function entrant({ name, rating, withdrawn }) {
  return [
    rating ? profileLink(name, rating) : person(name),
    withdrawn && h("span", "rating", " withdrawn"),
  ];
}

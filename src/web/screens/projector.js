// A tournament for a whole room to read. It needs nobody's hand, and long lists turn their pages.

import { h, present, redraw, repeat, setText } from "../dom.js";
import { person } from "../names.js";
import { linkTo, qrCode } from "../sharing.js";
import { Follower } from "../tournament/follow.js";
import {
  boardResult,
  outlook,
  pointsText,
  titleWithOptions,
  tournamentDetails,
  tournamentTitle,
} from "../tournament/words.js";
import { showMissing } from "./missing.js";

/** @import { Child } from "../dom.js" */
/** @import { View } from "../tournament/follow.js" */

const PAGE_TIME = 8000;
/** A column's room, and what is left of it above the QR code. A short list has larger rows. */
const [ROWS, ROWS_ABOVE_CODE, LARGE_ROWS] = [12, 8, 8];

/** @type {import("../main.js").ScreenMaker} */
export function projectorScreen(client, key, closed) {
  const code = key.toUpperCase();
  const url = linkTo(client, `tournament/${code}`);
  const [heading, headline, terms, remark] = [h("h1", "", "Tournament"), h("h2"), h("p"), h("p")];
  const joining = h("section", "joining");
  const [standings, boards] = [h("section", "sheet"), h("section", "sheet boards")];
  const top = h("div", "top", h("div", "", heading, headline), h("div", "", terms, remark));
  const node = h("div", "projector", top, standings, h("div", "beside", boards, joining));
  /** @param {unknown} error */
  const fail = (error) =>
    showMissing(node, "This tournament cannot be shown", ["All tournaments", "tournaments"], error);
  const follower = new Follower(client, code, { draw, fail }, closed);
  let [turn, shownRound, connections] = [0, 0, 0];

  /** @param {View} view */
  function draw({ tournament, standings: table }) {
    const { round, status, games, entry_open: isOpen } = tournament;
    // Everyone looks for their board at the start of a round.
    if (round !== shownRound) [turn, shownRound] = [0, round];
    node.classList.toggle("before", !round);
    setText(heading, tournamentTitle(client.games, tournament));
    setText(terms, tournamentDetails(tournament));
    const news = outlook(tournament, table);
    headline.replaceChildren(...present(news.headline), follower.countdown);
    remark.replaceChildren(...present(news.text));

    const players = table.players.map(({ rank, name, points, withdrawn }) => ({
      kind: withdrawn ? "withdrawn" : status === "finished" && round && rank === 1 ? "first" : "",
      cells: round
        ? [h("span", "number", `${rank}`), fitted(name), h("b", "", pointsText(points))]
        : [fitted(name)],
    }));
    const title = !round ? "Entrants" : status === "finished" ? "Final standings" : "Standings";
    drawSheet(standings, title, players, { rows: ROWS, columns: 2, turn });

    const pairs = table.boards.map((board, index) => ({
      kind: board.result ? "" : "live",
      cells: [
        h("span", "number", `${index + 1}`),
        fitted(board.south),
        h("b", "", boardResult(board) || "v"),
        fitted(board.north ?? ""),
      ],
    }));
    boards.hidden = !round;
    const game = round ? titleWithOptions(client.games, games[(round - 1) % games.length]) : "";
    drawSheet(boards, `Round ${round}${games.length > 1 ? `: ${game}` : ""}`, pairs, {
      rows: isOpen ? ROWS_ABOVE_CODE : ROWS,
      columns: 1,
      turn,
    });

    joining.hidden = !isOpen;
    // A lost connection may have cut the QR code off.
    redraw(joining, connections, () => [
      qrCode(client, url),
      h(
        "div",
        "",
        h("h2", "", "Scan to join"),
        h("b", "code", code),
        h("p", "", url.replace(/^https?:\/\/|\/?#.*/g, "")),
      ),
    ]);
  }

  repeat(
    PAGE_TIME,
    () => {
      turn++;
      if (follower.view) draw(follower.view);
    },
    closed,
  );
  document.addEventListener("visibilitychange", () => wake(), { signal: closed });
  // Only a hidden tab falls silent, and nobody is there to press Reconnect.
  const wake = () =>
    !document.hidden && client.connection.status === "idle" && client.connection.connect();
  return {
    title: "Projector",
    node,
    load() {
      connections++;
      follower.load();
    },
    update: wake,
  };
}

/**
 * @param {HTMLElement} node
 * @param {string} title
 * @param {{ kind: string, cells: Child[] }[]} items
 * @param {{ rows: number, columns: number, turn: number }} room
 */
function drawSheet(node, title, items, { rows, columns, turn }) {
  const size = rows * columns;
  const pages = Math.max(1, Math.ceil(items.length / size));
  const first = (turn % pages) * size;
  const isLarge = items.length <= (LARGE_ROWS * rows) / ROWS;
  const lines = items.slice(first, first + size).map(({ kind, cells }) => h("li", kind, cells));
  node.replaceChildren(
    h("h2", "", title, pages > 1 && h("span", "", `Page ${(turn % pages) + 1} of ${pages}`)),
    h("ul", isLarge ? "large" : items.length > rows && columns > 1 ? "double" : "", lines),
  );
}

/**
 * @param {string} name
 * @returns {HTMLElement} A long name gets smaller letters.
 */
function fitted(name) {
  const node = h("span", "fitted", person(name));
  node.style.setProperty("--letters", `${[...name].length || 1}`);
  return node;
}

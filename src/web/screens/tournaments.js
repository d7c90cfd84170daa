// The server's tournaments.

import { card, h, link, redraw, repeat } from "../dom.js";
import { codeForm } from "../forms.js";
import { clubPage } from "./club.js";
import { rowList, tournamentRow } from "./listing.js";

/** @import { Events } from "../protocol.d.ts" */

const REFRESH_INTERVAL = 4000;

/** @type {import("../main.js").ScreenMaker} */
export function tournamentsScreen(client, _key, closed) {
  const [current, past] = [h("div"), h("div")];
  /** @param {Events["tournaments"]} answer */
  const draw = ({ tournaments, total }) => {
    const [unfinished, finished] = [false, true].map((isOver) =>
      tournaments.filter(({ status }) => (status === "finished") === isOver),
    );
    redraw(current, [unfinished, total], () => [
      rowList(
        unfinished.map((row) => tournamentRow(client, row)),
        "None is on just now. Anyone may make one.",
      ),
      total > unfinished.length &&
        h("p", "faint", `And ${total - unfinished.length} more, which their codes lead to.`),
    ]);
    redraw(past, finished, () => [
      rowList(
        finished.map((row) => tournamentRow(client, row)),
        "None has been finished yet.",
      ),
    ]);
  };
  const load = () => client.connection.query("tournaments").then(draw, () => {});
  repeat(REFRESH_INTERVAL, () => document.hidden || load(), closed);
  return {
    title: "Tournaments",
    node: clubPage(
      "Tournaments",
      h(
        "div",
        "spread",
        h("h1", "", "Tournaments"),
        link("Make a tournament", "organise", "primary"),
      ),
      h(
        "div",
        "columns",
        card("Open and running", current, codeForm("A tournament’s code", "tournament")),
        card("Finished", past),
      ),
    ),
    load,
  };
}

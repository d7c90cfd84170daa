// Finished games: this browser's own, and the server's latest public ones.

import { h } from "../dom.js";
import { seats } from "../storage.js";
import { result } from "../words.js";
import { gameRow, rowList } from "./listing.js";

/** @import { Listing } from "../protocol.d.ts" */

const MAX_OWN_GAMES = 40;

/** @type {import("../main.js").ScreenMaker} */
export function historyScreen(client) {
  const [own, latest] = [h("div"), h("div")];
  /** @type {(node: HTMLElement, games: (Listing & { seat?: number })[], otherwise: string) => void} */
  const draw = (node, games, otherwise) => {
    const rows = games.map((game) =>
      gameRow(client, game, `replay/${game.id}`, result(game, game.seat ?? null)),
    );
    node.replaceChildren(rowList(rows, otherwise));
  };
  return {
    title: "History",
    node: h(
      "div",
      "page",
      h("h1", "", "History"),
      h("p", "faint", "Open a game to step through it, or to download its record."),
      h(
        "div",
        "columns",
        h("section", "card", h("h2", "", "Your games"), own),
        h("section", "card", h("h2", "", "Latest public games"), latest),
      ),
    ),
    load() {
      const tokens = seats()
        .slice(0, MAX_OWN_GAMES)
        .map(({ token }) => token);
      client.ownGames(tokens).then(
        (games) =>
          draw(
            own,
            games.filter(({ winners }) => winners),
            "You have finished no game in this browser yet.",
          ),
        () => {},
      );
      client.connection.query("history").then(
        ({ games }) => draw(latest, games, "None has been finished yet."),
        () => {},
      );
    },
  };
}

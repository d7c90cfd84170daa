// Finished games: those of this browser and its account, and the server's latest public ones.

import { h, link } from "../dom.js";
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
      h(
        "div",
        "buttons",
        h(
          "p",
          "faint",
          "Open a game to step through it, see its mistakes, or download its record.",
        ),
        link("Open a record", "open"),
      ),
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
      ownHistory(client, tokens).then(
        (games) => draw(own, games, "You have finished no game here yet."),
        () => {},
      );
      client.connection.query("history").then(
        ({ games }) => draw(latest, games, "None has been finished yet."),
        () => {},
      );
    },
  };
}

/**
 * @param {import("../client.js").Client} client
 * @param {string[]} tokens
 * @returns {Promise<(Listing & { seat: number })[]>} The newest first.
 */
async function ownHistory(client, tokens) {
  const { name } = client.account;
  const here = (await client.mine(tokens)).games.filter(({ winners }) => winners);
  const elsewhere = (name ? (await client.connection.query("history", name)).games : [])
    .filter(({ id }) => !here.some((game) => game.id === id))
    .map((game) => ({ ...game, seat: game.players.indexOf(name) }));
  return [...here, ...elsewhere].sort((one, other) =>
    (other.date ?? "").localeCompare(one.date ?? ""),
  );
}

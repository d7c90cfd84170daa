// The unfinished games and tournaments of this browser and its account, and what this tab waits for.

import { challengeNotice } from "../challenges.js";
import { h, redraw, repeat } from "../dom.js";
import { enter } from "../play.js";
import { placeRoute } from "../routes.js";
import { places, seats } from "../storage.js";
import { clockFace, result } from "../words.js";
import { gameRow, rowList, tournamentRow } from "./listing.js";

/** @import { Client } from "../client.js" */
/** @import { OwnGame } from "../protocol.d.ts" */

/** The server replays each game to answer. */
const REFRESH_INTERVAL = 20_000;

/**
 * @param {Client} client
 * @param {AbortSignal} closed
 * @returns {{ node: HTMLElement, load: () => void, update: () => void }}
 */
export function ownGames(client, closed) {
  const node = h("section", { class: "card", hidden: true });
  let { games, tournaments, challenges } = /** @type {Awaited<ReturnType<Client["mine"]>>} */ ({
    games: [],
    tournaments: [],
    challenges: [],
  });

  const update = () => {
    const { game, waiting } = client;
    const heldToken = game?.start.token ?? (waiting && "token" in waiting ? waiting.token : null);
    const others = games.filter(({ token }) => token !== heldToken);
    node.hidden = ![...others, ...tournaments, ...challenges].length && !waiting && !game?.isActive;
    redraw(
      node,
      [others, tournaments, challenges, waiting, game?.start, game?.isAsked, game?.awaited],
      () => {
        const rows = others.map((own) => {
          if (own.status === "over")
            return gameRow(client, own, `replay/${own.id}`, result(own, own.seat));
          const seat = own.status === "waiting" ? 0 : own.seat;
          // To resume a paused game is to say "ready", so its own screen asks first.
          const action =
            own.status === "paused" ? `game/${own.id}` : () => enter(client, `resume ${own.token}`);
          return gameRow(
            client,
            { ...own, seat },
            action,
            standing(own),
            own.your_move && own.status === "playing",
          );
        });
        if (waiting)
          rows.unshift(gameRow(client, { ...waiting, players: [] }, "waiting", "Waiting", true));
        if (game?.isActive) {
          const label = game.isAsked ? "Your move" : game.awaited ? "Paused" : "In play";
          rows.unshift(
            gameRow(
              client,
              { ...game.start, seat: game.start.seat ?? 0 },
              placeRoute(client),
              label,
              true,
            ),
          );
        }
        rows.push(...tournaments.map((row) => tournamentRow(client, row)));
        return [
          h("h2", "", "Your games"),
          ...challenges.map((challenge) => challengeNotice(client, challenge, "spread note", load)),
          rows.length > 0 && rowList(rows, ""),
        ];
      },
    );
  };
  const load = () => {
    const tokens = seats().flatMap(({ token, over }) => (over ? [] : token));
    client.mine([...tokens, ...places().map(({ token }) => token)], true).then(
      (mine) => {
        ({ tournaments, challenges } = mine);
        // A game that has ended unseen stays listed during this visit.
        const ended = games.filter(({ status }) => status === "over");
        games = [...ended, ...mine.games.sort((one, other) => +other.your_move - +one.your_move)];
        update();
      },
      () => {},
    );
  };
  repeat(REFRESH_INTERVAL, () => document.hidden || load(), closed);
  document.addEventListener("visibilitychange", () => document.hidden || load(), {
    signal: closed,
  });
  return { node, load, update };
}

/**
 * @param {OwnGame} game
 * @returns {string}
 */
function standing({ status, your_move: isOwnMove, time_left_ms: left, code }) {
  if (status === "waiting") return `Invitation ${code}`;
  if (status === "paused") return "Paused";
  return (isOwnMove ? "Your move" : "Their move") + (left === null ? "" : `, ${clockFace(left)}`);
}

// The tables, the people and their talk.

import { openPerson } from "../challenges.js";
import { chatPanel } from "../chat.js";
import { h, redraw, repeat } from "../dom.js";
import { codeForm } from "../forms.js";
import { person } from "../names.js";
import { announce } from "../notices.js";
import { enter } from "../play.js";
import { openSettings } from "../settings.js";
import { termsCommand, title } from "../words.js";
import { gameRow, listRow, rowList, tournamentRow } from "./listing.js";

/** @import { Change, Client } from "../client.js" */
/** @import { Events } from "../protocol.d.ts" */

/** The server does not push its lists. */
const REFRESH_INTERVAL = 4000;

/**
 * @param {Client} client
 * @param {AbortSignal} closed
 * @returns {{ node: HTMLElement, load: () => void, update: (change: Change) => void }}
 */
export function lobby(client, closed) {
  const [tables, people, chat] = [h("div"), h("div"), chatPanel(client, "Lobby talk")];
  const load = () => {
    client.claimName();
    Promise.all([client.connection.query("tables"), client.connection.query("tournaments")]).then(
      (answers) => drawTables(client, tables, ...answers),
      () => {},
    );
    client.connection.query("who").then(
      (answer) => drawPeople(client, people, answer),
      () => {},
    );
  };
  repeat(REFRESH_INTERVAL, () => document.hidden || load(), closed);
  return {
    node: h(
      "div",
      "lobby",
      h("section", "card", h("h2", "", "Tables"), tables, codeForm("A friend’s code", "join")),
      h("section", "card", h("h2", "", "Who is here"), people),
      chat.node,
    ),
    load,
    update({ event }) {
      chat.draw(client.lobbyChat);
      // From a seat, `say` would go to that table.
      chat.input.disabled = client.game !== null;
      chat.input.placeholder = client.game ? "Open again after your game" : "Say something";
      if (event?.event === "lobby_chat") announce(`${event.from} says: ${event.text}`);
    },
  };
}

/**
 * @param {Client} client
 * @param {HTMLElement} node
 * @param {Events["tables"]} answer
 * @param {Events["tournaments"]} listed
 */
function drawTables(client, node, answer, { tournaments }) {
  const open = tournaments.filter((row) => row.entry_open && !row.token);
  const queues = answer.waiting.filter(({ players }) => !players.includes(client.name));
  const tables = answer.tables.filter(({ id }) => id !== client.game?.start.id);
  const unlisted = answer.total - answer.tables.length;
  redraw(node, [queues, open, tables, unlisted], () => [
    rowList(
      [
        ...queues.map((queue) =>
          gameRow(client, queue, () => enter(client, termsCommand("play", queue)), "Play", true),
        ),
        ...open.map((row) => tournamentRow(client, row)),
        ...tables.map((table) => gameRow(client, table, `watch/${table.id}`, "Watch")),
      ],
      "No public game is on just now.",
    ),
    unlisted > 0 && h("p", "faint", `And ${unlisted} more.`),
  ]);
}

/**
 * @param {Client} client
 * @param {HTMLElement} node
 * @param {Events["who"]} answer
 */
function drawPeople(client, node, { people, total }) {
  redraw(node, [people, total, client.name], () => [
    rowList(
      people.map((one) => {
        const isOwn = one.name === client.name;
        const action = () => (isOwn ? openSettings(client) : openPerson(client, one));
        const tag = isOwn ? "You" : one.status === "playing" ? "Playing" : "Challenge";
        const game = one.game && h("span", "rating", ` in ${title(client.games, one.game)}`);
        return listRow([person(one.name, one.rating), game], action, tag);
      }),
      "",
    ),
    total > people.length && h("p", "faint", `And ${total - people.length} more.`),
  ]);
}

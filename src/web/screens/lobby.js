// The tables, the people and their talk.

import { chatPanel } from "../chat.js";
import { form, h, link, redraw, repeat } from "../dom.js";
import { announce, dialogButton, openDialog, report } from "../notices.js";
import { chosenTerms, enter, tableWords } from "../play.js";
import { openSettings } from "../settings.js";
import { details, termsCommand, title } from "../words.js";
import { gameRow, rowList } from "./listing.js";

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
  const code = h("input", {
    "aria-label": "A friend’s code",
    placeholder: "A friend’s code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const join = () => (location.hash = `join/${code.value.split("/").pop()?.replace(/\W/g, "")}`);
  const load = () => {
    client.claimName();
    client.connection.query("tables").then(
      (answer) => drawTables(client, tables, answer),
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
      h(
        "section",
        "card",
        h("h2", "", "Tables"),
        tables,
        form("inline", join, code, h("button", "button", "Find")),
      ),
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
 */
function drawTables(client, node, answer) {
  const queues = answer.waiting.filter(({ players }) => !players.includes(client.name));
  const tables = answer.tables.filter(({ id }) => id !== client.game?.start.id);
  const unlisted = answer.total - answer.tables.length;
  redraw(node, [queues, tables, unlisted], () => [
    rowList(
      [
        ...queues.map((queue) =>
          gameRow(client, queue, () => enter(client, termsCommand("play", queue)), "Play", true),
        ),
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
      people.map(({ name, status }) => {
        const isOwn = name === client.name;
        const onclick = () => (isOwn ? openSettings(client) : openPerson(client, name));
        const tag = isOwn ? "You" : status === "playing" ? "Playing" : "Challenge";
        return h(
          "li",
          "",
          h("button", { type: "button", onclick }, h("bdi", "what", name), h("span", "tag", tag)),
        );
      }),
      "",
    ),
    total > people.length && h("p", "faint", `And ${total - people.length} more.`),
  ]);
}

/**
 * @param {Client} client
 * @param {string} name
 */
function openPerson(client, name) {
  const terms = chosenTerms(client);
  const verb = client.mutes.muted?.includes(name) ? "Unmute" : "Mute";
  openDialog(
    name,
    h(
      "p",
      "",
      `Challenge them to ${title(client.games, terms.game)}?`,
      h("small", "", details(terms)),
    ),
    h(
      "div",
      "buttons",
      dialogButton(verb, () => client.connection.run(`${verb} ${name}`).catch(report)),
      link("Another game", "games"),
      dialogButton(
        "Challenge",
        () => enter(client, `challenge ${name} ${tableWords(client, "challenge")}`),
        "primary",
      ),
    ),
  );
}

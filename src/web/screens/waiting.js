// Before a game: in the queue, at a table that is not full, or with a challenge out.

import { button, h, link, present, redraw } from "../dom.js";
import { people, person } from "../names.js";
import { announce, confirmFirst, report } from "../notices.js";
import { openRules } from "../rules.js";
import { nameField } from "../settings.js";
import { linkTo, sharePanel } from "../sharing.js";
import { setup } from "../storage.js";
import { count, details, title } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { PrivateTable } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function waitingScreen(client) {
  const [heading, terms, status] = [h("h1"), h("p", "faint"), h("p", "pending")];
  const [body, buttons] = [h("div", "stack"), h("div", "buttons")];
  return {
    title: "Waiting",
    node: h("div", "card narrow stack", h("div", "", heading, terms), status, body, buttons),
    update({ event }) {
      const { waiting } = client;
      if (!waiting) return;
      const table = "code" in waiting ? waiting : null;
      const [headline, ...text] = describe(waiting);
      heading.textContent = headline;
      status.replaceChildren(...present(text));
      if (event?.event === "seating") announce(status.textContent ?? "");
      terms.textContent = `${title(client.games, waiting.game)} · ${details(waiting)}`;
      body.hidden = !table || Boolean(table.to);
      redraw(body, [table?.code, client.isOnline], () =>
        table && !table.to ? invitation(client, table) : [],
      );
      redraw(
        buttons,
        [waiting.event, waiting.rated, table?.to, table?.players[0] === client.name],
        () => [
          button("Rules", () => openRules(client, waiting.game)),
          waiting.event === "waiting" &&
            !waiting.rated &&
            button("Play the computer instead", () => callBots(client)),
          ...(table ? tableButtons(client, table) : [button("Cancel", () => client.leave())]),
        ],
      );
    },
  };
}

/**
 * @param {NonNullable<Client["waiting"]>} waiting
 * @returns {[heading: string, ...status: Child[]]}
 */
function describe(waiting) {
  if (waiting.event === "challenge")
    return [
      "Challenge sent",
      "Waiting for ",
      person(waiting.to, waiting.ratings?.[1]),
      " to answer.",
    ];
  if (waiting.event === "waiting") {
    return [
      "Looking for an opponent",
      `Waiting for ${count(waiting.needed, "more player")} to ask for the same game.`,
    ];
  }
  const { seats, players, to } = waiting;
  if (to)
    return [
      "Challenge sent",
      person(to),
      " is away, and will see it on logging in. It stands for a week, even if you close this page.",
    ];
  if (seats === 2) return ["Invite a friend", "The game starts when they join."];
  return [
    "Invite your friends",
    "Seated: ",
    ...people(players, waiting.ratings),
    `. Waiting for ${seats - players.length} more.`,
  ];
}

/**
 * @param {Client} client
 * @param {PrivateTable} table
 * @returns {Child[]}
 */
function invitation(client, { code, token }) {
  const name = nameField(client);
  name.node.addEventListener("change", name.save);
  return [
    sharePanel(client, linkTo(client, `join/${code}`)),
    h(
      "p",
      "faint",
      token && "The link works for a week, even if you close this page. ",
      "From netcat, they type ",
      h("kbd", "", `join ${code}`),
    ),
    name.node,
  ];
}

/**
 * @param {Client} client
 * @param {PrivateTable} table
 * @returns {Child[]}
 */
function tableButtons(client, { players, token, rated, to }) {
  const close = () => client.connection.run("abort").catch(report);
  if (to) return [button("Withdraw", close), link("Lobby", "", "primary")];
  const isHost = players[0] === client.name;
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const ending = (label, action) =>
    button(label, () =>
      confirmFirst(`${label}?`, "Nobody else can join after that.", label, action),
    );
  return [
    isHost && !rated && ending("Let the computer in", () => callBots(client)),
    isHost && token && ending("Close the table", close),
    token ? link("Lobby", "") : button("Leave", () => client.leave()),
  ];
}

/** @param {Client} client */
function callBots(client) {
  client.connection.run(`bot ${setup.get().level}`).catch(report);
}

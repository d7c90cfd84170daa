// Before a game: in the queue, at a table that is not full, or with a challenge out.

import { button, h, link, redraw } from "../dom.js";
import { announce, confirmFirst, report } from "../notices.js";
import { openRules } from "../rules.js";
import { nameField } from "../settings.js";
import { linkTo, sharePanel } from "../sharing.js";
import { setup } from "../storage.js";
import { count, details, list, title } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { PrivateTable } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function waitingScreen(client) {
  const [heading, terms, body, standing] = [
    h("h1"),
    h("p", "faint"),
    h("div", "stack"),
    h("div", "stack"),
  ];
  const fillWithBots = () => client.connection.run(`bot ${setup.get().level}`).catch(report);
  return {
    title: "Waiting",
    node: h("div", "card narrow stack", h("div", "", heading, terms), body, standing),
    update({ event }) {
      const { waiting } = client;
      if (!waiting) return;
      terms.textContent = `${title(client.games, waiting.game)} · ${details(waiting)}`;
      const rules = button("Rules", () => openRules(client, waiting.game));
      if (waiting.event === "hosted" || waiting.event === "seating") {
        heading.textContent = waiting.seats > 2 ? "Invite your friends" : "Invite a friend";
        redraw(body, [waiting.code, client.isOnline], () => invitation(client, waiting));
        const isHost = waiting.players[0] === client.name;
        const close = () =>
          confirmFirst("Close this table?", "The link will stop working.", "Close the table", () =>
            client.connection.run("abort").catch(report),
          );
        const missing = `Waiting for ${count(waiting.seats - waiting.players.length, "more player")}`;
        if (event?.event === "seating")
          announce(`At the table: ${list(waiting.players)}. ${missing}.`);
        redraw(standing, [waiting.players, isHost], () => [
          h("p", "pending", `${missing}. At the table: `, h("bdi", "", list(waiting.players))),
          h(
            "div",
            "buttons",
            rules,
            isHost && button("Let the computer in", fillWithBots),
            isHost && waiting.token
              ? button("Close the table", close)
              : waiting.token
                ? link("Lobby", "")
                : button("Leave", () => client.leave()),
          ),
        ]);
        return;
      }
      const isQueue = waiting.event === "waiting";
      heading.textContent = isQueue ? "Looking for an opponent" : "Challenge sent";
      redraw(body, null, () => []);
      redraw(standing, waiting, () => [
        h(
          "p",
          "pending",
          "needed" in waiting
            ? `Waiting for ${count(waiting.needed, "more player")} to ask for the same game.`
            : ["Waiting for ", h("bdi", "", "to" in waiting && waiting.to), " to answer."],
        ),
        h(
          "div",
          "buttons",
          rules,
          isQueue && button("Play the computer instead", fillWithBots),
          button("Cancel", () => client.leave()),
        ),
      ]);
    },
  };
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
    h(
      "p",
      "",
      "Send the link, or let them scan it.",
      token && " It works for a week, even if you close this page.",
    ),
    sharePanel(client, linkTo(client, `join/${code}`)),
    h("p", "faint", "From netcat, they type ", h("kbd", "", `join ${code}`)),
    name.node,
  ];
}

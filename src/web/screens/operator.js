// The operator's tools. The key opens them for one connection, and is kept nowhere.

import { button, card, field, h, redraw, textLink } from "../dom.js";
import { commandForm, plainHttpWarning, secretInput } from "../forms.js";
import { person } from "../names.js";
import { confirmFirst, openDialog, report, toast } from "../notices.js";
import { confirmEnd } from "../tournament/controls.js";
import { progress, tournamentTitle } from "../tournament/words.js";
import { complaint, withoutCommands } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { Events } from "../protocol.d.ts" */

const ACTS = [
  ["kick", "Kick", ""],
  ["silence", "Silence", ""],
  ["ban", "Ban", "For a guest, this shuts out all guests who connect from that address."],
  [
    "reset",
    "Reset the password",
    "The account is logged out everywhere, and gets a random password.",
  ],
];

/** @type {import("../main.js").ScreenMaker} */
export function operatorScreen(client) {
  const body = h("div");
  return {
    title: "Operator",
    node: h("div", "page club", body),
    update: () =>
      redraw(body, client.isOperator, () => [
        client.isOperator
          ? tools(client)
          : h(
              "div",
              "card narrow stack",
              h("h1", "", "Operator"),
              h(
                "p",
                "faint",
                "The key is in the server’s operator key file. This page does not keep it, so it asks again after a reload or a lost connection.",
              ),
              operatorKeyForm(client),
            ),
      ]),
  };
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
export function operatorKeyForm(client) {
  const key = secretInput("off");
  const unlock = async () => {
    const answer = (await client.identify(`operator ${key.value.trim()}`)).find(
      (event) => event.event === "operator",
    );
    toast(withoutCommands(answer?.text ?? ""));
    if (!client.isOnlooker) location.hash = "operator";
  };
  return commandForm("Unlock", unlock, [
    field("Operator’s key", key),
    plainHttpWarning("Others on the network could read the key."),
  ]);
}

/**
 * @param {Client} client
 * @returns {HTMLElement}
 */
function tools(client) {
  const { connection } = client;
  const [sanctions, tournaments, names] = [
    h("div", "stack"),
    h("div", "stack"),
    h("datalist", { id: "connected" }),
  ];
  const whom = h("input", {
    list: "connected",
    autocomplete: "off",
    autocapitalize: "none",
    onfocus: () => load(),
  });
  const [outcome, text] = [
    h("p", { role: "status" }),
    h("input", { required: true, maxlength: 300, autocomplete: "off" }),
  ];

  /** @param {string} command */
  const act = async (command) => {
    try {
      const [{ text, password }] = await connection.collect(command, "operator");
      [outcome.className, outcome.textContent] = ["note", withoutCommands(text)];
      if (password)
        openDialog(
          "The new password",
          h("p", "secret", password),
          h("p", "", text, " It is shown only now."),
        );
    } catch (error) {
      [outcome.className, outcome.textContent] = ["problem", complaint(error)];
    }
    load();
  };
  const buttons = ACTS.map(([verb, label, warning]) =>
    button(label, () => {
      const name = whom.value.trim();
      if (!name) return whom.focus();
      const send = () => act(`${verb} ${name}`);
      if (warning) confirmFirst(`${label}?`, [person(name), ": ", warning], label, send);
      else send();
    }),
  );
  const announce = async () => {
    const [answer] = await connection.collect(`announce ${text.value}`, "operator");
    text.value = "";
    toast(answer.text);
  };
  const load = async () => {
    try {
      drawSanctions(sanctions, await connection.query("sanctions"), act);
      drawTournaments(client, tournaments, await connection.query("tournaments"), load);
      const { people } = await connection.query("who");
      redraw(names, people, () => people.map(({ name }) => h("option", { value: name })));
    } catch (error) {
      if (client.isOperator) report(error);
    }
  };
  load();
  return h(
    "div",
    "stack",
    h("h1", "", "Operator"),
    h(
      "div",
      "columns even",
      card("Someone", field("Name or address", whom), names, h("div", "buttons", buttons), outcome),
      card("Bans and silences", sanctions),
      card("Everyone", commandForm("Announce", announce, [field("Announcement", text)], "")),
      card("Unfinished tournaments", tournaments),
    ),
  );
}

/**
 * @param {HTMLElement} node
 * @param {Events["sanctions"]} answer
 * @param {(command: string) => void} act
 */
function drawSanctions(node, { sanctions, total }, act) {
  redraw(node, [sanctions, total], () => [
    ...sanctions.map(({ kind, name, address, date }) =>
      item(
        [person(name ?? address ?? "")],
        `${kind === "ban" ? "Banned" : "Silenced"} on ${date} · ${address ? `guests at ${address}` : "the account"}`,
        button("Lift", () => act(`un${kind} ${address ?? name}`)),
      ),
    ),
    !total && h("p", "faint", "Nobody is banned or silenced."),
    total > sanctions.length && h("p", "faint", `And ${total - sanctions.length} older ones.`),
  ]);
}

/**
 * @param {Client} client
 * @param {HTMLElement} node
 * @param {Events["tournaments"]} answer
 * @param {() => void} onEnd
 */
function drawTournaments({ connection, games }, node, { tournaments, total }, onEnd) {
  const rows = tournaments.filter(({ status }) => status !== "finished");
  redraw(node, [rows, total], () => [
    ...rows.map((row) =>
      item(
        [
          textLink(tournamentTitle(games, row), `tournament/${row.code}`),
          " by ",
          person(row.maker),
        ],
        `${row.code} · ${progress(row)}`,
        button(
          "End",
          () => confirmEnd(() => connection.run(`tournament end ${row.code}`).then(onEnd, report)),
          "danger",
        ),
      ),
    ),
    !total && h("p", "faint", "There is none."),
    total > rows.length &&
      h("p", "faint", `And ${total - rows.length} more, which you can end on their own pages.`),
  ]);
}

/**
 * @param {Child[]} what
 * @param {string} facts
 * @param {HTMLElement} action
 * @returns {HTMLElement}
 */
function item(what, facts, action) {
  return h("div", "spread", h("p", "", what, h("small", "", facts)), action);
}

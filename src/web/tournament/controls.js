// What the reader can do in a tournament: enter it, leave it, and as its maker run it.

import { isRefusal } from "../connection.js";
import { button, field, h, select } from "../dom.js";
import { commandForm } from "../forms.js";
import { person } from "../names.js";
import { closeDialog, confirmFirst, openDialog, report } from "../notices.js";
import { goLogIn, showPlace } from "../routes.js";
import { nameField } from "../settings.js";
import { isSlow, placeIn } from "./places.js";

/** @import { Client } from "../client.js" */
/** @import { Child } from "../dom.js" */
/** @import { View } from "./follow.js" */
/**
 * The reader's part in a tournament, by the server's word or else by this browser's token.
 * @typedef {object} Part
 * @property {string} [name]
 * @property {boolean} isMaker
 * @property {boolean} isPlaying
 * @property {boolean} isWithdrawn
 * @property {boolean} isGuest
 * @property {boolean} isElsewhere Its games would not open in this tab.
 * @property {boolean} hasGame
 */

/** @type {Record<string, string>} The server's own words for these name commands. */
const REFUSALS = {
  name_taken: "An entrant has that name already. Choose another.",
  already_playing: "You are in another tournament with a clock of minutes. Leave that one first.",
};

export class Controls {
  /**
   * @param {Client} client
   * @param {() => View} view
   * @param {() => unknown} refresh
   */
  constructor(client, view, refresh) {
    this.client = client;
    this.view = view;
    this.refresh = refresh;
  }

  /** @returns {Part} */
  get part() {
    const { tournament, standings } = this.view();
    const { code, you, players, status } = tournament;
    const saved = placeIn(code);
    const name = you?.name ?? saved?.name;
    const isPlaying = you?.playing ?? players.includes(name ?? "");
    const isMaker = you?.maker ?? saved?.isMaker ?? false;
    const isHere = this.client.places.held.has(code) || isSlow(tournament) || !this.client.isOnline;
    return {
      name,
      isMaker,
      isPlaying,
      isWithdrawn: standings.players.some((row) => row.name === name && row.withdrawn),
      isGuest: you?.guest ?? !saved?.account,
      isElsewhere: isPlaying && !isHere && status !== "finished",
      hasGame: standings.boards.some(
        ({ south, north, result }) => !result && [south, north].includes(name ?? ""),
      ),
    };
  }

  /** Takes the place, and with it the reader's running game. */
  async play() {
    const { client } = this;
    const { code, token = placeIn(code)?.token } = this.view().tournament;
    if (client.game?.start.tournament === code && client.game.isActive) return showPlace(client);
    // A game's `start` opens it.
    await client.enter(`resume ${token}`).catch(report);
  }

  /** @returns {Child[]} */
  entry() {
    const { part, client } = this;
    const { code, status, entry_open: isOpen, rated } = this.view().tournament;
    if (status === "finished") return [];
    if (part.isPlaying) return this.#entered(part);
    if (!isOpen && !part.isWithdrawn) return [];
    const name = nameField(client, !part.isWithdrawn);
    const join = async () => {
      await this.#identify();
      if (!part.isWithdrawn && !(await name.save())) return;
      await client.connection.run(`tournament join ${code}`).catch((error) => {
        const reason = Object.keys(REFUSALS).find((code) => isRefusal(error, code));
        throw reason ? new Error(REFUSALS[reason]) : error;
      });
    };
    if (part.isWithdrawn)
      return [
        commandForm("Enter again", join, [h("p", "", "You have withdrawn. Your results stand.")]),
      ];
    const late =
      status === "running" && h("p", "", "You can still enter, and play from the next round.");
    const advice =
      rated &&
      !client.account.name &&
      h(
        "div",
        "spread",
        h("p", "faint", "Guests may play, but their games are not rated."),
        button("Log in", goLogIn),
      );
    return [
      commandForm(
        part.isMaker ? "Join as a player" : "Join",
        join,
        [late, name.node, advice],
        part.isMaker ? "" : "primary large",
      ),
    ];
  }

  /** @returns {Child[]} The maker's buttons. The operator has them too, but for one. */
  running() {
    const { code, status, held, players, round, rounds, you } = this.view().tournament;
    // A guest's command needs the place, and would take their game from the other window.
    if (this.part.isElsewhere && !you && !this.client.isOperator)
      return [h("p", "faint", "Run it from the window in which you play, or press Play here.")];
    const run = (/** @type {string} */ verb) => () => this.#run(`${verb} ${code}`).catch(report);
    const start = () =>
      confirmFirst(
        "Start the tournament?",
        "The first round begins at once for everyone.",
        "Start",
        run("start"),
        "primary",
      );
    return [
      status === "open" &&
        players.length < 2 &&
        h("p", "faint", "You can start when two have entered."),
      h(
        "div",
        "buttons",
        status === "open" && players.length > 1 && button("Start", start, "primary"),
        status === "running" &&
          round < rounds &&
          (held
            ? button("Release the next round", run("release"), "primary")
            : button("Hold the next round", run("hold"))),
        this.part.isMaker &&
          players.length > 0 &&
          button("Remove an entrant", () => this.#openRemoval()),
        button("End", () => confirmEnd(run("end")), "danger"),
      ),
    ];
  }

  /**
   * @param {Part} part
   * @returns {Child[]}
   */
  #entered({ name = "", isElsewhere, isGuest, hasGame }) {
    const { tournament } = this.view();
    const where = isElsewhere
      ? "Your games will not open in this window until you press Play here."
      : isSlow(tournament)
        ? "Come back here for each round’s game."
        : "Keep this page open: each of your games opens by itself.";
    const warning = tournament.round
      ? "If your game is running, this resigns it. Your results so far stand."
      : "You can enter again while it is open.";
    const leave = () => this.#run(`leave ${tournament.code}`).catch(report);
    return [
      h(
        "p",
        "",
        "You are in, as ",
        h("b", "", person(name)),
        `. ${where}`,
        tournament.rated && isGuest && " As a guest, you play unrated.",
      ),
      h(
        "div",
        "buttons",
        (isElsewhere || hasGame) &&
          button(isElsewhere ? "Play here" : "Go to your game", () => this.play(), "primary"),
        button("Leave", () => confirmFirst("Leave the tournament?", warning, "Leave", leave)),
      ),
    ];
  }

  #openRemoval() {
    const { code, players } = this.view().tournament;
    const names = select(
      players.map((name) => [name, name]),
      "",
      () => {},
    );
    const remove = async () => {
      await this.#run(`remove ${names.value} ${code}`);
      closeDialog();
    };
    const warning = h("p", "", "They get no further game, and cannot enter again.");
    openDialog(
      "Remove an entrant",
      commandForm("Remove", remove, [field("Entrant", names), warning], "danger"),
    );
  }

  /** @param {string} words */
  async #run(words) {
    await this.#identify();
    await this.client.connection.run(`tournament ${words}`);
    this.refresh();
  }

  /** A connection knows a guest's part only once it has had the token. */
  async #identify() {
    const { code, you, token = placeIn(code)?.token } = this.view().tournament;
    if (token && !you) await this.client.connection.run(`resume ${token}`);
  }
}

/** @param {() => unknown} end */
export function confirmEnd(end) {
  confirmFirst(
    "End the tournament?",
    "No further round begins. Running games still count.",
    "End it",
    end,
  );
}

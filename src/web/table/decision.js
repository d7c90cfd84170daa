// The player's way to a move: pointing, picking among several, and sending it.

import { announce, report } from "../notices.js";

/** @import { Client } from "../client.js" */
/** @import { Choice, Events, Target } from "../protocol.d.ts" */
/**
 * What the controls read of a game, or of a lesson.
 * @typedef {object} Playable
 * @property {Pick<Events["start"], "players" | "seat">} start
 * @property {Pick<Events["state"], "ask" | "choices" | "layout" | "clocks"> | null} state
 * @property {boolean} isAsked
 * @property {boolean} isSaving
 * @property {{ move: string } | null} hint
 * @property {string} lastMove
 * @property {(seat: number) => number | null} timeLeft
 */

/** @type {(move: string, ask?: number | null) => string} */
const tableCommand = (move, ask) => `move ${move}${ask == null ? "" : ` @${ask}`}`;

/** @type {(one: Target | null, other: Target | null) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Decision {
  /** @type {{ ask: number, target: Target } | null} */
  #picked = null;
  /** @type {Target | Choice | null} */
  #pointed = null;
  /** True until the server has answered a move. */
  #isSending = false;

  /**
   * @param {Client} client
   * @param {Playable} game
   * @param {() => void} onChange
   * @param {typeof tableCommand} [command] Writes the line that plays a move.
   */
  constructor(client, game, onChange, command = tableCommand) {
    this.client = client;
    this.game = game;
    this.onChange = onChange;
    this.command = command;
  }

  /** @returns {Choice[]} What can be played now. */
  get choices() {
    const { game } = this;
    return game.isAsked && game.isSaving && this.client.isOnline && !this.#isSending
      ? (game.state?.choices ?? [])
      : [];
  }

  /** @returns {Target | null} The one that was pressed, or the only one where it needs a list. */
  get picked() {
    if (this.#picked?.ask === this.game.state?.ask) return this.#picked?.target ?? null;
    const [first, ...others] = this.choices;
    return others.length && others.every(({ target }) => isSame(target, first.target))
      ? first.target
      : null;
  }

  /** @returns {Choice[]} Those that need a button: the picked target's, or those with none. */
  get listed() {
    const isKnown = (/** @type {Target | null} */ target) =>
      Boolean(target && ["pit", "card", "row"].some((kind) => kind in target));
    const { picked } = this;
    return this.choices.filter(({ target }) =>
      picked ? isSame(target, picked) : !isKnown(target),
    );
  }

  /** @returns {{ choices: Choice[], picked: Target | null, hint?: Target | null, lands?: number | null }} */
  marks() {
    const { choices, picked } = this;
    const pointed = choices.filter(
      (choice) =>
        choice === this.#pointed ||
        (choice.target && isSame(choice.target, /** @type {Target} */ (this.#pointed))),
    );
    const hint = choices.find(({ move }) => move === this.game.hint?.move)?.target;
    return { choices, picked, hint, lands: pointed.length === 1 ? pointed[0].lands : null };
  }

  /** @param {Target | Choice | null} pointed */
  point(pointed) {
    if (JSON.stringify(pointed) === JSON.stringify(this.#pointed)) return;
    this.#pointed = pointed;
    this.onChange();
  }

  /**
   * A pit with one move plays at once. A card or a row is small, so it takes a second press.
   * @param {Target | null} target
   * @returns {"list" | undefined} Whether the user must now choose from the listed moves.
   */
  press(target) {
    const choices = target ? this.choices.filter((choice) => isSame(choice.target, target)) : [];
    const ask = this.game.state?.ask;
    if (!target || !choices.length || ask == null) return void this.cancel();
    if (choices.length === 1 && ("pit" in target || isSame(target, this.picked)))
      return void this.play(choices[0].move);
    this.#picked = { ask, target };
    this.onChange();
    if (choices.length > 1) return "list";
    announce("Picked. Press again to play it.");
  }

  cancel() {
    this.#picked = null;
    this.onChange();
  }

  /**
   * @param {string} move
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  async play(move) {
    if (this.#isSending) return false;
    const ask = this.game.state?.ask;
    [this.#isSending, this.#picked, this.#pointed] = [true, null, null];
    this.onChange();
    try {
      await this.client.connection.run(this.command(move, ask));
      return true;
    } catch (error) {
      report(error);
      return false;
    } finally {
      this.#isSending = false;
      this.onChange();
    }
  }
}

// Keeps a tournament's state fresh. The server pushes it only to those with a place in it.

import { h, repeat, setText } from "../dom.js";
import { isMissing } from "../screens/missing.js";
import { clockFace } from "../words.js";
import { isPolled } from "./places.js";

/** @import { Change, Client } from "../client.js" */
/** @import { Events } from "../protocol.d.ts" */
/** @typedef {{ tournament: Events["tournament"], standings: Events["standings"] }} View */

const REFRESH_INTERVAL = 2000;
/** A large field has many phones, each with a long table to fetch, so they ask less often. */
const ENTRANTS_PER_TICK = 50;
const COUNTDOWN_INTERVAL = 250;

export class Follower {
  /** @type {View | null} */
  view = null;
  /** The time to the next round, if that is known. */
  countdown = h("span", { class: "countdown", role: "timer" });
  /** @type {number | null} By `performance.now()`. */
  #nextRound = null;
  #isLoading = false;
  #isStale = false;
  #isMissing = false;

  /**
   * @param {Client} client
   * @param {string} code
   * @param {{ draw: (view: View) => void, fail: (error: unknown) => void }} screen
   * @param {AbortSignal} closed
   */
  constructor(client, code, screen, closed) {
    this.client = client;
    this.code = code;
    this.screen = screen;
    this.closed = closed;
    const poll = () =>
      document.hidden || this.view?.tournament.status === "finished" || this.load();
    let ticks = 0;
    const isDue = () => {
      const entrants = client.isOnlooker ? 0 : (this.view?.tournament.entrants ?? 0);
      return ++ticks % (1 + Math.floor(entrants / ENTRANTS_PER_TICK)) === 0;
    };
    repeat(REFRESH_INTERVAL, () => isDue() && poll(), closed);
    document.addEventListener("visibilitychange", poll, { signal: closed });
    repeat(COUNTDOWN_INTERVAL, () => this.#tick(), closed);
  }

  async load() {
    this.#isStale = true;
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#isStale && !this.#isMissing && !this.closed.aborted) {
      this.#isStale = false;
      const view = await this.#fetch().catch((error) => {
        this.#isMissing = isMissing(error);
        if (this.#isMissing) this.screen.fail(error);
      });
      if (view && !this.closed.aborted) this.screen.draw((this.view = view));
    }
    this.#isLoading = false;
  }

  /** @param {Change} change */
  update({ event, verb }) {
    if (event?.event === "tournament" && event.code === this.code && !isPolled(event, verb))
      this.load();
  }

  /** @returns {Promise<View>} */
  async #fetch() {
    const { connection } = this.client;
    // With no code, the server would show the reader's own.
    const code = this.code || "-";
    const [tournament, standings] = await Promise.all([
      connection.query("tournament", `show ${code}`),
      connection.query("standings", code),
    ]);
    this.#isStale ||= tournament.round !== standings.round;
    const left = tournament.next_round_ms;
    this.#nextRound = left === null ? null : performance.now() + left;
    this.#tick();
    return { tournament, standings };
  }

  #tick() {
    const left = this.#nextRound === null ? null : this.#nextRound - performance.now();
    const seconds = Math.max(0, Math.ceil((left ?? 0) / 1000));
    setText(
      this.countdown,
      left === null ? "" : seconds < 10 ? `0:0${seconds}` : clockFace(seconds * 1000),
    );
  }
}

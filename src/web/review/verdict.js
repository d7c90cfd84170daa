// What the computer makes of a finished game: the graph of the lead, and the mistakes.

import { isRefusal } from "../connection.js";
import { h, redraw, setText } from "../dom.js";
import { complaint, count } from "../words.js";
import { leadGraph } from "./graph.js";

/** @import { Events, Lead, Mistake } from "../protocol.d.ts" */

const BUSY_DELAY = 3000;

/** @type {(mistake: Mistake) => string} */
export const markOf = ({ blunder }) => (blunder ? "??" : "?");

export class Verdict {
  /** @type {Mistake[]} */
  mistakes = [];
  /** @type {Lead[]} */
  #leads = [];
  /** @type {number | null} The first move that is yet to be graded. */
  #next = 1;
  #isLoading = false;
  #problem = "";
  #graph = h("div");
  #status = h("p", "faint");
  #list = h("div", { class: "feed", role: "group", "aria-label": "Mistakes", tabindex: 0 });
  node = h(
    "section",
    { class: "card verdict", hidden: true },
    h("h2", "", "The computer’s view"),
    this.#graph,
    this.#status,
    this.#list,
  );

  /**
   * @param {(ply: number) => void} go Shows the board after that move.
   * @param {() => void} onChange
   */
  constructor(go, onChange) {
    this.go = go;
    this.onChange = onChange;
  }

  /**
   * Asks for one part after another, so that stepping through the game never waits for long.
   * @param {import("../client.js").Client} client
   * @param {string} key
   * @param {AbortSignal} closed
   */
  async load({ connection }, key, closed) {
    if (this.#isLoading) return;
    [this.#isLoading, this.#problem] = [true, ""];
    while (this.#next !== null && !this.#problem && !closed.aborted) {
      try {
        const part = await connection.query("review", `${key} ${this.#next}`);
        this.#leads.push(...part.moves);
        this.mistakes.push(...part.mistakes);
        this.#next = part.next;
      } catch (error) {
        if (!isRefusal(error, "busy")) this.#problem = complaint(error);
        else await new Promise((resolve) => setTimeout(resolve, BUSY_DELAY));
      }
      if (!closed.aborted) this.onChange();
    }
    this.#isLoading = false;
  }

  /**
   * @param {number | null} ply
   * @returns {Mistake | undefined}
   */
  at(ply) {
    return this.mistakes.find((mistake) => mistake.ply === ply);
  }

  /** @param {Events["replay"]} shown */
  draw(shown) {
    const { players, ply } = shown;
    this.node.hidden = false;
    redraw(this.#graph, [ply, this.#leads.length], () => [
      leadGraph(shown, this.#leads, this.mistakes, this.go),
    ]);
    setText(this.#status, this.#problem || this.#summary(shown));
    this.#list.hidden = !this.mistakes.length;
    redraw(this.#list, this.mistakes.length, () =>
      this.mistakes.map((mistake) =>
        h(
          "button",
          { type: "button", class: "told", onclick: () => this.go(mistake.ply - 1) },
          h("b", "", `${mistake.ply}`),
          h("span", "", h("bdi", "", players[mistake.seat]), `: ${mistake.text}`),
        ),
      ),
    );
  }

  /**
   * @param {Events["replay"]} shown
   * @returns {string}
   */
  #summary({ players, ply }) {
    if (this.#next !== null) return `Looking at move ${this.#next}…`;
    const blunders = this.mistakes.filter(({ blunder }) => blunder).length;
    const faults = `${count(this.mistakes.length - blunders, "mistake")} and ${count(blunders, "blunder")}.`;
    const lead = this.#leads.find((it) => it.ply === ply)?.lead;
    if (lead === undefined) return faults;
    if (!lead) return `${faults} Level here.`;
    return `${faults} ${players[0]} is ${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"} here.`;
  }
}

// The players above the board: names, scores, clocks, and who is to move.

import { h, redraw, setText } from "../dom.js";
import { clockFace, ratingText } from "../words.js";
import { cardFace } from "./cards.js";
import { score } from "./describe.js";

/** @import { Game } from "../game.js" */
/** @import { Scene } from "./board.js" */

const LOW_TIME = 20_000;

export class Players {
  node = h("ul", { class: "players", "aria-label": "Players" });
  /** @type {{ node: HTMLElement, name: HTMLElement, rating: HTMLElement, status: HTMLElement, clock: HTMLElement, points: HTMLElement, card: HTMLElement }[]} By seat. */
  #plates = [];

  /**
   * @param {Scene} scene
   * @param {number[]} toMove
   */
  draw({ layout, names, ratings, reader }, toMove) {
    if (!this.#plates.length) this.#build(names.length, reader ?? 0);
    this.node.classList.toggle("of-cards", layout.kind === "cards");
    this.#plates.forEach(({ node, name, rating, points, card }, seat) => {
      // A small plate would cut off the number that tells bots apart.
      setText(name, names[seat].replace(/^Level \d bot #/, "Bot "));
      setText(rating, ratings?.[seat] ? ratingText(ratings[seat]) : "");
      node.classList.toggle("to-move", toMove.includes(seat));
      node.classList.toggle("own", seat === reader);
      const [total, shown] = [score(layout, seat), layout.kind === "cards" && layout.shown[seat]];
      redraw(points, total, () => [
        String(total),
        h("span", "unseen", layout.kind === "cards" ? " heads" : " seeds"),
      ]);
      redraw(card, shown, () => [
        shown && h("span", "unseen", "last card "),
        shown && cardFace(shown),
      ]);
    });
  }

  /**
   * Call often: this is what changes with time.
   * @param {Game} game
   */
  tick(game) {
    this.#plates.forEach(({ node, status, clock }, seat) => {
      node.classList.toggle("winner", Boolean(game.over?.winners?.includes(seat)));
      const left = game.timeLeft(seat);
      setText(clock, left === null ? "" : clockFace(left));
      clock.classList.toggle("low", left !== null && left < LOW_TIME);
      setText(status, statusOf(game, seat));
    });
  }

  /**
   * @param {number} seats
   * @param {number} first
   */
  #build(seats, first) {
    this.#plates = Array.from({ length: seats }, (_, seat) => {
      const [name, status, clock] = [h("bdi"), h("span", "status"), h("span", "clock")];
      const [rating, points, card] = [h("span", "rating"), h("b", "points"), h("span", "shown")];
      const node = h(
        "li",
        { "data-seat": seat },
        h("span", "name", name, " ", rating),
        points,
        h("span", "state", clock, status),
        card,
      );
      return { node, name, rating, status, clock, points, card };
    });
    this.node.classList.toggle("many", seats > 2);
    this.node.append(...this.#plates.map((_, index) => this.#plates[(first + index) % seats].node));
  }
}

/**
 * @param {Game} game
 * @param {number} seat
 * @returns {string}
 */
function statusOf({ away, standIns, over, start, state }, seat) {
  const absence = away.get(seat);
  if (standIns.has(seat)) return "stand-in";
  if (absence?.graceEnd && !over)
    return `away ${clockFace(Math.max(0, absence.graceEnd - performance.now()))}`;
  if (absence) return over ? "has left" : "away";
  if (over?.winners?.includes(seat)) return "winner";
  if (state?.clocks || start.players.length > 2) return "";
  return seat === start.seat
    ? "you"
    : start.bots.includes(seat)
      ? "computer"
      : start.seat === null
        ? ""
        : "opponent";
}

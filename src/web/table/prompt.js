// The box under the board: what is going on, and the buttons that answer it.

import { button, delayed, h, link, redraw, select } from "../dom.js";
import { confirmFirst, report } from "../notices.js";
import { situation } from "./situation.js";

/** @import { Client } from "../client.js" */
/** @import { Game } from "../game.js" */
/** @import { Decision } from "./decision.js" */
/** @import { Answer, Situation } from "./situation.js" */

/** A longer text may have to be scrolled, by keyboard too. */
const SHORT_TEXT = 100;
/** More moves than this go into a list. */
const MAX_MOVE_BUTTONS = 6;

export class Prompt {
  node = h("div", "prompt");

  /**
   * @param {Client} client
   * @param {Game} game
   * @param {Decision} decision
   * @param {() => void} focusBoard
   */
  constructor(client, game, decision, focusBoard) {
    this.client = client;
    this.game = game;
    this.decision = decision;
    this.focusBoard = focusBoard;
  }

  /** @param {string | null} animated The story of the move that is being shown. */
  draw(animated) {
    /** @type {Situation} */
    const content =
      animated === null
        ? situation(this.game, this.decision.listed, this.client.isOnline)
        : { headline: "", text: animated };
    const { headline, text, answers = [], isCall = false } = content;
    const hadFocus = this.node.contains(document.activeElement);
    this.node.classList.toggle("call", isCall);
    redraw(this.node, content, () => [
      headline && h("h2", "", headline),
      text && h("p", { tabindex: text.length > SHORT_TEXT ? 0 : null }, text),
      answers.length > 0 && h("div", "answers", this.#controls(answers)),
    ]);
    if (hadFocus && !this.node.contains(document.activeElement)) this.focusBoard();
  }

  focus() {
    const first = /** @type {HTMLElement | null} */ (this.node.querySelector("select, button"));
    first?.focus({ preventScroll: true });
  }

  /**
   * @param {Answer[]} answers
   * @returns {HTMLElement[]}
   */
  #controls(answers) {
    const moves = answers.filter(({ choice }) => choice);
    if (moves.length <= MAX_MOVE_BUTTONS) return answers.map((answer) => this.#button(answer));
    const list = select(
      moves.map(({ choice, label }) => [choice?.move ?? "", label]),
      "",
      () => {},
    );
    list.setAttribute("aria-label", "Your answer");
    const others = answers.filter(({ choice }) => !choice).map((answer) => this.#button(answer));
    return [...others, list, button("Play", () => this.decision.play(list.value), "primary")];
  }

  /**
   * @param {Answer} answer
   * @returns {HTMLElement}
   */
  #button({ label, kind, command, warning, route, choice }) {
    if (route !== undefined) return link(label, route, kind);
    const send = () => this.client.connection.run(command ?? "").catch(report);
    if (warning) return button(label, () => confirmFirst(`${label}?`, warning, label, send));
    if (!choice) return delayed(button(label, send, kind));
    const node = button(label, () => this.decision.play(choice.move), kind);
    for (const type of ["pointerenter", "focus"])
      node.addEventListener(type, () => this.decision.point(choice));
    return node;
  }
}

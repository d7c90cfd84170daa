// The box under the board: what is going on, and the buttons that answer it.

import { button, delayed, h, link, redraw } from "../dom.js";
import { report } from "../notices.js";
import { situation } from "./situation.js";

/** @import { Client } from "../client.js" */
/** @import { Game } from "../game.js" */
/** @import { Decision } from "./decision.js" */
/** @import { Answer, Situation } from "./situation.js" */

/** A longer text may have to be scrolled, by keyboard too. */
const SHORT_TEXT = 100;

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
      answers.length > 0 &&
        h(
          "div",
          "answers",
          answers.map((answer) => this.#button(answer)),
        ),
    ]);
    if (hadFocus && !this.node.contains(document.activeElement)) this.focusBoard();
  }

  focus() {
    this.node.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {Answer} answer
   * @returns {HTMLElement}
   */
  #button({ label, kind, command, route, choice }) {
    if (route !== undefined) return link(label, route, kind);
    if (!choice)
      return delayed(
        button(label, () => this.client.connection.run(command ?? "").catch(report), kind),
      );
    const node = button(label, () => this.decision.play(choice.move), kind);
    for (const type of ["pointerenter", "focus"])
      node.addEventListener(type, () => this.decision.point(choice));
    return node;
  }
}

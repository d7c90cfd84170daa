// A card table: the rows, and the reader's hand.

import { h, redraw } from "../dom.js";
import { count } from "../words.js";
import { heads } from "./describe.js";

/** @import { Card, CardsLayout } from "../protocol.d.ts" */
/** @import { Scene } from "./board.js" */

/**
 * @param {Card} card
 * @param {boolean} [isNew]
 * @returns {HTMLElement}
 */
export function cardFace({ number, heads }, isNew = false) {
  const symbols = Array.from({ length: heads }, () => h("i"));
  return h(
    "span",
    `face heads-${heads}${isNew ? " placed" : ""}`,
    h("b", "", String(number)),
    h("span", "heads", symbols),
  );
}

export class CardsView {
  #rows = h("div", "card-rows");
  #hand = h("div", "card-hand");
  node = h("div", "card-table", this.#rows, this.#hand);

  /**
   * @param {CardsLayout} layout
   * @param {Scene} scene
   * @param {{ width: number, height: number }} space
   */
  draw(layout, scene, { width, height }) {
    const isWide = width >= 560 || width > 1.3 * height;
    const cardHeight = Math.max(
      40,
      Math.min(96, (height - (isWide ? 70 : 60)) / (isWide ? 5.2 : 6.2)),
    );
    this.node.className = `card-table ${isWide ? "wide" : "narrow"}${scene.pace === null ? "" : " moving"}`;
    this.node.style.setProperty("--card", `${Math.floor(cardHeight)}px`);
    this.node.style.setProperty("--slots", String(layout.row_length + 1));
    redraw(this.#rows, layout.rows.length, () =>
      layout.rows.map((_, row) =>
        h("button", { type: "button", class: "card-row", "data-row": row }),
      ),
    );
    layout.rows.forEach((cards, index) => this.#drawRow(cards, index, layout.row_length, scene));
    this.#drawHand(layout, scene);
  }

  /**
   * @param {Card[]} cards
   * @param {number} index
   * @param {number} length
   * @param {Scene} scene
   */
  #drawRow(cards, index, length, scene) {
    const [node, { marks }] = [this.#rows.children[index], scene];
    const isNew = cards.map(({ number }) => marks.placed?.includes(number));
    redraw(node, [cards, isNew], () => [
      h("span", "unseen", `Row ${index + 1}:`),
      ...Array.from({ length }, (_, slot) =>
        cards[slot] ? cardFace(cards[slot], isNew[slot]) : h("span", "slot"),
      ),
      h(
        "span",
        `slot last${cards.length === length ? " full" : ""}`,
        h("span", "heads", h("i")),
        h("span", "unseen", "worth"),
        String(heads(cards)),
        h("span", "unseen", "heads"),
      ),
    ]);
    node.classList.toggle("taken", marks.takenRow === index);
    offer(node, "row", index, scene);
  }

  /**
   * @param {CardsLayout} layout
   * @param {Scene} scene
   */
  #drawHand({ hand, chosen }, scene) {
    const cards = [
      ...hand.filter(({ number }) => number !== chosen?.number),
      ...(chosen ? [chosen] : []),
    ];
    cards.sort((one, other) => one.number - other.number);
    const hadFocus = this.#hand.contains(document.activeElement);
    redraw(this.#hand, cards, () =>
      cards.map((card) =>
        h("button", { type: "button", "data-card": card.number }, cardFace(card)),
      ),
    );
    // The card that had the focus has been played.
    if (hadFocus && !this.#hand.contains(document.activeElement)) {
      (this.#hand.querySelector("button") ?? this.#rows.querySelector("button"))?.focus({
        preventScroll: true,
      });
    }
    cards.forEach(({ number, heads }, index) => {
      const [node, isChosen] = [this.#hand.children[index], number === chosen?.number];
      node.setAttribute(
        "aria-label",
        `Card ${number}, ${count(heads, "head")}${isChosen ? ", chosen" : ""}`,
      );
      node.classList.toggle("chosen", isChosen);
      offer(node, "card", number, scene);
    });
  }
}

/**
 * @param {Element} node
 * @param {"card" | "row"} kind
 * @param {number} value
 * @param {Scene} scene
 */
function offer(node, kind, value, { choices, picked, hint }) {
  const isLegal = choices.some(({ target }) => target?.[kind] === value);
  node.classList.toggle("legal", isLegal);
  node.classList.toggle("picked", picked?.[kind] === value);
  node.classList.toggle("hinted", hint?.[kind] === value);
  node.setAttribute("aria-disabled", String(!isLegal));
}

// Draws any layout, with its legend, and reports what the user points at.

import { h, redraw } from "../dom.js";
import { CardsView } from "./cards.js";
import { describeMark } from "./describe.js";
import { boardHeight } from "./fit.js";
import { enableArrowKeys, placeTabStop } from "./focus.js";
import { PitsView } from "./pits.js";

/** @import { Choice, Layout, Target } from "../protocol.d.ts" */
/** @import { Marks } from "./keyframes.js" */
/**
 * @typedef {object} Scene
 * @property {Layout} layout
 * @property {string[]} names
 * @property {import("../protocol.d.ts").Ratings} [ratings]
 * @property {number | null} reader
 * @property {Marks} marks
 * @property {number | null} pace The time of the keyframe on show, or null at rest.
 * @property {Choice[]} choices
 * @property {Target | null} [picked]
 * @property {Target | null} [hint]
 * @property {number | null} [lands] Where the move that is pointed at would end.
 */

const LEGEND_LINE = 22;

export class Board {
  /** The part that has the buttons. */
  surface = h("div", { class: "surface", role: "toolbar", "aria-label": "Board" });
  #legend = h("p", "legend");
  node = h("div", "stage", this.surface, this.#legend);
  /** @type {PitsView | CardsView | null} */
  #view = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {number | null} Beyond the one that always has room. */
  #legendLines = null;

  /**
   * @param {AbortSignal} closed
   * @param {() => number} [height] How much of the window it may fill.
   */
  constructor(closed, height = boardHeight) {
    this.height = height;
    enableArrowKeys(this.surface);
    addEventListener("resize", () => this.#scene && this.draw(this.#scene), { signal: closed });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { layout } = (this.#scene = scene);
    const marks =
      layout.kind === "pits"
        ? layout.rows.flatMap(({ pits }) => pits.flatMap(({ mark }) => mark ?? []))
        : [];
    const legend = [...new Map(marks.map((mark) => [mark.symbol, mark])).values()];
    // Only the first legend counts, so that the board keeps its size.
    this.#legendLines ??= Math.max(0, Math.sign(legend.length) + layout.notes.length - 1);
    const space = {
      width: this.node.clientWidth,
      height: this.height() - LEGEND_LINE * this.#legendLines,
    };
    if (layout.kind === "pits") this.#use(PitsView).draw(layout, scene, space);
    else this.#use(CardsView).draw(layout, scene, space);
    if (scene.pace === null) placeTabStop(this.surface);

    redraw(this.#legend, [legend, layout.notes, scene.names], () => [
      ...legend.map((mark) =>
        h(
          "span",
          { "data-seat": mark.owner },
          h("b", "sign", mark.symbol),
          describeMark(mark, scene),
        ),
      ),
      ...layout.notes.map((note) => h("span", "", note)),
    ]);
  }

  /**
   * @template {PitsView | CardsView} View
   * @param {new () => View} Kind
   * @returns {View}
   */
  #use(Kind) {
    if (this.#view instanceof Kind) return this.#view;
    const view = (this.#view = new Kind());
    this.surface.replaceChildren(view.node);
    return view;
  }
}

/**
 * @param {Event} event
 * @returns {Target | null} The pit, card or row that it happened on.
 */
export function targetOf({ target }) {
  const data = target instanceof Element ? target.closest("button")?.dataset : null;
  const kind = ["pit", "card", "row"].find((key) => data?.[key]);
  return kind ? { [kind]: Number(data?.[kind]) } : null;
}

/**
 * A board that is only a picture, of a game before its first move.
 * @param {AbortSignal} closed
 * @returns {{ node: HTMLElement, show: (layout: Layout) => void }}
 */
export function boardPicture(closed) {
  const board = new Board(closed, () => (innerWidth < 600 ? 250 : 330));
  const backs = h(
    "div",
    { class: "card-backs", hidden: true },
    Array.from({ length: 5 }, () => h("span", "heads", h("i"))),
  );
  const node = h(
    "div",
    { class: "picture", inert: true, "aria-hidden": "true" },
    board.node,
    backs,
  );
  /** @param {Layout} layout */
  const show = (layout) => {
    // Cards are dealt only at a table, so their backs stand in for them.
    board.node.hidden = layout.kind === "cards";
    backs.hidden = !board.node.hidden;
    board.draw({
      layout,
      names: ["South", "North"],
      reader: null,
      marks: {},
      pace: null,
      choices: [],
    });
  };
  return { node, show };
}

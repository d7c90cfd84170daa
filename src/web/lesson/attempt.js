// A lesson as its events tell it, in the shape that a table's controls read.

/** @import { Events } from "../protocol.d.ts" */
/** @import { Playable } from "../table/decision.js" */

/** @implements {Playable} */
export class Attempt {
  /** @type {Events["lesson"] | null} */
  lesson = null;
  /** @type {Events["lesson"]["played"]} The moves whose result is on the board. */
  played = [];
  /** True while a wrong move is on the board. The server has already taken it back. */
  showsMistake = false;
  isSaving = true;
  #events = 0;

  /** @param {Events["lesson"]} lesson */
  apply(lesson) {
    if (lesson.cause !== "hint" || this.showsMistake) this.played = lesson.played;
    [this.lesson, this.showsMistake] = [lesson, lesson.cause === "wrong"];
    this.#events++;
  }

  takeBack() {
    [this.played, this.showsMistake] = [[], false];
  }

  get start() {
    return { players: this.lesson?.players ?? [], seat: 0 };
  }

  get state() {
    if (!this.lesson) return null;
    const layout = this.played.at(-1)?.layout ?? this.lesson.layout;
    return { ask: this.#events, choices: this.lesson.choices, layout, clocks: null };
  }

  get isAsked() {
    return Boolean(this.lesson?.task && !this.lesson.closing) && !this.showsMistake;
  }

  get hint() {
    return this.lesson?.answer ? { move: this.lesson.answer } : null;
  }

  get lastMove() {
    return this.played.map(({ text }) => text).join(" ");
  }

  timeLeft() {
    return null;
  }
}

// Plays moves one after another, by elapsed time, and always ends on the server's layout.

import { playSeed } from "../sound.js";
import { preferences } from "../storage.js";
import { keyframes } from "./keyframes.js";

/** @import { Keyframe, Marks } from "./keyframes.js" */
/** @import { Layout, Step } from "../protocol.d.ts" */
/** @typedef {{ layout: Layout, steps: Step[], text: string }} Move `layout` is the one after it. */
/** @typedef {{ move: Move, frames: Keyframe[], layout: Layout, marks: Marks, due: number, pace: number }} Running */

const TIME_LIMIT = 7000;
/** With a clock, or while another move waits. */
const HURRIED_TIME_LIMIT = 1500;
const MAX_WAITING = 5;
/** Between two moves, so that one can see where the first ended. */
const GAP = 350;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Animator {
  /** @type {Running | null} */
  running = null;
  /** @type {Move[]} */
  #waiting = [];
  /** @type {Layout | null} The end of the last move that has been shown. */
  #layout = null;
  #request = 0;

  /**
   * @param {() => void} draw Called after each change.
   * @param {boolean} hasClock
   * @param {AbortSignal} closed
   */
  constructor(draw, hasClock, closed) {
    this.draw = draw;
    this.hasClock = hasClock;
    document.addEventListener("visibilitychange", () => this.skip(), { signal: closed });
    closed.addEventListener("abort", () => cancelAnimationFrame(this.#request));
  }

  /** @param {Move} move */
  add(move) {
    this.#waiting.push(move);
    const isUnwanted = document.hidden || reducedMotion.matches || !preferences.get().animate;
    if (isUnwanted || this.#backlog > (this.hasClock ? 1 : MAX_WAITING)) this.skip();
    else if (!this.running) this.#advance(performance.now());
  }

  skip() {
    cancelAnimationFrame(this.#request);
    this.#layout = (this.#waiting.at(-1) ?? this.running?.move)?.layout ?? this.#layout;
    [this.running, this.#waiting] = [null, []];
    this.draw();
  }

  /** How many of the waiting moves have something to show. */
  get #backlog() {
    return this.#waiting.filter(({ steps }) => steps.length).length;
  }

  /** @param {number} now */
  #advance(now) {
    let [hasChanged, hasSeed] = [false, false];
    while (!this.running || this.running.due <= now) {
      const frame = this.running?.frames.shift();
      if (this.running && frame) {
        frame.apply(this.running.layout, this.running.marks);
        this.running.due += frame.time;
        this.running.pace = frame.time;
        hasSeed ||= Boolean(frame.isSeed);
      } else if (!this.#startNext(now)) {
        return this.draw();
      }
      hasChanged = true;
    }
    if (hasSeed) playSeed();
    if (hasChanged) this.draw();
    this.#request = requestAnimationFrame(() => this.#advance(performance.now()));
  }

  /**
   * @param {number} now
   * @returns {boolean} False if no move is left.
   */
  #startNext(now) {
    const gap = this.running && !this.hasClock ? GAP : 0;
    this.#layout = this.running?.move.layout ?? this.#layout;
    this.running = null;
    for (let move; (move = this.#waiting.shift()); this.#layout = move.layout) {
      const isHurried = this.hasClock || this.#backlog > 1;
      const frames = keyframes(move.steps, isHurried ? HURRIED_TIME_LIMIT : TIME_LIMIT);
      if (!this.#layout || !frames.length) continue;
      this.running = {
        move,
        frames,
        layout: structuredClone(this.#layout),
        marks: {},
        due: now + gap,
        pace: 0,
      };
      return true;
    }
    return false;
  }
}

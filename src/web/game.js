// One game at a table, as its events have told it.

import { list, ratingChange } from "./words.js";

/** @import { Events, ServerEvent, Step } from "./protocol.d.ts" */
/** @typedef {{ text: string, ply?: number }} StoryLine `ply` is set for a move. */

const MAX_STORY = 300;
const MAX_CHAT = 100;

export class Game {
  /** @type {Events["state"] | null} */
  state = null;
  /** When that state came, by `performance.now()`. */
  stateTime = 0;
  /** @type {Step[]} Those of the latest move. */
  lastSteps = [];
  /** @type {Events["over"] | null} */
  over = null;
  /** @type {Events["rated"]["players"] | null} What the result has done to the ratings, by seat. */
  newRatings = null;
  /** @type {Events["hint"] | null} */
  hint = null;
  /** @type {number[] | null} While it is paused, the seats that have yet to resume. */
  awaited = null;
  /** @type {Map<string, number[]>} The open offers, each with the seats that have agreed. */
  offers = new Map();
  /** @type {Map<number, { graceEnd: number | null, noShow: boolean }>} By seat. */
  away = new Map();
  /** @type {Set<number>} */
  standIns = new Set();
  isSaving = true;
  /** @type {StoryLine[]} */
  story = [];
  #toldBeforeArrival = 0;

  /**
   * @param {Events["start"]} start
   * @param {Omit<Events["chat"], "event">[]} chat What was said before a reload.
   */
  constructor(start, chat) {
    this.start = start;
    this.chat = chat;
  }

  /** Whether the reader has a seat from which they can still win. */
  get isActive() {
    const { seat } = this.start;
    return seat !== null && !this.over && !this.standIns.has(seat);
  }

  get isAsked() {
    return this.isActive && this.state?.ask != null;
  }

  /** Whether leaving keeps the seat, or costs nothing. A pause lasts until the reader resumes. */
  get isFreeToLeave() {
    const { days, seat, tournament } = this.start;
    const isPaused = !tournament && this.awaited?.some((other) => other === seat);
    return !this.isActive || Boolean(days || isPaused);
  }

  get isAgainstBots() {
    return this.start.bots.length === this.start.players.length - 1;
  }

  /** Certain only this early. The server has the last word. */
  get mayAbort() {
    if (this.start.tournament) return false;
    const isEarly = (this.state?.ply ?? 0) < this.start.players.length;
    return this.isActive && (isEarly || [...this.away.values()].some(({ noShow }) => noShow));
  }

  /** @returns {string} The sentences of the latest move. */
  get lastMove() {
    return this.story.filter(({ ply }) => ply).pop()?.text ?? "";
  }

  /**
   * @param {number} seat
   * @returns {number | null}
   */
  timeLeft(seat) {
    if (!this.state?.clocks) return null;
    const elapsed = this.state.ticking.includes(seat) ? performance.now() - this.stateTime : 0;
    return Math.max(0, this.state.clocks[seat] - elapsed);
  }

  /**
   * @param {ServerEvent} event
   * @returns {string} What it adds to the story.
   */
  apply(event) {
    switch (event.event) {
      case "start":
        // What still holds is sent again.
        [this.start, this.over, this.awaited, this.isSaving] = [event, null, null, true];
        [this.offers, this.away, this.standIns].forEach((pending) => pending.clear());
        this.#toldBeforeArrival = this.story.length || 1;
        if (this.story.length) return "";
        // The story tells the missed moves one by one.
        return this.#tell(event.text.split("\nMeanwhile")[0]);
      case "state":
        return this.#applyState(event);
      case "over":
        this.#stopClocks();
        [this.over, this.awaited] = [event, null];
        return this.#tell(event.winners ? `Game over: ${event.text}` : event.text);
      case "rated": {
        if (event.id !== this.start.id) return "";
        this.newRatings = event.players;
        const each = event.players.map((player) => `${player.name} ${ratingChange(player)}`);
        return this.#tell(`New ratings: ${list(each)}.`);
      }
      case "offer":
      case "pause_offer": {
        const kind = event.event === "offer" ? event.kind : "pause";
        if (event.open) this.offers.set(kind, [...(this.offers.get(kind) ?? []), event.seat]);
        else this.offers.delete(kind);
        break;
      }
      case "paused":
        this.awaited = event.paused ? event.waiting_for : null;
        this.away.forEach((absence) => (absence.graceEnd = null));
        return this.#tell(event.paused ? "The game is paused." : event.text);
      case "presence":
        this.#applyPresence(event);
        break;
      case "stand_in":
        this.standIns.add(event.seat);
        this.away.delete(event.seat);
        break;
      case "reclaimed":
        this.standIns.delete(event.seat);
        break;
      case "renamed":
        this.start.players[event.seat] = event.name;
        break;
      case "named":
        if (this.start.seat !== null && !this.over)
          this.start.players[this.start.seat] = event.name;
        return "";
      case "storage":
        this.isSaving = event.working;
        if (!event.working) this.#stopClocks();
        break;
      case "hinted":
        break;
      case "hint":
        this.hint = event;
        return this.#tell(`Hint: play ${event.move}. ${event.reason}`);
      case "chat":
        this.chat = [...this.chat, event].slice(-MAX_CHAT);
        return "";
      default:
        return "";
    }
    return this.#tell(event.text);
  }

  /**
   * Fills in the moves that were made before the reader came, or while they were away.
   * @param {Events["replay"]} replay
   */
  restoreStory({ story, steps, ply }) {
    const missed = story.filter(
      (told) => !this.story.some(({ ply, text }) => ply === told.ply && text === told.text),
    );
    // They go before what has been told since the reader came, such as the result.
    this.story.splice(this.#toldBeforeArrival, 0, ...missed);
    if (ply === this.state?.ply) this.lastSteps = steps;
  }

  /**
   * @param {Events["state"]} state
   * @returns {string}
   */
  #applyState(state) {
    // A secret choice changes nothing that can be seen.
    const isSecret = state.cause === "move" && state.layout.kind === "cards" && !state.steps.length;
    if (!isSecret && (state.cause !== "look" || state.ply !== this.state?.ply))
      this.lastSteps = state.steps;
    this.story = this.story.filter(({ ply = 0 }) => ply <= state.ply);
    if (state.ask !== this.state?.ask) this.hint = null;
    [this.state, this.stateTime] = [state, performance.now()];
    return isSecret ? "" : this.#tell(state.text, state.cause === "move" ? state.ply : undefined);
  }

  /** @param {Events["presence"]} presence */
  #applyPresence({ seat, present, grace_ms: grace, no_show: noShow = false }) {
    if (present) this.away.delete(seat);
    else
      this.away.set(seat, { graceEnd: grace === null ? null : performance.now() + grace, noShow });
    if (this.awaited && present) this.awaited = this.awaited.filter((other) => other !== seat);
    else if (this.awaited && !this.start.days) this.awaited = [...new Set([...this.awaited, seat])];
  }

  #stopClocks() {
    if (!this.state?.clocks) return;
    const clocks = this.state.clocks.map((_, seat) => this.timeLeft(seat) ?? 0);
    this.state = { ...this.state, clocks, ticking: [] };
  }

  /**
   * @param {string} text
   * @param {number} [ply]
   * @returns {string}
   */
  #tell(text, ply) {
    if (!text || (!ply && text === this.story.at(-1)?.text)) return "";
    this.story = [...this.story, { text, ply }].slice(-MAX_STORY);
    return text;
  }
}

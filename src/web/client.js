// Where this tab stands with the server, and how it gets back there after a reload or a drop.

import { Connection, isRefusal } from "./connection.js";
import { Game } from "./game.js";
import { claimSeat, forgetSeats, holdsSeat, preferences, saveSeat, tab } from "./storage.js";
import { termsCommand } from "./words.js";

/** @import { Events, GameInfo, OwnGame, ServerEvent } from "./protocol.d.ts" */
/** @typedef {{ event?: ServerEvent, told?: string }} Change `told` is what it added to the story. */

/** A hidden page on a phone cannot call its user back. */
const PHONE = matchMedia("(pointer: coarse)");
const MAX_LOBBY_CHAT = 100;
const TOKENS_PER_QUERY = 20;

export class Client {
  /** @type {Events["hello"] | null} */
  hello = null;
  name = "";
  /** @type {GameInfo[]} */
  games = [];
  /** False until the first connection has found its way back. */
  isReady = false;
  /** @type {Events["waiting" | "hosted" | "seating" | "challenge"] | null} */
  waiting = null;
  /** @type {Game | null} */
  game = null;
  /** The game whose seat another window has taken. */
  movedGame = "";
  /** @type {Map<string, Events["challenge"]>} Those from others, by name. */
  challenges = new Map();
  /** @type {Events["lobby_chat"][]} */
  lobbyChat = [];
  /** @type {Omit<Events["settings"], "event">} */
  mutes = tab.get().mutes;
  /** How many commands that lead to a table are unanswered. */
  #entering = 0;

  /** @param {(change: Change) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.connection = new Connection(
      (event) => this.#receive(event),
      () => {
        this.challenges.clear();
        onChange({});
      },
    );
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && PHONE.matches) this.#stepAway();
    });
  }

  get isOnline() {
    return this.connection.status === "open";
  }

  /**
   * Asks for a game or a table. A game against the computer is put away first.
   * @param {string} command
   */
  async enter(command) {
    const { connection, game } = this;
    this.#entering++;
    try {
      this.claimName();
      if (game?.isActive && game.isAgainstBots && !game.awaited) {
        await connection.run(game.state?.ply ? "pause" : "abort").catch(() => {});
      }
      await connection.run(command);
    } finally {
      this.#entering--;
    }
  }

  /** Leaves a queue or a table, unless that could cost a game. */
  async leave() {
    if (this.#entering || (this.game && !this.game.isFreeToLeave)) return;
    // If a game has begun this instant, `leave` alone would resign it.
    const mayStart = this.waiting ? !("token" in this.waiting) : this.game?.offers.has("rematch");
    if (mayStart) this.connection.run("abort").catch(() => {});
    const left = this.connection.run("leave");
    this.#clearPlace();
    await left.catch(() => {});
  }

  /** @param {string} name */
  async rename(name) {
    await this.connection.run(`name ${name}`);
    preferences.set({ name: this.name });
  }

  /** Another tab, or this one's dead connection, may hold the name for now. */
  claimName() {
    const { name } = preferences.get();
    if (name && name !== this.name && !this.game?.isActive)
      this.connection.run(`name ${name}`).catch(() => {});
  }

  /**
   * Where this browser's games stand.
   * @param {string[]} tokens
   * @returns {Promise<OwnGame[]>}
   */
  async ownGames(tokens) {
    const rows = [];
    for (let first = 0; first < tokens.length; first += TOKENS_PER_QUERY) {
      const mine = await this.connection.query(
        "mine",
        tokens.slice(first, first + TOKENS_PER_QUERY).join(" "),
      );
      forgetSeats(mine.gone);
      rows.push(...mine.games, ...mine.finished);
    }
    rows.forEach(({ token, id, status }) =>
      saveSeat({ token, id, ...(status === "over" && { over: true }) }),
    );
    return rows;
  }

  /** @param {ServerEvent} event */
  #receive(event) {
    switch (event.event) {
      case "hello":
        // The page has changed with the server.
        if (this.hello && this.hello.build !== event.build) return location.reload();
        [this.hello, this.name] = [event, event.name];
        this.#rejoin();
        break;
      case "named":
        if (this.waiting && "players" in this.waiting) {
          this.waiting.players = this.waiting.players.map((name) =>
            name === this.name ? event.name : name,
          );
        }
        this.name = event.name;
        break;
      case "settings":
        this.mutes = event;
        tab.set({ mutes: event });
        break;
      case "lobby_chat":
        this.lobbyChat = [...this.lobbyChat, event].slice(-MAX_LOBBY_CHAT);
        break;
      case "waiting":
        this.#wait(event, termsCommand("play", event));
        break;
      case "hosted":
      case "seating":
        if (event.token) claimSeat({ token: event.token, code: event.code });
        this.#wait(event, event.token ? `resume ${event.token}` : `join ${event.code}`);
        break;
      case "challenge":
        if (event.incoming && event.open) this.challenges.set(event.from, event);
        else if (event.incoming) this.challenges.delete(event.from);
        else if (event.open) this.#wait(event, "");
        else if (this.waiting?.event === "challenge" && event.status !== "accepted")
          this.#clearPlace();
        break;
      case "start":
        this.#sit(event);
        break;
      case "left":
      case "closed":
      case "kept":
        this.#clearPlace();
        break;
      case "bye":
        if (event.reason !== "replaced") break;
        this.movedGame = this.game?.start.id ?? "";
        this.#clearPlace();
    }
    const told = this.game?.apply(event);
    if (this.game) this.#remember(this.game, event);
    this.onChange({ event, told });
  }

  async #rejoin() {
    const { connection, mutes } = this;
    const { name } = preferences.get();
    const muted = [
      ...(mutes.mute ? ["on"] : []),
      ...(mutes.mute_spectators ? ["spectators"] : []),
      ...(mutes.muted ?? []),
    ];
    const settings = [...(name ? [`name ${name}`] : []), ...muted.map((whom) => `mute ${whom}`)];
    settings.forEach((command) => connection.run(command).catch(() => {}));
    const games = connection.query("games").then(({ games }) => (this.games = games));
    const [listed] = await Promise.allSettled([games, this.#returnToPlace()]);
    this.isReady ||= listed.status === "fulfilled";
    this.onChange({});
  }

  async #returnToPlace() {
    const { rejoin, id } = tab.get();
    const [verb, token] = rejoin.split(" ");
    if (verb === "resume" && !holdsSeat(token)) this.movedGame = id;
    else if (rejoin) {
      const refusal = await this.connection.run(rejoin).then(
        () => null,
        (error) => error,
      );
      if (!refusal || isRefusal(refusal, "offline")) return;
    }
    this.#clearPlace();
  }

  /**
   * @param {NonNullable<Client["waiting"]>} waiting
   * @param {string} rejoin
   */
  #wait(waiting, rejoin) {
    [this.waiting, this.game] = [waiting, null];
    tab.set({ rejoin, id: "", chat: [] });
  }

  /** @param {Events["start"]} start */
  #sit(start) {
    const { id, token } = start;
    const saved = tab.get();
    if (this.game?.start.id !== id) this.game = new Game(start, saved.id === id ? saved.chat : []);
    [this.waiting, this.movedGame] = [null, ""];
    if (token) claimSeat({ token, id });
    tab.set({ rejoin: token ? `resume ${token}` : `watch ${id}`, id, chat: this.game.chat });
    const { game } = this;
    this.connection.query("replay", token ?? id).then(
      (replay) => {
        game.restoreStory(replay);
        this.onChange({});
      },
      () => {},
    );
  }

  /**
   * @param {Game} game
   * @param {ServerEvent} event
   */
  #remember({ start: { seat, token }, awaited, chat }, event) {
    if (event.event === "chat") tab.set({ chat });
    if (!token || seat === null) return;
    const hasForfeited =
      event.event === "stand_in" && event.seat === seat && event.reason !== "abandoned";
    if (event.event === "over" || hasForfeited) saveSeat({ token, over: true });
    // To resume is to say "ready", so in a pause only the player may do it.
    if (["paused", "presence", "over"].includes(event.event)) {
      tab.set({ rejoin: awaited?.includes(seat) ? "" : `resume ${token}` });
    }
  }

  /** Keeps a game from starting that could be lost by not being played. */
  #stepAway() {
    const { waiting, game } = this;
    const terms = waiting ?? (game?.offers.has("rematch") ? game.start : null);
    const waitsForPlayers = terms?.days || (terms?.keep && !terms.clock);
    if (terms && !waitsForPlayers && !(waiting && "code" in waiting && !waiting.token))
      this.connection.suspend();
  }

  #clearPlace() {
    this.waiting = this.game = null;
    tab.set({ rejoin: "" });
  }
}

// Where this tab stands with the server, and how it gets back there after a reload or a drop.

import { Account } from "./account.js";
import { Connection, isRefusal, offline } from "./connection.js";
import { Game } from "./game.js";
import { claimSeat, forgetTokens, holdsSeat, preferences, saveSeat, tab } from "./storage.js";
import { Places } from "./tournament/places.js";
import { termsCommand } from "./words.js";

/** @import { Events, GameInfo, OwnGame, ServerEvent } from "./protocol.d.ts" */
/**
 * @typedef {object} Change
 * @property {ServerEvent} [event]
 * @property {string} [verb] The command that was under way when it came.
 * @property {string} [told] What it added to the story.
 * @property {boolean} [isBack] A new connection has found its way back.
 */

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
  /** From a ban until a connection is let in again. */
  isBarred = false;
  isOperator = false;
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
  /** Whether this connection has been given a seat. */
  #isSeated = false;
  /** @type {{ send: () => Promise<unknown>, cancel: () => void } | null} The next connection's first command. */
  #opening = null;

  /**
   * @param {(change: Change) => void} onChange
   * @param {boolean} isOnlooker It takes no name, seat or place. Even a login could take those.
   */
  constructor(onChange, isOnlooker) {
    this.onChange = onChange;
    this.isOnlooker = isOnlooker;
    this.connection = new Connection(
      (event, verb) => this.#receive(event, verb),
      () => this.#close(),
    );
    this.places = new Places(this.connection);
    this.account = new Account(this.connection, () => {
      this.#clearPlace();
      tab.set({ id: "", chat: [] });
    });
    addEventListener("storage", () => this.isOnline && !isOnlooker && this.account.followTabs());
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

  /**
   * Sends a command that proves who one is. A banned address may send nothing before it.
   * @param {string} command
   * @returns {Promise<ServerEvent[]>}
   */
  identify(command) {
    const { connection } = this;
    if (this.isOnline && !this.isBarred) return connection.run(command);
    return new Promise((resolve, reject) => {
      connection.restart();
      this.#opening = {
        send: () => connection.run(command).then(resolve, reject),
        cancel: () => reject(offline()),
      };
    });
  }

  /** @param {string} name */
  async rename(name) {
    await this.connection.run(`name ${name}`);
    preferences.set({ name: this.name });
  }

  /** Another tab, or this one's dead connection, may hold the name for now. */
  claimName() {
    const { name } = preferences.get();
    if (name && name !== this.name && !this.game?.isActive && this.account.isGuest)
      this.connection.run(`name ${name}`).catch(() => {});
  }

  /**
   * Where the games and tournaments of these tokens stand, and those of the account if asked.
   * @param {string[]} tokens
   * @param {boolean} [withAccount]
   */
  async mine(tokens, withAccount = false) {
    const { connection } = this;
    const answers = withAccount && this.account.name ? [await connection.query("mine")] : [];
    // Unlike the account's games, this connection's latest one may have been seen to end.
    answers.forEach((answer) => (answer.finished = []));
    const known = answers.flatMap(({ games, tournaments = [] }) => [...games, ...tournaments]);
    const rest = tokens.filter((token) => !known.some((row) => row.token === token));
    while (rest.length)
      answers.push(await connection.query("mine", rest.splice(0, TOKENS_PER_QUERY).join(" ")));
    /** @type {OwnGame[]} */
    const games = answers.flatMap(({ games, finished }) => [...games, ...finished]);
    const tournaments = answers.flatMap(({ tournaments = [] }) => tournaments);
    const ended = tournaments.flatMap(({ status, token = "" }) =>
      status === "finished" ? token : [],
    );
    forgetTokens([...answers.flatMap(({ gone }) => gone), ...ended]);
    games.forEach(({ token, id, status }) =>
      saveSeat({ token, id, ...(status === "over" && { over: true }) }),
    );
    return { games, tournaments, challenges: answers[0]?.challenges ?? [] };
  }

  /**
   * @param {ServerEvent} event
   * @param {string} [verb]
   */
  #receive(event, verb) {
    this.account.receive(event);
    switch (event.event) {
      case "hello":
        // The page has changed with the server.
        if (this.hello && this.hello.build !== event.build) return location.reload();
        [this.hello, this.name] = [event, this.account.name || event.name];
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
        // One that waited for a login is listed with the account's games.
        if (event.incoming && event.kept) break;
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
      case "lesson":
        this.#clearPlace();
        break;
      case "operator":
        this.isOperator = true;
        break;
      case "tournament":
        this.places.receive(event, verb);
        // Resuming its finished game would take the place back.
        if (event.cause === "replaced" && this.game?.start.tournament === event.code) this.leave();
        break;
      case "bye":
        this.isBarred ||= event.reason === "banned";
        if (event.reason !== "replaced") break;
        this.places.giveUp(this.game?.start.tournament ?? "");
        // Another device cannot note its claim in this browser.
        tab.set({ claim: 0 });
        this.movedGame = this.game?.start.id ?? "";
        this.#clearPlace();
    }
    const told = this.game?.apply(event);
    if (this.game) this.#remember(this.game, event);
    this.onChange({ event, verb, told });
  }

  #close() {
    this.#opening?.cancel();
    [this.#opening, this.#isSeated, this.isOperator] = [null, false, false];
    this.challenges.clear();
    this.places.held.clear();
    this.onChange({});
  }

  async #rejoin() {
    const { connection, account, isOnlooker } = this;
    const opening = this.#opening;
    this.#opening = null;
    const entered = opening ? opening.send() : isOnlooker || account.logInByKey();
    try {
      // The answer comes after any game that the login has led to.
      [this.games] = await Promise.all([
        connection.query("games").then(({ games }) => games),
        entered,
      ]);
      this.isBarred = false;
      if (!isOnlooker) {
        this.#restoreSettings();
        if (!this.#isSeated) await this.#returnToPlace();
        await this.places.returnToAll();
      }
      this.isReady = true;
    } catch {
      // The next connection tries again.
    }
    this.onChange({ isBack: true });
  }

  #restoreSettings() {
    const { connection, mutes } = this;
    const name = this.account.isGuest && preferences.get().name;
    const muted = [
      ...(mutes.mute ? ["on"] : []),
      ...(mutes.mute_spectators ? ["spectators"] : []),
      ...(mutes.muted ?? []),
    ];
    const settings = [...(name ? [`name ${name}`] : []), ...muted.map((whom) => `mute ${whom}`)];
    settings.forEach((command) => connection.run(command).catch(() => {}));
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
      if (!refusal || isRefusal(refusal, "offline") || this.#isSeated) return;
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
    [this.waiting, this.movedGame, this.#isSeated] = [null, "", true];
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
    const waitsForPlayers = terms?.days || (terms?.keep && !terms.clock && !terms.rated);
    if (terms && !waitsForPlayers && !(waiting && "code" in waiting && !waiting.token))
      this.connection.suspend();
  }

  #clearPlace() {
    this.waiting = this.game = null;
    tab.set({ rejoin: "" });
  }
}

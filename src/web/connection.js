// The WebSocket: tagged commands, a watch on the link, and connecting again.

/** @import { Events, ServerEvent } from "./protocol.d.ts" */
/**
 * @typedef {object} Pending
 * @property {string} verb
 * @property {ServerEvent[]} events All that came while it was being carried out.
 * @property {(events: ServerEvent[]) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */
/** @typedef {"connecting" | "open" | "lost" | "idle" | "kicked" | "banned"} Status */

/** After a `bye` for one of these, only `connect` goes on. */
const DISMISSALS = /** @type {const} */ (["idle", "kicked", "banned"]);
const PING_INTERVAL = 5000;
const PING_TIMEOUT = 5000;
/** A socket that has slept is likely to be dead. */
const WAKE_TIMEOUT = 2500;
const CONNECT_TIMEOUT = 10_000;
const MAX_RETRY_DELAY = 8000;

class Refusal extends Error {
  /**
   * @param {string} code One of the protocol's, or `offline`.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const offline = () =>
  new Refusal("offline", "There is no connection just now. Try again in a moment.");

export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** The server's reason for refusing the connection, if it gave one. */
  complaint = "";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Pending>} In the order of sending, which is that of the answers. */
  #pending = new Map();
  #tags = 0;
  #failures = 0;
  #deadline = 0;
  #retry = 0;

  /**
   * @param {(event: ServerEvent, verb?: string) => void} onEvent `verb` is the command under way.
   * @param {() => void} onClose
   */
  constructor(onEvent, onClose) {
    this.onEvent = onEvent;
    this.onClose = onClose;
    // A hidden tab sends nothing, so that the server's idle limit applies to it.
    setInterval(() => document.hidden || this.#probe(PING_TIMEOUT), PING_INTERVAL);
    const wake = () => {
      if (document.hidden) return;
      if (this.status === "lost" && !this.#socket) this.connect();
      else this.#probe(WAKE_TIMEOUT);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", wake);
  }

  connect() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#close("lost");
    this.#socket = socket;
    this.#deadline = setTimeout(() => this.#close("lost"), CONNECT_TIMEOUT);
  }

  /** Hangs up until the page is next visible. */
  suspend() {
    this.#close("lost");
    clearTimeout(this.#retry);
  }

  /** Makes the server forget all that it knows of this connection. */
  restart() {
    this.#close("connecting");
    this.connect();
  }

  /**
   * Settles after all the events that the command caused.
   * @param {string} line
   * @returns {Promise<ServerEvent[]>}
   */
  run(line) {
    return new Promise((resolve, reject) => {
      if (this.status !== "open") return reject(offline());
      const tag = String(++this.#tags);
      this.#pending.set(tag, { verb: line.split(" ")[0], events: [], resolve, reject });
      this.#socket?.send(`#${tag} ${line.replace(/[\r\n]/g, " ")}`);
    });
  }

  /**
   * Sends a record, all at once, so that no other command falls among its lines.
   * @param {string} words
   * @param {string[]} lines
   * @returns {Promise<Events["pasted"]>}
   */
  async paste(words, lines) {
    const begun = this.run(`paste ${words}`);
    if (this.status === "open") lines.forEach((line) => this.#socket?.send(line));
    const [, [read]] = await Promise.all([begun, this.collect(".", "pasted")]);
    return read;
  }

  /**
   * For a command whose answer is an event of the same name.
   * @template {keyof Events} Verb
   * @param {Verb} verb
   * @param {string} [rest]
   * @returns {Promise<Events[Verb]>}
   */
  async query(verb, rest = "") {
    const answers = await this.collect(`${verb} ${rest}`, verb);
    return answers[answers.length - 1];
  }

  /**
   * @template {keyof Events} Name
   * @param {string} line
   * @param {Name} name
   * @returns {Promise<Events[Name][]>} The command's events of that name: at least one.
   */
  async collect(line, name) {
    const answers = (await this.run(line)).filter(({ event }) => event === name);
    // The server leaves events out for a reader that has fallen behind.
    if (!answers.length) throw offline();
    return /** @type {Events[Name][]} */ (answers);
  }

  /** @param {ServerEvent} event */
  #receive(event) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    const [oldest] = this.#pending.values();
    oldest?.events.push(event);
    if ((event.event === "ok" || event.event === "error") && event.tag) {
      const pending = this.#pending.get(event.tag);
      this.#pending.delete(event.tag);
      if (event.event === "ok") pending?.resolve(pending.events);
      else pending?.reject(new Refusal(event.code, event.message));
      return;
    }
    if (event.event === "error" && this.status !== "open") this.complaint = event.message;
    if (event.event === "hello") [this.status, this.#failures, this.complaint] = ["open", 0, ""];
    this.onEvent(event, oldest?.verb);
    if (event.event === "bye")
      this.#close(DISMISSALS.find((reason) => reason === event.reason) ?? "lost");
  }

  /** @param {number} timeout */
  #probe(timeout) {
    if (this.status !== "open" || this.#deadline) return;
    this.#socket?.send("ping");
    this.#deadline = setTimeout(() => this.#close("lost"), timeout);
  }

  /** @param {Status} status */
  #close(status) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = this.#socket = null;
    socket.close();
    clearTimeout(this.#deadline);
    [this.status, this.#deadline] = [status, 0];
    this.#pending.forEach(({ reject }) => reject(offline()));
    this.#pending.clear();
    // The jitter keeps a whole room from coming back at the same instant.
    const delay =
      Math.min(250 * 2 ** this.#failures++, MAX_RETRY_DELAY) * (0.5 + Math.random() / 2);
    if (status === "lost") this.#retry = setTimeout(() => this.connect(), delay);
    this.onClose();
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 * @returns {boolean}
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}

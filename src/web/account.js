// Who this browser is logged in as. It keeps a key, which its tabs share, and never a password.

import { isRefusal } from "./connection.js";
import { toast } from "./notices.js";
import { forgetOtherAccounts, login, preferences, tab } from "./storage.js";

/** @import { Connection } from "./connection.js" */
/** @import { ServerEvent } from "./protocol.d.ts" */

const RETRY_DELAY = 5000;
/** The time for another tab, which has changed the password, to store the new key. */
const NEW_KEY_WAIT = 1000;

export class Account {
  /** Empty for a guest. It outlasts a lost connection. */
  name = "";
  isEphemeral = false;
  /** Whether the latest login is news to this tab, and not just its way back. */
  isFresh = false;
  /** The one that was last sent or received. */
  #key = "";
  #retry = 0;

  /**
   * @param {Connection} connection
   * @param {() => void} onLeave Called when what the tab was doing is no longer its user's.
   */
  constructor(connection, onLeave) {
    this.connection = connection;
    this.onLeave = onLeave;
  }

  /** False while a login by key is under way, too. */
  get isGuest() {
    return !this.name && !login.get().key;
  }

  /** Sends its command at once, and never fails. */
  async logInByKey() {
    const key = (this.#key = login.get().key);
    clearTimeout(this.#retry);
    if (!key) return this.#become("");
    try {
      await this.connection.run(`login ${key}`);
    } catch (error) {
      if (isRefusal(error, "offline")) return;
      this.name = "";
      if (isRefusal(error, "login_failed") || isRefusal(error, "banned")) {
        this.#forget(key);
        toast("Your login has ended. Log in again to use your account.");
      } else this.#retry = setTimeout(() => this.logInByKey(), RETRY_DELAY);
    }
  }

  /** Takes up another tab's login. The server itself tells of a logout. */
  followTabs() {
    const { key } = login.get();
    if (key && key !== this.#key) this.logInByKey();
  }

  /** @param {ServerEvent} event */
  receive(event) {
    if (event.event === "logged_out") this.#logOut(event.reason);
    if (event.event !== "logged_in") return;
    const { name, key, cause, ephemeral = false } = event;
    [this.#key, this.isEphemeral, this.isFresh] = [key, ephemeral, tab.get().account !== name];
    if (cause !== "key") login.set({ key });
    // No guest can have that name now.
    if (preferences.get().name.toLowerCase() === name.toLowerCase()) preferences.set({ name: "" });
    this.#become(name);
  }

  /** @param {string} reason */
  async #logOut(reason) {
    const { connection } = this;
    const key = this.#key;
    this.name = "";
    if (reason === "password") await new Promise((resolve) => setTimeout(resolve, NEW_KEY_WAIT));
    // The commands that are under way get their answers first.
    await connection.run("ping").catch(() => {});
    if (this.#key !== key) return;
    this.#forget(key);
    // The old connection still has the account's seat, and its places in tournaments.
    if (connection.status === "open" && reason !== "banned") connection.restart();
  }

  /** @param {string} key */
  #forget(key) {
    if (login.get().key === key) login.set({ key: "" });
    this.#become("");
  }

  /** @param {string} name */
  #become(name) {
    const before = tab.get().account;
    this.name = name;
    tab.set({ account: name });
    forgetOtherAccounts(name);
    if (before && before !== name) this.onLeave();
  }
}

// This browser's places in tournaments. One connection at a time gets a place's news and games.

import { isRefusal } from "../connection.js";
import { forgetTokens, places, savePlace, tab } from "../storage.js";

/** @import { Connection } from "../connection.js" */
/** @import { Events } from "../protocol.d.ts" */
/** @import { Place } from "../storage.js" */

export class Places {
  /** @type {Map<string, Events["tournament"]>} The latest news of those that this connection has. */
  held = new Map();

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    // The next tab may have a guest's place. A login finds out by itself whether one is free.
    addEventListener("pagehide", () => {
      for (const place of places().filter((place) => !place.account && isClaimedHere(place)))
        savePlace({ ...place, claim: 0 });
    });
  }

  /** Whether this tab is sure to get such a game. */
  get isDue() {
    return [...this.held.values()].some((news) => news.you?.playing && !isSlow(news));
  }

  /**
   * @param {Events["tournament"]} news
   * @param {string} [verb]
   */
  receive(news, verb) {
    const { code, cause, status, you, token } = news;
    if (cause === "replaced") return this.giveUp(code);
    if (status === "finished" || (["left", "removed"].includes(cause) && !you))
      return this.#forget(code);
    if (!you || !token || isPolled(news, verb)) return;
    const isNew = !this.held.has(code);
    this.held.set(code, news);
    // Later news must not take the claim from a tab that is just taking the place.
    const claim = (isNew ? null : placeIn(code)?.claim) ?? Math.random();
    if (isNew) tab.set({ places: { ...tab.get().places, [code]: claim } });
    const account = you.guest ? "" : you.name;
    savePlace({
      code,
      token,
      claim,
      account,
      name: you.name,
      isMaker: you.maker,
      isSlow: isSlow(news),
    });
  }

  /** @param {string} code That of a place which another window or device has taken. */
  giveUp(code) {
    this.held.delete(code);
    tab.set({ places: { ...tab.get().places, [code]: undefined } });
  }

  /** A slow tournament is left alone, since its game would open at every visit. */
  async returnToAll() {
    const own = places().filter(
      (place) =>
        !place.isSlow && !this.held.has(place.code) && (!place.claim || isClaimedHere(place)),
    );
    for (const { code, token } of own) {
      await this.connection.run(`resume ${token}`).catch((error) => {
        if (isRefusal(error, "not_found") || isRefusal(error, "not_playing")) this.#forget(code);
      });
    }
  }

  /** @param {string} code */
  #forget(code) {
    this.giveUp(code);
    forgetTokens([placeIn(code)?.token ?? ""]);
  }
}

/**
 * @param {string} code
 * @returns {Place | undefined}
 */
export function placeIn(code) {
  return places().find((place) => place.code === code);
}

/**
 * @param {Events["tournament"]} news
 * @param {string} [verb]
 * @returns {boolean} Whether it only answers `tournament show`. A `resume` has the same cause.
 */
export function isPolled({ cause }, verb) {
  return cause === "look" && verb === "tournament";
}

/**
 * @param {{ clock: string }} tournament
 * @returns {boolean}
 */
export function isSlow({ clock }) {
  return clock.endsWith("d");
}

/**
 * @param {Place} place
 * @returns {boolean}
 */
function isClaimedHere({ code, claim }) {
  return tab.get().places[code] === claim;
}

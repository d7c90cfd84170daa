// The club's screens, the lessons and the form for a record are fetched when they are first wanted, which keeps a first visit small.

import { button, h } from "../dom.js";

/** @import { ScreenMaker } from "../main.js" */

/** No address leads to it. */
export const BARRED = "-barred";

/** @type {Record<string, (() => Promise<ScreenMaker>) | undefined>} */
const SOURCES = Object.assign(Object.create(null), {
  account: async () => (await import("./account.js")).accountScreen,
  learn: async () => (await import("./courses.js")).learnScreen,
  open: async () => (await import("./open.js")).openScreen,
  login: async () => (await import("./login.js")).loginScreen,
  register: async () => (await import("./login.js")).registerScreen,
  ratings: async () => (await import("./ladder.js")).ladderScreen,
  profile: async () => (await import("./profile.js")).profileScreen,
  tournaments: async () => (await import("./tournaments.js")).tournamentsScreen,
  organise: async () => (await import("./new-tournament.js")).newTournamentScreen,
  tournament: async () => (await import("./tournament.js")).tournamentScreen,
  projector: async () => (await import("./projector.js")).projectorScreen,
  operator: async () => (await import("./operator.js")).operatorScreen,
  [BARRED]: async () => (await import("./barred.js")).barredScreen,
});

/** @type {Map<string, ScreenMaker>} */
const makers = new Map();

/**
 * @param {string} page
 * @returns {ScreenMaker | undefined} Its screen, or until that has come one that fetches it.
 */
export function fetchedScreen(page) {
  const source = SOURCES[page];
  if (source && !makers.has(page)) makers.set(page, fetchingScreen(page, source));
  return makers.get(page);
}

/**
 * @param {string} page
 * @param {() => Promise<ScreenMaker>} source
 * @returns {ScreenMaker}
 */
function fetchingScreen(page, source) {
  return (client) => {
    const node = h("div", "page", h("h1", "unseen", "Loading"));
    const load = async () => {
      // A browser remembers a failed import until a reload, so this waits for the server.
      if (client.connection.status === "lost") return;
      const make = await source().catch(() => null);
      if (make) {
        makers.set(page, make);
        return client.onChange({});
      }
      const reload = button("Try again", () => location.reload(), "primary");
      node.className = "card narrow stack";
      node.replaceChildren(
        h("h1", "", "This screen could not be fetched"),
        h("div", "buttons", reload),
      );
    };
    return { title: "", node, load };
  };
}

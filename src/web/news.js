// Tells the club's news on any screen: of the account, of its tournaments, and from the operator.

import { button, byId, h } from "./dom.js";
import { people, person } from "./names.js";
import { announce, toast } from "./notices.js";
import { currentRoute } from "./routes.js";
import { playTurn } from "./sound.js";
import { isPolled } from "./tournament/places.js";
import { pairingText } from "./tournament/words.js";
import { count, title } from "./words.js";

/** @import { Change, Client } from "./client.js" */
/** @import { Events } from "./protocol.d.ts" */

const MAX_ANNOUNCEMENTS = 3;
/** Nobody is at a projector to close one. */
const PROJECTED_TIME = 60_000;

/** @type {Record<string, string | undefined>} */
const LOGOUTS = {
  password: "The password was changed elsewhere, so you are logged out.",
  reset: "The operator has reset your password, so you are logged out.",
  banned: "The operator has banned your account.",
  deleted: "Your account is deleted.",
};
/** @type {Record<string, string | undefined>} */
const TOURNAMENT_NEWS = {
  removed: "You have been removed from the tournament.",
  no_show: "You missed a game, so you are out of the tournament. Its page lets you enter again.",
  replaced: "Your place in the tournament has moved to another window or device.",
  finished: "The tournament is over.",
};

/** Every return to a round repeats its pairing. */
let lastPairing = "";

/**
 * @param {Client} client
 * @param {Change} change
 */
export function tellNews(client, { event, verb }) {
  const isGreeting = verb === "login" && client.account.isFresh;
  switch (event?.event) {
    case "logged_out":
      return toast(LOGOUTS[event.reason] ?? "You are logged out.");
    case "mine":
      if (isGreeting) tellMoves(client, event);
      return;
    case "challenge":
      if (isGreeting && event.incoming && event.kept)
        toast(person(event.from), " has challenged you. Answer in the lobby, under Your games.");
      return;
    case "tournament": {
      const news = !isPolled(event, verb) && TOURNAMENT_NEWS[event.cause];
      const isOnItsPage = currentRoute().key === event.code.toLowerCase();
      if (news) (isOnItsPage && event.cause === "finished" ? announce : toast)(news);
      return;
    }
    case "pairing":
      if (lastPairing === `${event.code} ${event.round}`) return;
      lastPairing = `${event.code} ${event.round}`;
      toast(pairingText(client.games, event));
      return playTurn();
    case "error":
      if (event.code === "already_playing")
        showNotice(
          "Your tournament game has begun",
          "Finish or resign this game to go to it.",
          "deferred",
        );
      return;
    case "start":
      return byId("announcements")
        .querySelectorAll(".deferred")
        .forEach((node) => event.tournament && node.remove());
    case "announcement": {
      const node = showNotice("From the operator", event.text);
      if (client.isOnlooker) setTimeout(() => node.remove(), PROJECTED_TIME);
    }
  }
}

/**
 * @param {Client} client
 * @param {Events["mine"]} mine
 */
function tellMoves({ games: catalogue }, { games }) {
  const due = games.filter(({ your_move: isOwnMove, status }) => isOwnMove && status === "playing");
  if (!due.length) return;
  const [{ game, players, seat }] = due;
  toast(
    `It is your move in ${title(catalogue, game)} with `,
    people(players.filter((_, other) => other !== seat)),
    due.length > 1 ? `, and in ${count(due.length - 1, "other game")}.` : ".",
  );
}

/**
 * Shows something until it is closed.
 * @param {string} heading
 * @param {string} text
 * @param {string} [kind]
 * @returns {HTMLElement}
 */
function showNotice(heading, text, kind = "") {
  const all = byId("announcements");
  /** @type {HTMLElement} */
  const node = h(
    "div",
    `notice announcement ${kind}`,
    h("p", "", h("small", "", heading), h("bdi", "", text)),
    button("OK", () => node.remove()),
  );
  all.append(node);
  if (all.childElementCount > MAX_ANNOUNCEMENTS) all.firstElementChild?.remove();
  announce(`${heading}: ${text}`);
  playTurn();
  return node;
}

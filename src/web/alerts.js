// What must reach the user on any screen: the link's state, challenges, and whose turn it is.

import { challengeNotice } from "./challenges.js";
import { button, byId, h, link, redraw } from "./dom.js";
import { announce, toast } from "./notices.js";
import { currentRoute, placeRoute } from "./routes.js";
import { playTurn } from "./sound.js";
import { title } from "./words.js";

/** @import { Change, Client } from "./client.js" */

/** @type {Record<string, string | undefined>} A ban has a screen of its own. */
const DISMISSALS = {
  idle: "You were disconnected after a long silence.",
  kicked: "The operator has disconnected you.",
};

/** @type {number | null | undefined} The decision that the user was last called to. */
let lastAsk;
/** @type {Promise<WakeLockSentinel | void> | null} */
let wakeLock = null;

/**
 * @param {Client} client
 * @param {Change} change
 * @param {boolean} isTableShown
 */
export function reactTo({ game, games }, { event, told }, isTableShown) {
  const isUrgent =
    event && ["offer", "pause_offer", "over"].includes(event.event) && !game?.isAgainstBots;
  if (told) (isUrgent && !isTableShown ? toast : announce)(told);
  if (event?.event === "state" && game?.isAsked && event.ask !== lastAsk) {
    lastAsk = event.ask;
    announce(`Your move. ${event.question ?? ""}`);
    if (event.last?.seat !== game.start.seat || event.layout.kind === "cards") playTurn();
  }
  if (event?.event === "challenge" && event.incoming && event.open && !event.kept) {
    announce(`${event.from} challenges you to ${title(games, event.game)}. Answer under Notices.`);
    playTurn();
  }
  if (
    event?.event === "challenge" &&
    !event.incoming &&
    ["declined", "lapsed"].includes(event.status)
  ) {
    toast(
      `${event.to} ${event.status === "declined" ? "declined your challenge" : "has gone, or begun another game"}.`,
    );
  }
  if (event?.event === "closed")
    toast(event.unfinished ? "The players have put that game away." : "That table has closed.");
  if (event?.event === "bye" && event.reason === "replaced" && currentRoute().page !== "game") {
    toast("Your seat has moved to another window.");
  }
}

/**
 * @param {Client} client
 * @param {string} screenTitle
 * @param {boolean} isTableShown
 */
export function drawAlerts(client, screenTitle, isTableShown) {
  const { connection, challenges, game } = client;
  const call =
    connection.status !== "open"
      ? ""
      : game?.isAsked
        ? "● Your move"
        : challenges.size
          ? "● A challenge"
          : "";
  document.title = [call, screenTitle, "Mancala"].filter(Boolean).join(" · ");
  document.body.classList.toggle("offline", client.isReady && !client.isOnline);
  const isPlaying = game?.isActive && !game.isAgainstBots && !game.awaited && !game.start.days;
  keepAwake(isPlaying || client.places.isDue || client.isOnlooker);
  const dismissal = DISMISSALS[connection.status];

  redraw(byId("link-status"), [connection.status, connection.complaint], () => [
    connection.status === "lost" &&
      h("p", "notice warning", connection.complaint || "No connection. Trying again…"),
    dismissal &&
      h(
        "p",
        "notice",
        dismissal,
        button("Reconnect", () => connection.connect(), "primary"),
      ),
  ]);
  const isAwaited = !isTableShown && game?.isAsked && (game.start.clock || !game.isAgainstBots);
  redraw(byId("call"), isAwaited, () => [
    isAwaited &&
      h(
        "p",
        "notice",
        game.start.clock ? "Your clock is running." : "It is your move.",
        link("Back to the game", placeRoute(client), "primary"),
      ),
  ]);
  redraw(byId("challenges"), [...challenges.values()], () =>
    [...challenges.values()].map((challenge) => challengeNotice(client, challenge, "notice")),
  );
}

/**
 * A phone that sleeps stops answering, and an opponent would wait. Plain http has no such lock.
 * @param {boolean} isWanted
 */
function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").then(
      (lock) => Object.assign(lock, { onrelease: () => (wakeLock = null) }),
      () => {},
    );
  } else {
    wakeLock?.then((lock) => lock && lock.release());
    wakeLock = null;
  }
}

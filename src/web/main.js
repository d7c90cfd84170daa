// Starts the page, and shows the screen that the address and the client's state call for.

import { drawAlerts, reactTo } from "./alerts.js";
import { Client } from "./client.js";
import { byId } from "./dom.js";
import { tellNews } from "./news.js";
import { closeDialog } from "./notices.js";
import { currentRoute, placeRoute, redirect, showPlace } from "./routes.js";
import { catalogueScreen } from "./screens/catalogue.js";
import { BARRED, fetchedScreen } from "./screens/fetched.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { invitationScreen } from "./screens/invitation.js";
import { replayScreen } from "./screens/replay.js";
import { returnScreen, watchScreen } from "./screens/return.js";
import { setupScreen } from "./screens/setup.js";
import { tableScreen } from "./screens/table.js";
import { waitingScreen } from "./screens/waiting.js";
import { applyTheme, drawMenu } from "./settings.js";
import { unlockSound } from "./sound.js";
import { tab } from "./storage.js";

/** @import { Change } from "./client.js" */
/** @import { Game } from "./game.js" */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} node
 * @property {string} title
 * @property {(change: Change) => void} [update]
 * @property {() => void} [load] Fetches what it shows. Called again after each new connection.
 */
/** @typedef {(client: Client, key: string, closed: AbortSignal) => Screen} ScreenMaker */

/** @type {Record<string, ScreenMaker | undefined>} */
const SCREENS = Object.assign(Object.create(null), {
  games: catalogueScreen,
  new: setupScreen,
  waiting: waitingScreen,
  join: invitationScreen,
  game: returnScreen,
  watch: watchScreen,
  replay: replayScreen,
  history: historyScreen,
});

const isProjector = () => currentRoute().page === "projector";
const client = new Client(onChange, isProjector());
const gameBeforeLoad = tab.get().id;
/**
 * @type {{ address: string, account: string, game: Game | null, make: ScreenMaker,
 *   screen: Screen, closing: AbortController } | null}
 */
let shown = null;
/** @type {Game | null} */
let knownGame = null;

/** @param {Change} change */
function onChange(change) {
  const [before, { game, waiting }] = [knownGame, client];
  knownGame = game;
  // A game has begun, or an aborted one has put its player back in the queue.
  if (client.isReady && game !== before && (game || waiting)) showPlace(client);
  // A round has begun while the page was closed.
  const isCalled =
    !shown && game?.start.tournament && game.isActive && game.start.id !== gameBeforeLoad;
  if (client.isReady && isCalled) showPlace(client);
  if (client.isReady || client.isBarred) {
    const old = shown;
    show();
    if (change.isBack && shown === old) shown?.screen.load?.();
    shown?.screen.update?.(change);
    drawMenu(client);
  }
  reactTo(client, change, Boolean(shown?.game));
  tellNews(client, change);
  drawAlerts(client, shown?.screen.title ?? "", Boolean(shown?.game));
}

function show() {
  const { page, key } = client.isBarred ? { page: BARRED, key: "" } : currentRoute();
  const [address, account] = [`${page}/${key}`, client.account.name];
  const isTable = page === "game" || page === "watch";
  const game = isTable && client.game?.start.id === key ? client.game : null;
  if (page === "waiting" && !client.waiting) return redirect(placeRoute(client));
  const make = SCREENS[page] ?? fetchedScreen(page) ?? homeScreen;
  const isSame = shown?.address === address && shown.game === game && shown.make === make;
  if (isSame && (game || shown?.account === account)) return;
  // A finished game keeps its seat during the review, for a rematch.
  const staysSeated = isTable || (page === "replay" && client.game?.over);
  if (client.game && !staysSeated && !client.isBarred && shown?.address !== address) client.leave();

  const isFirst = !shown;
  shown?.closing.abort();
  closeDialog();
  const closing = new AbortController();
  const screen = game
    ? tableScreen(client, game, closing.signal)
    : make(client, key, closing.signal);
  shown = { address, account, game, make, screen, closing };
  byId("screen").replaceChildren(screen.node);
  scrollTo(0, 0);
  screen.load?.();
  screen.update?.({});
  const heading = screen.node.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  if (!isFirst) heading?.focus({ preventScroll: true });
}

// The projector needs a connection of its own kind.
addEventListener("hashchange", () =>
  isProjector() === client.isOnlooker ? onChange({}) : location.reload(),
);
document.documentElement.classList.toggle("projecting", client.isOnlooker);
addEventListener("click", unlockSound);
applyTheme();
client.connection.connect();

// The addresses of a table, while this tab is not at it.

import { isRefusal } from "../connection.js";
import { button, h, link } from "../dom.js";
import { enter } from "../play.js";
import { placeRoute, redirect } from "../routes.js";
import { holdsSeat, tokenOf } from "../storage.js";
import { complaint, details, list, title } from "../words.js";

/**
 * A seat is taken only at a press, if another window may hold it or its game is paused.
 * @type {import("../main.js").ScreenMaker}
 */
export function returnScreen(client, id, closed) {
  const [heading, body] = [h("h1", "", "Your game"), h("div", "stack")];
  const load = async () => {
    const token = tokenOf(id);
    if (!token) return redirect(`watch/${id}`);
    const [own] = (await client.mine([token])).games;
    if (closed.aborted) return;
    if (!own || own.status === "over") return redirect(`replay/${id}`);
    const [isPaused, resume] = [own.status === "paused", () => enter(client, `resume ${token}`)];
    if (!isPaused && holdsSeat(token) && client.movedGame !== id && (await resume())) return;
    const standing = isPaused
      ? "It is paused, and goes on when everyone has resumed."
      : "Your seat is waiting.";
    heading.textContent = `${title(client.games, own.game)}: ${list(own.players)}`;
    body.replaceChildren(
      h("p", "faint", details(own)),
      h("p", "", client.movedGame === id ? "This game has moved to another window." : standing),
      h(
        "div",
        "buttons",
        button(isPaused ? "Resume" : "Play here", resume, "primary"),
        link("Look at the board", `replay/${id}`),
        link("Lobby", ""),
      ),
    );
  };
  return {
    title: "Your game",
    node: h("div", "card narrow", heading, body),
    load: () => load().catch((error) => body.replaceChildren(h("p", "", complaint(error)))),
  };
}

/**
 * Watching gives up any other place, so then it takes a press.
 * @type {import("../main.js").ScreenMaker}
 */
export function watchScreen(client, key, closed) {
  const body = h("div", "stack");
  /** @type {(text: string, ...buttons: import("../dom.js").Child[]) => void} */
  const show = (text, ...buttons) => {
    const back = link(
      placeRoute(client) ? "Back to your game" : "To the lobby",
      placeRoute(client),
      "primary",
    );
    body.replaceChildren(h("p", "", text), h("div", "buttons", back, ...buttons));
  };
  const watch = () =>
    client.enter(`watch ${key}`).catch((error) => {
      if (closed.aborted) return;
      // Nobody is at that table, but its moves may be stored.
      if (isRefusal(error, "not_found")) redirect(`replay/${key}`);
      else show(complaint(error));
    });
  const load = () => {
    const { game, waiting } = client;
    if (!game?.isActive && !waiting) return watch();
    const mayLeave = waiting || game?.isAgainstBots;
    show(
      "You have a game of your own. To watch this one too, open it in another tab.",
      mayLeave && button("Watch here instead", watch),
    );
  };
  return {
    title: "Watching",
    node: h("div", "card narrow", h("h1", "", "Watch a game"), body),
    load,
  };
}

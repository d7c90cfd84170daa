// The addresses of a table, while this tab is not at it.

import { isRefusal, tokenOf } from "../client.js";
import { button, h, link } from "../dom.js";
import { enter } from "../play.js";
import { placeRoute, redirect } from "../routes.js";
import { complaint, details, list, title } from "../words.js";

/**
 * A seat is taken only at a press: another window may hold it, or its game may be paused.
 * @type {import("../main.js").ScreenMaker}
 */
export function returnScreen(client, id, closed) {
  const [heading, body] = [h("h1", "", "Your game"), h("div", "stack")];
  const load = async () => {
    const token = tokenOf(id);
    if (!token) return redirect(`watch/${id}`);
    const [own] = await client.ownGames([token]);
    if (closed.aborted) return;
    if (!own || own.status === "over") return redirect(`replay/${id}`);
    const [text, label] =
      client.movedGame === id
        ? ["This game has moved to another window.", "Play here"]
        : own.status === "paused"
          ? ["It is paused, and goes on when everyone has resumed.", "Resume"]
          : ["Your seat is waiting.", "Play here"];
    heading.textContent = `${title(client.games, own.game)}: ${list(own.players)}`;
    const buttons = h(
      "div",
      "buttons",
      button(label, () => enter(client, `resume ${token}`), "primary"),
      link("Look at the board", `replay/${id}`),
      link("Lobby", ""),
    );
    body.replaceChildren(h("p", "faint", details(own)), h("p", "", text), buttons);
  };
  const node = h("div", "card narrow", heading, body);
  return {
    title: "Your game",
    node,
    load: () => load().catch((error) => body.replaceChildren(h("p", "", complaint(error)))),
  };
}

/** @type {import("../main.js").ScreenMaker} */
export function watchScreen(client, key, closed) {
  const body = h("div", "stack");
  const load = () =>
    client.enter(`watch ${key}`).catch((error) => {
      if (closed.aborted) return;
      // Nobody is at that table, but its moves may be stored.
      if (isRefusal(error, "not_found")) return redirect(`replay/${key}`);
      const isPlaying = isRefusal(error, "already_playing");
      const way = link(
        isPlaying ? "Back to your game" : "To the lobby",
        placeRoute(client),
        "primary",
      );
      body.replaceChildren(
        h(
          "p",
          "",
          isPlaying
            ? "You are in a game. To watch this one too, open it in another tab."
            : complaint(error),
        ),
        h("div", "buttons", way),
      );
    });
  return {
    title: "Watching",
    node: h("div", "card narrow", h("h1", "", "Watch a game"), body),
    load,
  };
}

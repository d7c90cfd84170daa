// The buttons under a table. They never move, and whatever ends a game asks first.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { confirmFirst, dialogButton, openDialog, report } from "../notices.js";
import { openRules } from "../rules.js";
import { openSettings } from "../settings.js";
import { downloadRecord, linkTo, sharePanel } from "../sharing.js";
import { findGame } from "../words.js";
import { openKeys } from "./keyboard.js";

/** @import { Client } from "../client.js" */
/** @import { Game } from "../game.js" */

/**
 * @param {Client} client
 * @param {Game} game
 * @param {() => void} focusChat
 * @returns {{ node: HTMLElement, draw: () => void }}
 */
export function actionBar(client, game, focusChat) {
  const { seat, serious, game: name } = game.start;
  /** @type {(picture: Parameters<typeof icon>[0], label: string, action: () => unknown) => HTMLButtonElement} */
  const action = (picture, label, action) => {
    // Not `disabled`, which would lose the focus.
    const node = button(
      [icon(picture), label],
      () => node.getAttribute("aria-disabled") === "true" || action(),
      "quiet",
    );
    return node;
  };
  const hint = action("hint", "Hint", () => client.connection.run("hint").catch(report));
  const undo = action("undo", "Undo", () => client.connection.run("undo").catch(report));
  const hasHelp = seat !== null && !serious;
  return {
    node: h(
      "div",
      "actions",
      hasHelp && hint,
      hasHelp && findGame(client.games, name)?.undo && undo,
      action("rules", "Rules", () => openRules(client, name)),
      action("chat", "Chat", focusChat),
      action("more", "More", () => openMenu(client, game)),
    ),
    draw() {
      hint.setAttribute("aria-disabled", String(!game.isAsked));
      undo.setAttribute(
        "aria-disabled",
        String(!game.isActive || Boolean(game.awaited) || !game.state?.ply),
      );
    },
  };
}

/**
 * @param {Client} client
 * @param {Game} game
 */
function openMenu(client, game) {
  const { id, players, bots, seat, tournament } = game.start;
  const send = (/** @type {string} */ command) => () =>
    client.connection.run(command).catch(report);
  const hasOwnOffer =
    seat !== null && [...game.offers.values()].some((agreed) => agreed.includes(seat));
  const others = players.filter((_, other) => other !== seat && !bots.includes(other));
  const mutes = others.map((name) => {
    const verb = client.mutes.muted?.includes(name) ? "Unmute" : "Mute";
    return dialogButton(`${verb} ${name}`, send(`${verb} ${name}`));
  });
  openDialog(
    "This game",
    h(
      "div",
      "menu",
      hasOwnOffer && dialogButton("Withdraw my offer", send("decline")),
      game.isActive && [
        !game.awaited &&
          !tournament &&
          dialogButton(game.isAgainstBots ? "Pause" : "Offer a pause", send("pause")),
        !bots.length && dialogButton("Offer a draw", send("draw")),
        game.mayAbort &&
          dialogButton("Call it off", () =>
            confirmFirst(
              "Call this game off?",
              "It ends with no result.",
              "Call it off",
              send("abort"),
            ),
          ),
        dialogButton(
          "Resign",
          () =>
            confirmFirst("Resign this game?", "That counts as a loss.", "Resign", send("resign")),
          "danger",
        ),
      ],
      dialogButton("Link for spectators", () =>
        openDialog("Let others watch", sharePanel(client, linkTo(client, `watch/${id}`))),
      ),
      dialogButton("Download the record", () => downloadRecord(client, id)),
      mutes,
      dialogButton("Keyboard", openKeys),
      dialogButton("Settings", () => openSettings(client)),
    ),
  );
}

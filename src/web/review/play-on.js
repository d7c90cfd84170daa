// Playing on against the computer from a position of a finished game.

import { h } from "../dom.js";
import { dialogButton, openDialog } from "../notices.js";
import { enter, LEVELS } from "../play.js";
import { setup } from "../storage.js";

/**
 * @param {import("../client.js").Client} client
 * @param {string} key
 * @param {import("../protocol.d.ts").Events["replay"]} shown
 */
export function offerToPlayOn(client, key, { ply, players, to_move: [seat] }) {
  const levels = LEVELS.map((name, index) =>
    dialogButton(
      name,
      () => enter(client, `retry ${key} ${ply + 1} ${index + 1}`),
      index + 1 === Number(setup.get().level) ? "primary" : "",
    ),
  );
  const side =
    seat === undefined
      ? "the side that is to move"
      : ["the place of ", h("bdi", "", players[seat])];
  openDialog(
    "Play on from here",
    h("p", "", "You take ", side, ". How strong should the computer be?"),
    h("div", "buttons", levels),
  );
}

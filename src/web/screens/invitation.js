// What a link opens. Nothing happens until Join is pressed, so a link preview takes no seat.

import { boardPicture } from "../board/board.js";
import { button, form, h, link, present } from "../dom.js";
import { people, person } from "../names.js";
import { enter } from "../play.js";
import { goLogIn, redirect } from "../routes.js";
import { openRules } from "../rules.js";
import { nameField } from "../settings.js";
import { saveSeat, seats } from "../storage.js";
import { complaint, details, findGame, list } from "../words.js";
import { isMissing } from "./missing.js";

/** @import { Child } from "../dom.js" */
/** @import { Events } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function invitationScreen(client, key, closed) {
  const code = key.toUpperCase();
  const [heading, body, picture] = [
    h("h1", "", "An invitation"),
    h("div", "stack"),
    boardPicture(closed),
  ];
  const name = nameField(client);
  const own = seats().find((seat) => seat.code === code);

  /** @type {(title: Child | Child[], ...content: Child[]) => void} */
  const show = (title, ...content) => {
    heading.replaceChildren(...present([title].flat()));
    body.replaceChildren(...present(content));
  };
  const returning =
    own &&
    (own.over
      ? link("Review the game", `replay/${own.id}`, "primary")
      : button("Go to your seat", () => enter(client, `resume ${own.token}`), "primary"));
  const join = async () => {
    if (!(await name.save())) return;
    if (!(await enter(client, `join ${code}`))) return load();
    const token = client.game?.start.token;
    if (token) saveSeat({ token, code });
  };

  /** @param {Events["invitation"]} table */
  const describe = (table) => {
    const info = findGame(client.games, table.game);
    const side =
      info?.sides && !table.started && !own && ` · you play ${table.side ? "south" : "north"}`;
    const terms = h(
      "p",
      "faint",
      details(table),
      side,
      table.seats > 2 && ` · seated: ${list(table.players)}`,
    );
    if (table.started) {
      const buttons = h(
        "div",
        "buttons",
        returning,
        link("Watch", `watch/${code}`, own ? "" : "primary"),
      );
      return show(
        [...people(table.players, table.ratings), ` have begun ${info?.title}`],
        terms,
        picture.node,
        buttons,
      );
    }
    const joining = h(
      "button",
      `button ${own ? "" : "primary large"}`,
      own ? "Join as another player" : "Join",
    );
    const rules = button("How to play", () => openRules(client, table.game), "quiet");
    const title = own
      ? `Your table for ${info?.title}`
      : [person(table.players[0], table.ratings?.[0]), ` invites you to ${info?.title}`];
    const isSeated = client.waiting && "code" in client.waiting && client.waiting.code === code;
    const needsAccount = (table.rated || table.to) && !client.account.name;
    const entry = needsAccount
      ? [
          h("p", "", "This game needs an account."),
          button("Log in to join", goLogIn, "primary large"),
        ]
      : [name.node, joining];
    show(title, terms, picture.node, form("stack", join, returning, !isSeated && entry, rules));
  };
  const load = async () => {
    try {
      const table = await client.connection.query("invitation", code);
      describe(table);
      picture.show((await client.connection.query("rules", table.game)).layout);
    } catch (error) {
      if (returning) return show("You have a seat at this table", h("div", "buttons", returning));
      const isGone = isMissing(error);
      const tournament =
        isGone &&
        code &&
        (await client.connection.query("tournament", `show ${code}`).catch(() => null));
      if (closed.aborted) return;
      if (tournament) return redirect(`tournament/${code}`);
      const why = isGone
        ? "Its game has already begun, its table has closed, or the link is incomplete. Your friend can send a new one."
        : complaint(error);
      show(
        isGone ? "This invitation is not open" : "An invitation",
        h("p", "", why),
        h("div", "buttons", link("To the lobby", "", "primary")),
      );
    }
  };
  return { title: "Invitation", node: h("div", "card narrow invitation", heading, body), load };
}

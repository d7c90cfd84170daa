// The ratings in one game, best first.

import { button, field, figures, h, select } from "../dom.js";
import { USUAL_CLOCK } from "../forms.js";
import { profileLink } from "../names.js";
import { report } from "../notices.js";
import { chosenTerms } from "../play.js";
import { goLogIn, redirect } from "../routes.js";
import { setup } from "../storage.js";
import { findGame, ratingText } from "../words.js";
import { clubPage } from "./club.js";

/** @import { Events } from "../protocol.d.ts" */

/** Each game has a screen of its own, but the keyboard should stay on the list of them. */
let wasChosen = false;

/** @type {import("../main.js").ScreenMaker} */
export function ladderScreen(client, key) {
  const { games } = client;
  const info = findGame(games, key) ?? findGame(games, chosenTerms(client).game) ?? games[0];
  const body = h("div", "stack");
  const choice = select(
    games.map(({ name, title }) => [name, title]),
    info.name,
    (game) => {
      wasChosen = true;
      redirect(`ratings/${game}`);
    },
  );
  if (wasChosen) queueMicrotask(() => choice.focus());
  wasChosen = false;
  const load = () => client.connection.query("ratings", info.name).then(draw, report);

  /** @param {Events["ratings"]} ladder */
  function draw({ game, players, total, own }) {
    const all = own && !players.some(({ name }) => name === own.name) ? [...players, own] : players;
    const rows = all.map((row) => ({
      kind: row.name === own?.name ? "own" : "",
      cells: [
        `${row.rank}`,
        profileLink(row.name),
        h("b", "", ratingText(row)),
        `${row.games}`,
        `${row.wins}–${row.draws}–${row.losses}`,
      ],
    }));
    const record = h("abbr", { title: "Won, drawn and lost" }, "W–D–L");
    body.replaceChildren(
      rows.length
        ? figures(["#", "Name", "Rating", "Games", record], rows)
        : h("p", "", "Nobody has a rating in this game yet."),
      h(
        "small",
        "",
        total > players.length && `These are the best ${players.length} of ${total}. `,
        "Everyone starts at 1500. A question mark means that a rating is still uncertain.",
      ),
      h(
        "div",
        "buttons",
        client.account.name
          ? button("Play a rated game", () => setUpRated(game), "primary")
          : button("Log in to get a rating", goLogIn),
      ),
    );
  }
  return {
    title: "Ratings",
    node: clubPage(
      "Ratings",
      h(
        "div",
        "card stack",
        h("div", "spread", h("h1", "", "Ratings"), field("Game", choice)),
        body,
      ),
    ),
    load,
  };
}

/** @param {string} game */
function setUpRated(game) {
  setup.set({ game, rated: true, clock: setup.get().clock || USUAL_CLOCK });
  location.hash = `new/${game}`;
}

// An account as anyone may see it: its ratings over time, and its past games.

import { openPerson } from "../challenges.js";
import { isRefusal } from "../connection.js";
import { button, card, h, link, textLink } from "../dom.js";
import { person } from "../names.js";
import { report } from "../notices.js";
import { ratingPlot } from "../plot.js";
import { count, ratingText, result, title } from "../words.js";
import { clubPage } from "./club.js";
import { gameRow, rowList } from "./listing.js";
import { showMissing } from "./missing.js";

/** @import { Client } from "../client.js" */
/** @import { Events } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function profileScreen(client, key) {
  const [heading, since, actions, body] = [
    h("h1", "", person(key)),
    h("p", "faint"),
    h("div", "buttons"),
    h("div", "columns"),
  ];
  const node = clubPage("", h("div", "spread", h("div", "", heading, since), actions), body);

  /** @param {Events["profile"]} profile */
  const draw = ({ name, since: date, ratings, games }) => {
    const isOwn = name === client.account.name;
    heading.replaceChildren(person(name));
    since.textContent = `Registered on ${date}`;
    actions.replaceChildren(
      isOwn
        ? link("Your account", "account")
        : button("Challenge", () => challenge(client, name), "primary"),
    );
    const rows = games.map((game) => {
      const seat = game.players.indexOf(name);
      return gameRow(
        client,
        { ...game, seat },
        `replay/${game.id}`,
        result(game, isOwn ? seat : null),
      );
    });
    body.replaceChildren(
      h(
        "div",
        "stack",
        ratings.length
          ? ratings.map((rating) => ratingCard(client, rating))
          : card("Ratings", h("p", "faint", "No rated game yet.")),
      ),
      card("Past games", rowList(rows, isOwn ? "None yet." : "No public or rated game yet.")),
    );
  };
  /** @param {unknown} error */
  const fail = (error) =>
    isRefusal(error, "offline") ||
    showMissing(node, "This account cannot be shown", ["To the ratings", "ratings"], error);
  return {
    title: key || "Profile",
    node,
    load: () => client.connection.query("profile", key).then(draw, fail),
  };
}

/**
 * @param {Client} client
 * @param {Events["profile"]["ratings"][number]} rating
 * @returns {HTMLElement}
 */
function ratingCard(client, rating) {
  const { game, deviation, games, wins, draws, losses, history } = rating;
  const name = title(client.games, game);
  return h(
    "section",
    "card",
    h(
      "div",
      "spread",
      h("h2", "", textLink(name, `ratings/${game}`)),
      h(
        "p",
        "",
        h("b", "large-figure", ratingText(rating)),
        h("span", "rating", ` ± ${deviation}`),
      ),
    ),
    h("p", "faint", `${count(games, "rated game")}: ${wins} won, ${draws} drawn, ${losses} lost`),
    history.length > 0 && ratingPlot(name, history),
  );
}

/**
 * `who` lists only so many, but a slow game suits someone who is here too.
 * @param {Client} client
 * @param {string} name
 */
function challenge(client, name) {
  client.connection.query("who").then(({ people }) => {
    openPerson(
      client,
      people.find((one) => one.name === name) ?? { name, status: "away", account: true },
    );
  }, report);
}

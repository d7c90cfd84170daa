// A dialog with the rules of a game, and the way from there to its lessons.

import { h, link } from "./dom.js";
import { openDialog, report } from "./notices.js";
import { capitalised, title } from "./words.js";

/** @import { Client } from "./client.js" */

const RINGS =
  "On the board, a bright ring marks a pit that you can play. The last move began at the dotted ring and ended at the gold one, and it captured from any pit that is red.";

/**
 * @param {Client} client
 * @returns {Promise<import("./protocol.d.ts").Course[]>} The games that have lessons.
 */
export async function courses(client) {
  return (await client.connection.query("lessons")).games;
}

/**
 * @param {Client} client
 * @param {string} game
 * @returns {HTMLElement} Hidden, until the server has said that this game has lessons.
 */
export function lessonsLink(client, game) {
  const [name, node] = [game.split(":")[0], h("div", { class: "buttons", hidden: true })];
  courses(client).then(
    (all) => {
      const course = all.find(({ game }) => game === name);
      if (course)
        node.append(
          link(
            `Learn ${course.title} in ${course.lessons.length} lessons`,
            `learn/${name}`,
            "primary",
          ),
        );
      node.hidden = !course;
    },
    () => {},
  );
  return node;
}

/**
 * @param {Client} client
 * @param {string} game
 * @param {boolean} [offersLessons]
 */
export function openRules(client, game, offersLessons = true) {
  client.connection.query("rules", game).then(({ paragraphs, sources, options, layout }) => {
    const settings = options.map(({ help, value }) =>
      h("li", "", `${capitalised(help)}: ${value}`),
    );
    const text = h(
      "div",
      { class: "prose", tabindex: 0 },
      paragraphs.map((text) => h("p", "", text)),
      options.length > 0 && h("ul", "faint", settings),
      layout.kind === "pits" && h("p", "faint", RINGS),
      sources && h("p", "faint", `Sources: ${sources.join("; ")}.`),
    );
    openDialog(
      `How to play ${title(client.games, game)}`,
      text,
      offersLessons && lessonsLink(client, game),
    );
  }, report);
}

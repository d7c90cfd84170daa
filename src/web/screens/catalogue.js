// Every game, by group.

import { h, textLink } from "../dom.js";

/** @type {import("../main.js").ScreenMaker} */
export function catalogueScreen({ games }) {
  const groups = [...new Set(games.map(({ group }) => group))].map((group) => {
    const cards = games
      .filter((game) => game.group === group)
      .map(({ name, title, summary }) =>
        h(
          "li",
          "",
          h(
            "a",
            { class: "card", href: `#new/${name}` },
            h("strong", "", title),
            h("small", "", summary),
          ),
        ),
      );
    return h("section", "", h("h2", "", group), h("ul", "catalogue", cards));
  });
  const advice = h(
    "p",
    "faint",
    `New to mancala? Start with ${games[0].title}, or `,
    textLink("take some lessons", "learn"),
    ".",
  );
  return { title: "Games", node: h("div", "page", h("h1", "", "Choose a game"), advice, groups) };
}

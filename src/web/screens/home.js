// The first screen: three ways to play, and under them the lobby.

import { boardPicture } from "../board/board.js";
import { h, link } from "../dom.js";
import { chosenTerms, LEVELS, waysToPlay } from "../play.js";
import { setup } from "../storage.js";
import { details, findGame } from "../words.js";
import { lobby } from "./lobby.js";
import { ownGames } from "./own-games.js";

/** @type {import("../main.js").ScreenMaker} */
export function homeScreen(client, _key, closed) {
  const picture = boardPicture(closed);
  const [own, others, terms] = [
    ownGames(client, closed),
    lobby(client, closed),
    chosenTerms(client),
  ];
  const info = findGame(client.games, terms.game);
  const hero = h(
    "section",
    "hero",
    h("div", "", h("h1", "", info?.title), h("p", "faint", `${info?.summary}.`)),
    picture.node,
    waysToPlay(client),
    h(
      "div",
      "buttons",
      h("p", "faint", `${details(terms)} · ${LEVELS[Number(setup.get().level) - 1]} computer`),
      link("Learn to play", "learn"),
      link("Rules and options", `new/${info?.name}`),
      link(`All ${client.games.length} games`, "games"),
    ),
  );
  return {
    title: "",
    node: h("div", "home", own.node, hero, others.node),
    load() {
      client.connection.query("rules", terms.game).then(
        ({ layout }) => picture.show(layout),
        () => {},
      );
      own.load();
      others.load();
    },
    update(change) {
      own.update();
      others.update(change);
    },
  };
}

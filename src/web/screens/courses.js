// The games that have lessons, and how far this browser has got in each.

import { h } from "../dom.js";
import { report } from "../notices.js";
import { courses } from "../rules.js";
import { lessonsDone } from "../storage.js";
import { findGame } from "../words.js";
import { lessonScreen } from "./lesson.js";

/** @import { Course } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function learnScreen(client, key, closed) {
  if (key) return lessonScreen(client, key, closed);
  const list = h("ul", "catalogue courses");
  /** @param {Course} course */
  const item = ({ game, title, lessons }) => {
    const done = lessons.filter((lesson) => lessonsDone.get()[game]?.includes(lesson)).length;
    const card = h(
      "a",
      { class: "card", href: `#learn/${game}` },
      h("strong", "", title),
      h("small", "", findGame(client.games, game)?.summary),
      h("progress", { max: lessons.length, value: done, "aria-hidden": "true" }),
      h("small", "", done ? `${done} of ${lessons.length} done` : `${lessons.length} lessons`),
    );
    return h("li", "", card);
  };
  const intro =
    "In each lesson you make the move, and are told why. New to mancala? Take the first.";
  return {
    title: "Learn",
    node: h("div", "page", h("h1", "", "Learn a game"), h("p", "faint", intro), list),
    load: () => courses(client).then((all) => list.replaceChildren(...all.map(item)), report),
  };
}

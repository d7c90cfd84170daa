// One game: its rules, its options, the clock and the table words. The choices are remembered.

import { boardPicture } from "../board/board.js";
import { button, checkbox, field, h, redraw, select } from "../dom.js";
import { clockField, USUAL_CLOCK } from "../forms.js";
import { LEVELS, waysToPlay, whyUnrated } from "../play.js";
import { goLogIn } from "../routes.js";
import { lessonsLink } from "../rules.js";
import { setup } from "../storage.js";
import { capitalised, complaint, findGame } from "../words.js";
import { catalogueScreen } from "./catalogue.js";

/** @import { Option } from "../protocol.d.ts" */

const MAX_POSITION = 800;

/** @type {import("../main.js").ScreenMaker} */
export function setupScreen(client, key, closed) {
  const info = findGame(client.games, key);
  if (!info) return catalogueScreen(client, key, closed);
  const saved = setup.get();
  const [savedName, savedOptions = ""] = saved.game.split(":");
  /** Only those that the user has set, since one option's default may follow another. */
  const given = new Map(
    savedName === key
      ? savedOptions
          .split(",")
          .filter(Boolean)
          .map((one) => /** @type {[string, string]} */ (one.split("=")))
      : [],
  );
  const game = () =>
    key + (given.size ? `:${[...given].map((pair) => pair.join("=")).join(",")}` : "");

  const [picture, rules, options] = [boardPicture(closed), h("div", "prose"), h("div", "options")];
  const problem = h("p", { class: "problem", role: "alert" });
  const position = h("textarea", {
    rows: 2,
    maxlength: MAX_POSITION,
    spellcheck: "false",
    placeholder: '{"south": […], "north": […], "turn": "south"}',
  });
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  const controls = new Map();

  const clock = clockField(saved.clock, true, (clock) => {
    setup.set({ clock });
    drawRated();
  });
  const rated = checkbox("Rated", false, (rated) => {
    setup.set({ rated });
    if (rated && !setup.get().clock) clock.choose(USUAL_CLOCK);
    drawRated();
  });
  const ratedNote = h("div", "spread");
  const drawRated = () => {
    const { game, clock, rated: isWanted } = setup.get();
    const why = whyUnrated(client, game);
    Object.assign(rated.control ?? {}, { disabled: Boolean(why), checked: isWanted && !why });
    const advice = clock
      ? "The result moves both ratings. There are no hints or undo. Games against the computer stay unrated."
      : "Choose a clock too, or an opponent who is losing can keep you waiting.";
    const note = why || (isWanted && advice);
    redraw(ratedNote, note, () => [
      note && h("small", "", note),
      why && !client.account.name && button("Log in", goLogIn),
    ]);
  };

  /** @returns {Promise<boolean>} Whether the server accepts the options, which are then saved. */
  const load = async () => {
    try {
      const answer = await client.connection.query("rules", game());
      problem.textContent = "";
      if (!closed.aborted) setup.set({ game: answer.game });
      drawRated();
      picture.show(answer.layout);
      redraw(rules, answer.paragraphs, () => answer.paragraphs.map((text) => h("p", "", text)));
      redraw(options, key, () =>
        answer.options.map((option) => {
          const control = optionControl(option, (value) => {
            if (value) given.set(option.name, value);
            else given.delete(option.name);
            load();
          });
          controls.set(option.name, control);
          return field(capitalised(option.help), control);
        }),
      );
      for (const { name, value = "" } of answer.options)
        Object.assign(controls.get(name) ?? {}, { value });
      return true;
    } catch (error) {
      problem.textContent = complaint(error);
      return false;
    }
  };
  const prepare = async () => {
    if (await load()) return position.value.replace(/\s+/g, " ").trim();
    problem.scrollIntoView({ block: "center" });
    return null;
  };
  /** @type {[string, string][]} */
  const sides = [
    ["", "South (first)"],
    ["north", "North"],
    ["random", "By lot"],
  ];
  const terms = h(
    "section",
    "card stack",
    h("h2", "", "Options"),
    h(
      "div",
      "options",
      clock.node,
      field(
        "Computer’s level",
        select(
          LEVELS.map((name, index) => [`${index + 1}`, `${index + 1} · ${name}`]),
          saved.level,
          (level) => setup.set({ level }),
        ),
      ),
      info.sides &&
        field(
          "Your side",
          select(sides, saved.side, (side) => setup.set({ side })),
        ),
    ),
    options,
    problem,
    h(
      "div",
      "",
      checkbox("Serious: no hints, no undo", saved.serious, (serious) => setup.set({ serious })),
      checkbox("List my invitations’ games, for anyone to watch", saved.public, (isOn) =>
        setup.set({ public: isOn }),
      ),
      rated,
      ratedNote,
    ),
    info.sides &&
      h(
        "details",
        "",
        h("summary", "", "Start from a position"),
        field("The position, as JSON", position),
      ),
    info.sides && h("small", "", "“Play anyone” takes no side or position."),
  );
  return {
    title: info.title,
    node: h(
      "div",
      "page setup",
      h("div", "", h("h1", "", info.title), h("p", "faint", `${info.summary}.`)),
      picture.node,
      waysToPlay(client, prepare),
      h(
        "div",
        "columns",
        terms,
        h("section", "card stack", h("h2", "", "How to play"), lessonsLink(client, key), rules),
      ),
    ),
    load,
  };
}

/**
 * @param {Option} option
 * @param {(value: string) => void} change
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function optionControl({ words, min, max }, change) {
  if (words)
    return select(
      words.map((word) => [word, capitalised(word.replaceAll("_", " "))]),
      "",
      change,
    );
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min,
    max,
    onchange: () => change(input.value),
  });
  return input;
}

// One game: its rules, its options, the clock and the table words. The choices are remembered.

import { boardPicture } from "../board/board.js";
import { checkbox, field, h, redraw, select } from "../dom.js";
import { LEVELS, waysToPlay } from "../play.js";
import { setup } from "../storage.js";
import { capitalised, clockName, complaint, findGame } from "../words.js";
import { catalogueScreen } from "./catalogue.js";

/** @import { Option } from "../protocol.d.ts" */

const CLOCKS = ["", "1+2", "3+2", "5+3", "10+5", "15+10", "30+20", "1d", "3d", "7d", "14d"];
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

  /** @returns {Promise<boolean>} Whether the server accepts the options, which are then saved. */
  const load = async () => {
    try {
      const answer = await client.connection.query("rules", game());
      problem.textContent = "";
      if (!closed.aborted) setup.set({ game: answer.game });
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
      clockField(saved.clock),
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
      h("div", "columns", terms, h("section", "card", h("h2", "", "How to play"), rules)),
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

/**
 * @param {string} saved
 * @returns {HTMLElement}
 */
function clockField(saved) {
  const isListed = CLOCKS.includes(saved);
  const other = h("input", {
    value: isListed ? "20+5" : saved,
    maxlength: 12,
    oninput: () => setup.set({ clock: other.value.replace(/\s/g, "") }),
  });
  const otherField = field("Minutes+seconds, or days as 5d", other);
  otherField.hidden = isListed;
  const options = CLOCKS.map(
    (clock) => /** @type {[string, string]} */ ([clock, clockName(clock)]),
  );
  const listed = select(
    [...options, ["other", "Another…"]],
    isListed ? saved : "other",
    (clock) => {
      otherField.hidden = clock !== "other";
      setup.set({ clock: clock === "other" ? other.value : clock });
    },
  );
  return h("div", "stack", field("Clock", listed), otherField);
}

// The form that makes a tournament.

import { button, checkbox, field, h, select, setText } from "../dom.js";
import { clockField, commandForm, USUAL_CLOCK } from "../forms.js";
import { icon } from "../icons.js";
import { chosenTerms } from "../play.js";
import { redirect } from "../routes.js";
import { nameField } from "../settings.js";
import { titleWithOptions } from "../tournament/words.js";

/** @import { Client } from "../client.js" */

const [MAX_GAMES, MAX_ROUNDS, MAX_BREAK] = [12, 50, 86_400];
/** @type {Record<string, string>} */
const SYSTEMS = {
  swiss:
    "A few rounds, each against someone with a like score. Latecomers may enter in the first half.",
  robin: "Everyone plays everyone once. Entry closes at the start.",
};
const KALAH_ADVICE = "South has the advantage in Kalah, so an even number of rounds is fairest.";

/** @type {import("../main.js").ScreenMaker} */
export function newTournamentScreen(client) {
  let [clock, isRated] = [USUAL_CLOCK, false];
  const [systemNote, roundsNote, name] = [h("small"), h("small"), nameField(client, true)];
  const system = select(
    [
      ["swiss", "Swiss"],
      ["robin", "Round robin"],
    ],
    "swiss",
    advise,
  );
  const games = gameFields(client, advise);
  const rounds = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MAX_ROUNDS,
    placeholder: "Automatic",
  });
  const pause = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: MAX_BREAK,
    value: 15,
    required: true,
  });

  function advise() {
    const hasKalah = games
      .chosen()
      .some((game) => /^kalah\b/.test(game) && !game.includes("pie=on"));
    setText(systemNote, SYSTEMS[system.value]);
    setText(
      roundsNote,
      `Left empty, the rounds suit the number of entrants. ${hasKalah ? KALAH_ADVICE : ""}`,
    );
  }
  const make = async () => {
    if (!(await name.save())) return;
    const words = [
      system.value,
      games.chosen().join("/"),
      clock,
      rounds.value && `rounds=${rounds.valueAsNumber}`,
      `break=${pause.valueAsNumber}`,
      isRated && "rated",
    ];
    const answers = await client.connection.collect(
      `tournament new ${words.filter(Boolean).join(" ")}`,
      "tournament",
    );
    redirect(`tournament/${answers.find(({ cause }) => cause === "made")?.code}`);
  };
  advise();
  const fields = [
    name.node,
    h("div", "", field("System", system), systemNote),
    games.node,
    clockField(clock, false, (chosen) => (clock = chosen)).node,
    h(
      "div",
      "",
      h("div", "options pair", field("Rounds", rounds), field("Break, in seconds", pause)),
      roundsNote,
    ),
    h(
      "div",
      "",
      checkbox("Rated", false, (isOn) => (isRated = isOn)),
      h("small", "", "That needs the usual options. Games with a guest stay unrated."),
    ),
  ];
  const why = h(
    "p",
    "faint",
    "For 2 to 256 entrants, guests too. You get a link to share, and start it when all are in.",
  );
  return {
    title: "Make a tournament",
    node: h(
      "div",
      "card narrow stack",
      h("div", "", h("h1", "", "Make a tournament"), why),
      commandForm("Make it", make, fields, "primary large"),
    ),
  };
}

/**
 * One game, or the several of a medley.
 * @param {Client} client
 * @param {() => void} onChange
 * @returns {{ node: HTMLElement, chosen: () => string[] }}
 */
function gameFields(client, onChange) {
  const own = chosenTerms(client).game;
  const usual = client.games.map(({ name }) => name);
  const offered = [...new Set(own.includes("players=") ? usual : [own, ...usual])];
  const rows = h("div", "stack");
  const chosen = () => [...rows.querySelectorAll("select")].map(({ value }) => value);
  const changed = () => {
    more.hidden = rows.childElementCount >= MAX_GAMES;
    onChange();
  };
  const addRow = () => {
    const [isFirst, next] = [
      !rows.childElementCount,
      offered.find((game) => !chosen().includes(game)),
    ];
    const choice = select(
      offered.map((game) => [game, titleWithOptions(client.games, game)]),
      next ?? "",
      onChange,
    );
    const remove = () => {
      row.remove();
      changed();
      more.focus();
    };
    const row = h(
      "div",
      "inline",
      field(isFirst ? "Game" : "Then", choice),
      !isFirst &&
        button([icon("close"), h("span", "unseen", "Remove this game")], remove, "quiet round"),
    );
    rows.append(row);
    return choice;
  };
  const more = button("Add a game, for a medley", () => {
    addRow().focus();
    changed();
  });
  addRow();
  const note = h(
    "small",
    "",
    "The rounds take the games in turn. For other options, set them under Games first.",
  );
  return { node: h("div", "stack close", rows, h("div", "buttons", more), note), chosen };
}

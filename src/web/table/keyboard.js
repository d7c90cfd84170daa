// Play without sight or a pointer: a field for moves, and keys that speak the table.

import { describeLayout, describeScore } from "../board/describe.js";
import { form, h } from "../dom.js";
import { openDialog, toast } from "../notices.js";
import { clockFace, list } from "../words.js";

/** @import { Decision, Playable } from "./decision.js" */

/** @type {(game: Playable) => { names: string[], reader: number | null }} */
const people = ({ start }) => ({ names: start.players, reader: start.seat });

/** @type {{ word: string, help: string, say: (game: Playable, state: NonNullable<Playable["state"]>) => string }[]} Each key is the word's first letter. */
const QUESTIONS = [
  {
    word: "board",
    help: "the whole board",
    say: (game, { layout }) => describeLayout(layout, people(game)),
  },
  {
    word: "last",
    help: "the last move",
    say: (game) => game.lastMove || "Nobody has moved yet.",
  },
  {
    word: "moves",
    help: "your legal moves",
    say: (game, { choices }) =>
      game.isAsked
        ? choices.map(({ move, caption }) => (caption ? `${move} (${caption})` : move)).join(", ")
        : "It is not your move.",
  },
  {
    word: "score",
    help: "the score",
    say: (game, { layout }) => `Score: ${describeScore(layout, people(game))}`,
  },
  {
    word: "clocks",
    help: "the clocks",
    say: (game, { clocks }) =>
      clocks
        ? list(
            game.start.players.map(
              (name, seat) => `${name} ${clockFace(game.timeLeft(seat) ?? 0)}`,
            ),
          )
        : "There is no clock.",
  },
];

/**
 * @param {HTMLElement} board
 * @param {Playable} game
 */
export function enableSpokenKeys(board, game) {
  board.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    const question = QUESTIONS.find(({ word }) => word[0] === key.toLowerCase());
    if (question && game.state) toast(question.say(game, game.state));
    if (key === "?") openKeys();
  });
}

/**
 * @param {Playable} game
 * @param {Decision} decision
 * @returns {HTMLElement}
 */
export function moveField(game, decision) {
  const input = h("input", {
    "aria-label": "Type a move, or board, last, moves, score or clocks",
    placeholder: "Type a move",
    maxlength: 120,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const submit = async () => {
    const typed = input.value.trim();
    const question = QUESTIONS.find(({ word }) => word === typed.toLowerCase());
    if (!typed || !game.state) return;
    input.value = "";
    if (question) toast(question.say(game, game.state));
    else if (!(await decision.play(typed)) && !input.value) {
      input.value = typed;
      input.select();
    }
  };
  return form("inline", submit, input, h("button", "button", "Play"));
}

export function openKeys() {
  const keys = [
    ["Tab", "to the board, and on to the buttons"],
    ["Arrows", "from pit to pit, or card to card"],
    ["Enter", "play it; during an animation, skip to the end"],
    ...QUESTIONS.map(({ word, help }) => [word[0].toUpperCase(), `say ${help}`]),
  ];
  openDialog(
    "Keyboard",
    h(
      "dl",
      "keys",
      keys.flatMap(([key, help]) => [h("dt", "", h("kbd", "", key)), h("dd", "", help)]),
    ),
    h(
      "p",
      "faint",
      `The letters work on the board. The field under the story takes any move, and the words ${list(QUESTIONS.map(({ word }) => word))}.`,
    ),
  );
}

// A game in play, for a player or a spectator.

import { Animator } from "../board/animator.js";
import { Board, targetOf } from "../board/board.js";
import { lastMoveMarks } from "../board/keyframes.js";
import { Players } from "../board/players.js";
import { chatPanel, feed } from "../chat.js";
import { h, repeat } from "../dom.js";
import { announce, toast } from "../notices.js";
import { actionBar } from "../table/actions.js";
import { Decision } from "../table/decision.js";
import { enableSpokenKeys, moveField } from "../table/keyboard.js";
import { Prompt } from "../table/prompt.js";
import { details, title } from "../words.js";

/** @import { Client } from "../client.js" */
/** @import { Game } from "../game.js" */

const CLOCK_INTERVAL = 100;

/**
 * @param {Client} client
 * @param {Game} game
 * @param {AbortSignal} closed
 * @returns {import("../main.js").Screen}
 */
export function tableScreen(client, game, closed) {
  const { start } = game;
  const [board, players] = [new Board(closed), new Players()];
  const [story, chat] = [feed("The story so far"), chatPanel(client, "Chat")];
  const animator = new Animator(draw, Boolean(start.clock && !start.days), closed);
  const decision = new Decision(client, game, draw);
  const focusBoard = () =>
    /** @type {HTMLElement | null} */ (board.surface.querySelector("[tabindex='0']"))?.focus({
      preventScroll: true,
    });
  const prompt = new Prompt(client, game, decision, focusBoard);
  const actions = actionBar(client, game, () => chat.input.focus());
  /** @type {import("../protocol.d.ts").Layout | null} The latest that the animator has been given. */
  let latest = null;

  function draw() {
    const { state } = game;
    if (!state) return;
    const { running } = animator;
    const { players: names, ratings } = game.start;
    const people = { names, ratings: game.newRatings ?? ratings, reader: start.seat };
    const scene = running
      ? { ...people, layout: running.layout, marks: running.marks, pace: running.pace, choices: [] }
      : {
          ...people,
          layout: state.layout,
          marks: lastMoveMarks(game.lastSteps),
          pace: null,
          ...decision.marks(),
        };
    board.draw(scene);
    players.draw(scene, running || game.over || game.awaited ? [] : state.to_move);
    players.tick(game);
    prompt.draw(running?.move.text ?? null);
    actions.draw();
  }

  board.node.addEventListener("click", (event) => {
    if (animator.running) return animator.skip();
    if (decision.press(targetOf(event)) === "list") prompt.focus();
  });
  board.surface.addEventListener("pointerover", (event) => decision.point(targetOf(event)));
  board.surface.addEventListener("keyup", (event) => decision.point(targetOf(event)));
  for (const type of ["pointerleave", "focusout"])
    board.surface.addEventListener(type, () => decision.point(null));
  enableSpokenKeys(board.surface, game);
  repeat(CLOCK_INTERVAL, () => players.tick(game), closed);

  const name = title(client.games, start.game);
  const about = h(
    "div",
    "about",
    h("h1", "", name),
    h(
      "p",
      "faint",
      start.seat === null && "Watching · ",
      start.tournament && `Round ${start.round} · `,
      details(start),
    ),
  );
  const round =
    start.tournament &&
    h(
      "a",
      { class: "round-link", href: `#tournament/${start.tournament}` },
      `Round ${start.round} of tournament ${start.tournament}`,
    );
  const moves = h(
    "section",
    "card story",
    h("h2", "", "Story"),
    story.node,
    start.seat !== null && moveField(game, decision),
  );
  const node = h(
    "div",
    "table",
    h("div", "play", round, players.node, board.node, h("div", "dock", prompt.node, actions.node)),
    h("div", "side", about, chat.node, moves),
  );
  node.addEventListener("keydown", ({ key }) => key === "Escape" && decision.cancel());
  return {
    title: name,
    node,
    update({ event }) {
      const { state } = game;
      if (state && state.layout !== latest) {
        animator.add({ layout: state.layout, steps: latest ? state.steps : [], text: state.text });
        latest = state.layout;
      }
      draw();
      chat.draw(game.chat);
      story.draw(game.story, () =>
        game.story.map(({ text, ply }) =>
          h("p", ply ? "told" : "faint", Boolean(ply) && h("b", "", `${ply}`), text),
        ),
      );
      const isScrolledAway = prompt.node.getBoundingClientRect().top < 0;
      if (event?.event === "state" && game.isAsked && isScrolledAway) toast("Your move.");
      if (event?.event === "chat" && event.from !== client.name) {
        const isOutOfSight = chat.input.getBoundingClientRect().bottom > innerHeight;
        (isOutOfSight ? toast : announce)(`${event.from}: ${event.text}`);
      }
    },
  };
}

// A stored game, move by move.

import { Animator } from "../board/animator.js";
import { Board } from "../board/board.js";
import { lastMoveMarks } from "../board/keyframes.js";
import { Players } from "../board/players.js";
import { feed } from "../chat.js";
import { isRefusal } from "../connection.js";
import { button, h, link, setText } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../notices.js";
import { paste, PASTED, pasted, pastedNotes } from "../review/pasted.js";
import { offerToPlayOn } from "../review/play-on.js";
import { markOf, Verdict } from "../review/verdict.js";
import { redirect } from "../routes.js";
import { openRules } from "../rules.js";
import { downloadRecord } from "../sharing.js";
import { tokenOf } from "../storage.js";
import { complaint, details, result, title } from "../words.js";
import { showMissing } from "./missing.js";

/** @import { Events } from "../protocol.d.ts" */

/** @type {import("../main.js").ScreenMaker} */
export function replayScreen(client, address, closed) {
  // The games of a pasted collection are `pasted-2` and so on.
  const [id, number = "1"] = address.startsWith(PASTED) ? address.split("-") : [address];
  /** @type {Events["replay"] | null} */
  let shown = null;
  /** @type {((shown: Events["replay"]) => number | null)[]} Steps that wait for the answer before them. */
  const wishes = [];

  const [board, players, story] = [new Board(closed), new Players(), feed("Moves so far")];
  const [heading, terms, headline, text, links] = [
    h("h1", "", "Review"),
    h("p", "faint"),
    h("h2"),
    h("p"),
    h("div", "buttons"),
  ];
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Move",
    oninput: () => go(() => slider.valueAsNumber),
  });
  const animator = new Animator(draw, false, closed);
  const verdict = new Verdict((ply) => go(() => ply), tell);
  const key = () => tokenOf(id) ?? id;
  /** A pasted record may stop anywhere. */
  const isOver = () => id === PASTED || shown?.winners !== undefined;

  function draw() {
    if (!shown) return;
    const { running } = animator;
    const view = running ?? { layout: shown.layout, marks: lastMoveMarks(shown.steps), pace: null };
    const scene = {
      layout: view.layout,
      marks: view.marks,
      pace: view.pace,
      names: shown.players,
      ratings: shown.ratings,
      reader: shown.seat,
      choices: [],
      hint: running ? null : verdict.at(shown.ply + 1)?.target,
    };
    board.draw(scene);
    players.draw(scene, running ? [] : shown.to_move);
  }

  /** @param {Events["replay"]} replay */
  function show(replay) {
    const { ply, plies, winners, layout, steps } = replay;
    const isNext = ply === shown?.next;
    if (!shown) introduce(replay);
    animator.skip();
    shown = replay;
    animator.add({ layout, steps: isNext ? steps : [], text: "" });
    const position = ply ? `Move ${ply} of ${plies}` : "The start";
    setText(
      headline,
      ply === plies && winners !== undefined ? result(replay, replay.seat) : position,
    );
    tell();
    announce(`${headline.textContent}. ${text.textContent}`);
    slider.max = String(plies);
    if (wishes.length < 2) slider.value = String(ply);
    if (isOver() && plies) verdict.load(client, key(), closed);
  }

  /** Writes all that depends on the computer's verdict too. */
  function tell() {
    if (!shown) return;
    const { ply, plies, players, layout, story: moves } = shown;
    const [last, next] = [verdict.at(ply), verdict.at(ply + 1)];
    const remarks = [last?.text, next && `Next, ${players[next.seat]}’s ${next.text}`].filter(
      Boolean,
    );
    // A phone has no room for the story too, which is in the list.
    setText(text, remarks.join(" ") || (moves.find((told) => told.ply === ply)?.text ?? ""));
    text.className = remarks.length ? "fault" : "";
    story.draw([moves, verdict.mistakes.length], () =>
      moves.map((told) => {
        const mistake = verdict.at(told.ply);
        return h(
          "button",
          { type: "button", class: "told", onclick: () => go(() => told.ply) },
          h("b", "", `${told.ply}`),
          h("span", "", mistake && h("span", "fault", `${markOf(mistake)} `), told.text),
        );
      }),
    );
    playOn.hidden = !isOver() || layout.kind === "cards";
    playOn.disabled = ply === plies && shown.reason === "rules";
    if (isOver() && plies) verdict.draw(shown);
    if (!animator.running) draw();
  }

  /** @param {Events["replay"]} replay */
  function introduce(replay) {
    heading.textContent = `Review: ${title(client.games, replay.game)}`;
    terms.textContent = [replay.date, details(replay)].filter(Boolean).join(" · ");
    const isOpen = (replay.winners === undefined && tokenOf(id)) || client.game?.start.id === id;
    links.append(
      button("Download", () => downloadRecord(client, id)),
      button("Rules", () => openRules(client, replay.game)),
    );
    if (isOpen) links.append(link("To the table", `game/${id}`));
    if (replay.tournament) links.append(link("Standings", `tournament/${replay.tournament}`));
    if (id === PASTED) links.after(...pastedNotes(Number(number), pasted?.read.fault ?? null));
  }

  /** @param {string} ply */
  async function fetch(ply) {
    try {
      const replay = await client.connection.query("replay", `${key()} ${ply}`);
      if (!closed.aborted) show(replay);
    } catch (error) {
      if (shown || isRefusal(error, "offline")) return setText(text, complaint(error));
      showMissing(node, "This game cannot be shown", ["To the lobby", ""], error);
    }
  }

  /** @param {(typeof wishes)[number]} wish */
  async function go(wish) {
    // A slider that is dragged asks faster than the server answers.
    if (wishes.length > 3) wishes.pop();
    if (wishes.push(wish) > 1) return;
    for (; wishes.length; wishes.shift()) {
      const ply = shown && wishes[0](shown);
      if (ply !== null && ply !== shown?.ply) await fetch(String(ply));
    }
  }

  /** @type {[Parameters<typeof icon>[0], string, string, (typeof wishes)[number]][]} */
  const moves = [
    ["first", "Start", "Home", () => 0],
    ["previous", "Back", "ArrowLeft", ({ previous }) => previous],
    ["next", "Next", "ArrowRight", ({ next }) => next],
    ["last", "End", "End", ({ plies }) => plies],
  ];
  document.addEventListener(
    "keydown",
    (event) => {
      const wish = moves.find(([, , key]) => key === event.key)?.[3];
      const isTaken =
        event.defaultPrevented || event.altKey || event.target instanceof HTMLInputElement;
      if (!wish || isTaken) return;
      event.preventDefault();
      go(wish);
    },
    { signal: closed },
  );
  board.node.addEventListener("click", () => animator.skip());

  const controls = moves.map(([picture, label, , wish]) =>
    button([icon(picture), label], () => go(wish), "quiet"),
  );
  const playOn = button(
    [icon("computer"), "Play on"],
    () => shown && offerToPlayOn(client, key(), shown),
    "quiet",
  );
  playOn.hidden = true;
  const node = h(
    "div",
    "table",
    h(
      "div",
      "play",
      players.node,
      board.node,
      h(
        "div",
        "dock",
        h("div", "prompt", headline, text, slider),
        h("div", "actions", controls, playOn),
      ),
    ),
    h(
      "div",
      "side",
      h("div", "about stack", h("div", "", heading, terms), links),
      verdict.node,
      h("section", "card story", h("h2", "", "Moves"), story.node),
    ),
  );
  const load = async () => {
    if (id === PASTED) {
      if (!pasted) return redirect("open");
      try {
        await paste(client, { ...pasted.source, number: Number(number) });
      } catch (error) {
        setText(text, complaint(error));
        return shown ?? links.replaceChildren(...pastedNotes(Number(number), null));
      }
    }
    await fetch(String(shown?.ply ?? ""));
  };
  return { title: "Review", node, load };
}

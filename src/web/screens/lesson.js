// One game's lessons: the explanation, a board to play on, and what the move did.

import { Animator } from "../board/animator.js";
import { Board, targetOf } from "../board/board.js";
import { pitName } from "../board/describe.js";
import { lastMoveMarks } from "../board/keyframes.js";
import { isRefusal } from "../connection.js";
import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { Attempt } from "../lesson/attempt.js";
import { advice } from "../lesson/words.js";
import { announce, report } from "../notices.js";
import { enter } from "../play.js";
import { placeRoute, redirect } from "../routes.js";
import { courses, openRules } from "../rules.js";
import { lessonsDone } from "../storage.js";
import { Decision } from "../table/decision.js";
import { enableSpokenKeys, moveField } from "../table/keyboard.js";
import { capitalised } from "../words.js";
import { showMissing } from "./missing.js";

/** @import { Events, Target } from "../protocol.d.ts" */

/** @returns {number} That of `#learn/bao/3`, or 0. */
const numberInAddress = () => Number(/^#learn\/[\w-]+\/(\d{1,3})/.exec(location.hash)?.[1] ?? 0);

/** @type {import("../main.js").ScreenMaker} */
export function lessonScreen(client, key, closed) {
  const [attempt, board] = [new Attempt(), new Board(closed)];
  const animator = new Animator(draw, false, closed);
  const decision = new Decision(client, attempt, draw, (move) => `learn move ${move}`);
  const [place, heading, text] = [h("p", "faint"), h("h1", "", "Lesson"), h("div", "prose")];
  const [prompt, contents] = [h("div", "prompt"), h("ol", "rows")];
  const firstTask = h("p", { class: "first-task", "aria-hidden": "true" });
  const progress = h("progress", { "aria-label": "Lessons done" });
  /** The lesson that was last asked for. */
  let wanted = 0;

  /** @param {string} action */
  const act = (action) => client.connection.run(`learn ${action}`).catch(report);
  /** @param {number} number */
  const go = (number) => (number === wanted ? open() : redirect(`learn/${key}/${number}`));
  const next = () => (wanted === attempt.lesson?.lessons.length ? act("next") : go(wanted + 1));
  const focusBoard = () =>
    /** @type {HTMLElement | null} */ (board.surface.querySelector("[tabindex='0']"))?.focus({
      preventScroll: true,
    });

  async function open() {
    try {
      wanted = numberInAddress();
      if (!wanted) return await goToFirstUndone();
      await client.enter(`learn ${key} ${wanted}`);
    } catch (error) {
      if (isRefusal(error, "offline")) return;
      if (isRefusal(error, "already_playing")) {
        const why = "Finish it first, or agree on a pause.";
        showMissing(node, "You are in a game", ["Back to the game", placeRoute(client)], why);
      } else if (isRefusal(error, "not_found") || isRefusal(error, "unknown_game")) {
        const why = "Only some games have lessons, and the link may be incomplete.";
        showMissing(node, "There is no such lesson", ["All lessons", "learn"], why);
      } else report(error);
    }
  }

  async function goToFirstUndone() {
    const lessons = (await courses(client)).find(({ game }) => game === key)?.lessons ?? [];
    const index = lessons.findIndex((title) => !lessonsDone.get()[key]?.includes(title));
    if (!closed.aborted) go(Math.max(index, 0) + 1);
  }

  /** @param {Events["lesson"]} lesson */
  function receive(lesson) {
    const { game, title, lessons, number, cause, played, task } = lesson;
    const [name, before] = [lessons[number - 1], attempt.lesson];
    // It takes the place of a refusal.
    if (!node.contains(content)) Object.assign(node, { className: "" }).replaceChildren(content);
    attempt.apply(lesson);
    animator.skip();
    animator.add({
      layout: (played.length && before ? before : lesson).layout,
      steps: [],
      text: "",
    });
    played.forEach((move) => animator.add(move));
    const done = new Set(lessonsDone.get()[game]);
    if (!task) lessonsDone.set({ [game]: [...done.add(name)] });
    Object.assign(progress, {
      max: lessons.length,
      value: lessons.filter((one) => done.has(one)).length,
    });
    place.textContent = `${title} · lesson ${number} of ${lessons.length}`;
    heading.textContent = name;
    if (cause === "start") firstTask.textContent = task;
    redraw(text, lesson.paragraphs, () => lesson.paragraphs.map((words) => h("p", "", words)));
    redraw(contents, [number, [...done]], () =>
      lessons.map((title, index) => contentsItem(title, index + 1, done.has(title))),
    );
    const current = /** @type {HTMLElement} */ (contents.children[number - 1]);
    contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
    if (cause === "start" && before) {
      scrollTo(0, 0);
      heading.focus({ preventScroll: true });
    }
    const told = advice(lesson, attempt);
    const lead = cause === "start" ? lesson.paragraphs : [played[0]?.text];
    announce([...lead, told.headline && `${told.headline}.`, ...told.texts, told.task].join(" "));
  }

  /** @type {(title: string, number: number, isDone: boolean) => HTMLElement} */
  const contentsItem = (title, number, isDone) =>
    h(
      "li",
      "",
      h(
        "button",
        { type: "button", "aria-current": number === wanted && "step", onclick: () => go(number) },
        h("span", "what", `${number}. ${title}`),
        isDone && h("span", "tag", "Done"),
      ),
    );

  function draw() {
    const [{ lesson, state, played }, { running }] = [attempt, animator];
    if (!lesson || !state) return;
    const marks = lastMoveMarks(played.at(-1)?.steps ?? []);
    const view = running
      ? { layout: running.layout, marks: running.marks, pace: running.pace, choices: [] }
      : { layout: state.layout, marks, pace: null, ...decision.marks() };
    board.draw({ names: lesson.players, reader: 0, ...view });

    const told = running
      ? { headline: "", texts: [running.move.text], task: "" }
      : advice(lesson, attempt);
    const hadFocus = prompt.contains(document.activeElement);
    prompt.classList.toggle("call", !running && !attempt.showsMistake);
    prompt.classList.toggle("mistake", !running && attempt.showsMistake);
    const isChanged = redraw(prompt, [told, !running && decision.listed], () => [
      told.headline && h("h2", "", told.headline),
      ...told.texts.map((words) => h("p", "", words)),
      told.task && h("p", "task", told.task),
      !running && h("div", "answers", answers(lesson)),
    ]);
    if (isChanged && lesson.cause !== "start") showPlay();
    const isInPlay = hadFocus || board.surface.contains(document.activeElement);
    if (isChanged && isInPlay && !running && !attempt.isAsked) focusAnswer();
    else if (hadFocus && !prompt.contains(document.activeElement)) focusBoard();
  }

  /**
   * @param {Events["lesson"]} lesson
   * @returns {HTMLElement[]}
   */
  function answers({ game, task, closing }) {
    if (attempt.showsMistake) return [button("Try again", takeBack, "primary")];
    if (closing)
      return [button("Play the computer", () => enter(client, `bot ${game} 1`), "primary")];
    if (!task) return [button("Next lesson", next, "primary")];
    return decision.listed.map(({ move, caption }) =>
      button([h("b", "", move), " ", capitalised(caption)], () => decision.play(move)),
    );
  }

  /** On a phone the explanation pushes the prompt out of sight. */
  const showPlay = () => play.scrollIntoView({ block: "nearest" });
  const focusAnswer = () => prompt.querySelector("button")?.focus({ preventScroll: true });

  function takeBack() {
    attempt.takeBack();
    draw();
    announce(`The move is taken back. ${attempt.lesson?.task}`);
  }

  /**
   * One of the learner's pits that has no move is sent by its name, so that the server says why.
   * @param {Target | null} target
   */
  function press(target) {
    const layout = attempt.state?.layout;
    const hasMove = decision.choices.some((choice) => choice.target?.pit === target?.pit);
    const rows = layout?.kind === "pits" && attempt.isAsked && !hasMove ? layout.rows : [];
    for (const row of rows.filter(({ side }) => side === "south")) {
      const pit = row.pits.find(({ place }) => place === target?.pit);
      if (pit) return decision.play(pitName(row, pit));
    }
    if (decision.press(target) !== "list") return;
    focusAnswer();
    showPlay();
  }

  board.node.addEventListener("click", (event) => {
    if (animator.running) animator.skip();
    else if (attempt.showsMistake) takeBack();
    else press(targetOf(event));
  });
  enableSpokenKeys(board.surface, attempt);

  /** @type {[Parameters<typeof icon>[0], string, () => unknown][]} */
  const controls = [
    ["previous", "Back", () => go(Math.max(wanted - 1, 1))],
    ["hint", "Hint", () => act("hint")],
    ["undo", "Restart", open],
    ["rules", "Rules", () => openRules(client, key, false)],
    ["next", "Skip", next],
  ];
  const actions = controls.map(([picture, label, action]) =>
    button([icon(picture), label], action, "quiet"),
  );
  const play = h("div", "play", board.node, h("div", "dock", prompt, h("div", "actions", actions)));
  const content = h(
    "div",
    "lesson",
    h("section", "explanation", place, progress, heading, text, firstTask),
    play,
    h("section", "card contents", h("h2", "", "Lessons"), contents, moveField(attempt, decision)),
  );
  const node = h("div", "", content);
  node.addEventListener("keydown", ({ key }) => key === "Escape" && decision.cancel());
  return {
    title: "Learn",
    node,
    load: open,
    update({ event }) {
      if (event?.event === "lesson" && event.number === wanted) receive(event);
      if (numberInAddress() !== wanted) open();
      draw();
    },
  };
}

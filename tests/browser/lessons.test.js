// Lessons in the page: finding them, solving them by touch and by keyboard, and keeping progress.

import assert from "node:assert/strict";
import test from "node:test";
import {
  assertShows,
  assertUsable,
  confirm,
  DESKTOP,
  press,
  promptSays,
  sees,
  Server,
  tapMove,
  visit,
} from "./support.js";

/** The learner's pits are the ones that say "Your". */
const pit = (page, name) => page.getByRole("button", { name: new RegExp(`^Your pit ${name},`) });
const isAt = (page, title) => sees(page, title, "h1");

test("a newcomer finds the lessons, errs, takes a hint, and keeps their progress", async (t) => {
  const server = await Server.start(t);
  const program = await server.program(t, "learn kalah");
  const start = program.latest.lesson.layout;
  const page = await visit(t, server.url());
  await press(page, "Learn to play");
  await assertUsable(page, "6 lessons");
  await press(page, /^Kalah/);
  await assertUsable(page, "Choose the pit whose last seed");

  await pit(page, 1).click();
  await assertUsable(page, "That is one short");
  await program.run("1");
  await assertShows(page, program.latest.lesson.played[0].layout);
  await press(page, "Try again");
  await assertShows(page, start);
  await press(page, "Hint");
  await promptSays(page, "Every pit has 4 seeds");
  await press(page, "Hint");
  await page.locator(".surface .hinted").click();
  await assertUsable(page, "Next lesson");
  await press(page, "Next lesson");
  await isAt(page, "Your store");

  await page.reload();
  await isAt(page, "Your store");
  await page.goto(server.url("learn"));
  await sees(page, "1 of 6 done");
  await press(page, /^Kalah/);
  await isAt(page, "Your store");
  await press(page, "Back");
  await isAt(page, "Sowing");
  await press(page, "6. Seeing a threat");
  await isAt(page, "Seeing a threat");
  await press(page, "Skip");
  await press(page, "Play the computer");
  await promptSays(page, "Your move");
});

test("all of Bao's lessons can be solved by touch on a phone", async (t) => {
  const server = await Server.start(t);
  const program = await server.program(t, "learn bao");
  const page = await visit(t, server.url("new/bao"));
  await press(page, /^Learn Bao in/);
  for (const title of program.latest.lesson.lessons) {
    await isAt(page, title);
    while (program.latest.lesson.task) {
      await promptSays(page, program.latest.lesson.task);
      for (const command of ["hint", "hint"]) await program.run(command);
      const { answer, choices } = program.latest.lesson;
      const { target } = choices.find(({ move }) => move === answer);
      await page.locator(`[data-pit="${target.pit}"]`).click();
      if (choices.filter((choice) => choice.target.pit === target.pit).length > 1)
        await page.locator(".answers").getByText(answer, { exact: true }).click();
      await program.run(answer);
      await promptSays(page, program.latest.lesson.comment);
      await assertShows(page, program.latest.lesson.layout);
    }
    if (!program.latest.lesson.closing) await press(page, "Next lesson");
    await program.run("next");
  }
  await assertUsable(page, "That was the last lesson");
});

test("a lesson is played by keyboard, with animation, and is spoken", async (t) => {
  const server = await Server.start(t);
  const options = { ...DESKTOP, reducedMotion: "no-preference", colorScheme: "dark" };
  const page = await visit(t, server.url("learn/bao/4"), options);
  await assertUsable(page, "Take the larger number", ".prompt");
  await pit(page, "A5").focus();
  await page.keyboard.press("Enter");
  await sees(page, "You must capture when you can.", "#toasts");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await sees(page, /captured 2 seeds.*Right\./, "#announcer");
  await page.locator(":focus", { hasText: "Next lesson" }).waitFor();
  await page.keyboard.press("Enter");
  await isAt(page, "Kichwa and kimbi");
  await page.getByPlaceholder("Type a move").fill("a7r");
  await page.keyboard.press("Enter");
  await promptSays(page, "the right-hand kimbi");
});

test("a lesson costs no game, and outlasts a restart of the server", async (t) => {
  const server = await Server.start(t);
  const friend = await server.program(t, "host oware north");
  const page = await visit(t, server.url(`join/${friend.latest.hosted.code}`));
  await press(page, "Join");
  await tapMove(page);
  await press(page, "Rules");
  await confirm(page, /^Learn Oware/);
  await assertUsable(page, "You are in a game");
  assert.equal(friend.latest.over, undefined);

  const learner = await visit(t, server.url("learn/omweso"));
  await assertUsable(learner, "There is no such lesson");
  await learner.goto(server.url("learn/toguz/99"));
  await sees(learner, "There is no such lesson");
  await learner.goto(server.url("learn/toguz/2"));
  await promptSays(learner, "Make a capture");
  await server.kill();
  await sees(learner, "No connection", "#link-status");
  await server.run();
  await learner.locator(".surface .legal").last().click();
  await promptSays(learner, "Their pit 4 held 7");
});

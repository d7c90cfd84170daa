// The page for everyone: by keyboard, by screen reader, in both themes, with and without motion.

import assert from "node:assert/strict";
import test from "node:test";
import {
  assertShows,
  assertUsable,
  browser,
  DESKTOP,
  open,
  PHONE,
  press,
  promptSays,
  Server,
  sees,
  tapMove,
  visit,
} from "./support.js";

const MAX_BYTES = 150_000;

for (const [device, options] of Object.entries({
  "a light phone": PHONE,
  "a dark desktop": { ...DESKTOP, colorScheme: "dark" },
})) {
  test(`axe finds no fault in any screen on ${device}`, async (t) => {
    const server = await Server.start(t);
    const other = await server.program(t, "name Ann", "host bao 5+3");
    const page = await visit(t, server.url(), options);
    const check = (text, where) => assertUsable(page, text, where);
    await check("Ann");
    await press(page, /Settings/);
    await check("Colours", "dialog");
    await page.goto(server.url("games"));
    await check("Choose a game");
    await press(page, /^Oware/);
    await check("Choose one of your pits");
    await press(page, /Invite a friend/);
    await check("Copy link");
    await page.goto(server.url());
    await press(page, /Play anyone/);
    await check("Looking for an opponent");
    await page.goto(server.url(`join/${other.latest.hosted.code}`));
    await check("Ann invites you");
    await press(page, "Join");
    await other.until(({ state }) => state);
    await other.takeTurn();
    await other.run("say hello");
    await check("Your move", ".prompt");
    await press(page, "Rules");
    await check("How to play Bao", "dialog");
    await press(page, "Close");
    await press(page, "More");
    await check("Resign", "dialog");
    await press(page, "Close");
    await other.run("resign");
    await check("Rematch");
    await press(page, "Review");
    await check("Download");
    await press(page, "History");
    await other.run(`challenge ${await page.locator(".me bdi").textContent()}`);
    await check("You won");
    await press(page, "Decline");
    for (const game of ["kalah", "tchouba", "nimmt"]) {
      await page.goto(server.url(`new/${game}`));
      if (game === "nimmt") await page.getByLabel(/Seats/).fill("10");
      await press(page, /Play the computer/);
      await tapMove(page);
      await page.locator(".told").first().waitFor({ state: "attached" });
      await check("Your move", ".prompt");
    }
  });
}

/** Presses Tab until the focus is on something that matches. */
async function tabTo(page, selector) {
  for (let presses = 0; presses < 40; presses++) {
    if (await page.locator(`${selector}:focus`).count()) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${selector}`);
}

test("a whole game needs only the keyboard, and all of it is spoken", async (t) => {
  const server = await Server.start(t, "--game", "kalah:pits=4,seeds=3");
  const page = await visit(t, server.url(), DESKTOP);
  await tabTo(page, ".way:nth-child(3)");
  await page.keyboard.press("Enter");
  await sees(page, "Looking for an opponent");
  const other = await server.program(t, "name Ann", "play");
  await sees(page, "Your move.", "#announcer");
  await tabTo(page, ".pit");
  assert.equal(await page.locator(".surface [tabindex='0']").count(), 1);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "Your pit 2, 3 seeds");
  await page.keyboard.press("ArrowUp");
  assert.equal(await focused(), "Ann’s pit 3, 3 seeds");
  await page.keyboard.press("ArrowDown");
  const spoken = {
    b: "Your row, from 1: 3, 3, 3, 3",
    m: "1, 2, 3, 4",
    s: "you 0 seeds and Ann 0 seeds",
    c: "no clock",
    l: "Nobody has moved",
  };
  for (const [key, words] of Object.entries(spoken)) {
    await page.keyboard.press(key);
    await sees(page, words, "#announcer");
  }

  while (other.latest.state.to_move.length) {
    const { ply } = other.latest.state;
    await promptSays(page, "Your move");
    for (const key of Array(3).fill("ArrowLeft")) await page.keyboard.press(key);
    for (let pit = 1; pit < 4 && /, 0 seeds/.test(await focused()); pit++)
      await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await other.until(({ state }) => state.ply > ply);
    await other.takeTurn();
    await assertShows(page, other.latest.state.layout);
    if (other.latest.state.last.seat === 1) await sees(page, "Ann sowed", "#announcer");
  }
  await sees(page, "Game over", "#announcer");
  assert.equal(
    await page
      .locator("#announcer")
      .getByText(/\d:\d\d/)
      .count(),
    0,
  );
});

test("lists of moves, cards and the move field work by keyboard", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, server.url("new/bao"), DESKTOP);
  await press(page, /Play the computer/);
  await promptSays(page, "Your move");
  await tabTo(page, ".pit");
  await page.keyboard.press("Enter");
  assert.match(await page.locator(":focus").textContent(), /Sow to the/);
  await page.keyboard.press("Enter");
  await sees(page, /^You (added|put|sowed)/, "#announcer");
  assert.equal(await page.locator(".pit:focus").count(), 1);

  await page.goto(server.url("new/nimmt"));
  await press(page, /Play the computer/);
  await promptSays(page, "Your move");
  await tabTo(page, "[data-card]");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await sees(page, "Cards shown", "#announcer");
  assert.equal(await page.locator(".surface :focus").count(), 1);

  await page.goto(server.url("new/oware"));
  await press(page, /Play the computer/);
  await promptSays(page, "Your move");
  await page.getByLabel(/Type a move/).fill("9");
  await page.keyboard.press("Enter");
  await sees(page, /Play 1, 2/, "#announcer");
  await page.keyboard.type("3\n");
  await sees(page, "You sowed 4 seeds from pit 3", "#announcer");
});

test("a move is animated, and a tap skips to its end without playing", async (t) => {
  const server = await Server.start(t);
  const other = await server.program(t, "host oware");
  const page = await visit(t, server.url(`join/${other.latest.hosted.code}`), {
    ...PHONE,
    reducedMotion: "no-preference",
  });
  await page.clock.install();
  await press(page, "Join");
  await promptSays(page, "Waiting for");
  await page.clock.pauseAt(Date.now() + 1000);
  await other.run("6");
  await page.locator(".board.moving").waitFor();
  const inHand = () => page.locator(".hand .count").textContent();
  assert.equal(await inHand(), "4");
  await page.clock.runFor(700);
  assert.equal(await inHand(), "2");
  await page.getByRole("button", { name: /^Your pit 5/ }).dispatchEvent("click");
  await assertShows(page, other.latest.state.layout);
  await page.getByRole("button", { name: "Your pit 4, 5 seeds, last seed fell here" }).waitFor();
  await page.getByRole("button", { name: /^Your pit 1/ }).dispatchEvent("click");
  assert.deepEqual((await other.until(({ state }) => state.ply === 2 && state)).last, {
    seat: 1,
    move: "1",
  });
});

for (const [screen, route, last] of [
  ["a game", "new/nimmt", ".card-backs"],
  ["a tournament", "tournament/CODE", ".qr svg"],
]) {
  test(`a first visit to ${screen} is small, and comes from its own server`, async (t) => {
    const server = await Server.start(t);
    const maker = await server.program(t, "tournament new swiss kalah");
    const context = await browser(t);
    const requests = [];
    context.on("request", (request) => requests.push(request));
    const page = await open(
      context,
      server.url(route.replace("CODE", maker.latest.tournament.code)),
    );
    await page.locator(last).waitFor();
    await page.waitForLoadState("networkidle");
    assert.deepEqual(
      requests.filter((request) => !request.url().startsWith(server.url())),
      [],
    );
    const sizes = await Promise.all(requests.map((request) => request.sizes()));
    const bytes = sizes.reduce(
      (sum, size) => sum + size.responseBodySize + size.responseHeadersSize,
      0,
    );
    t.diagnostic(`${bytes} bytes in ${requests.length} responses`);
    assert.ok(bytes > 10_000 && bytes < MAX_BYTES, `${bytes} bytes`);
  });
}

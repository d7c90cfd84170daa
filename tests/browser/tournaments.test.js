// Tournaments, from their making to the final standings.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import {
  assertUsable,
  browser,
  confirm,
  DESKTOP,
  fill,
  intercept,
  logIn,
  open,
  PASSWORD,
  press,
  reaches,
  Server,
  sees,
  tapMove,
  visit,
} from "./support.js";

/** South's one move ends it in a draw. */
const TINY = "kalah:pits=1,seeds=1";

async function join(page, name) {
  await fill(page, "Your name", name);
  await press(page, /^Join/);
  await sees(page, `You are in, as ${name}`);
}

async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFile(await download.path(), "utf8");
}

function standings(page) {
  return page
    .locator("section .figures tbody tr")
    .evaluateAll((rows) => rows.map(({ cells }) => [cells[1].textContent, cells[2].textContent]));
}

/** Ann, on the line port, has made it and entered. Ben has entered from a phone. */
async function entered(t, terms, prepare = () => {}) {
  const server = await Server.start(t);
  const ann = await server.program(t, "name Ann", `tournament new ${terms}`);
  const { code } = ann.latest.tournament;
  await ann.run(`join ${code}`);
  const context = await browser(t);
  await prepare(context);
  const page = await open(context, server.url(`join/${code}`));
  await join(page, "Ben");
  return { server, ann, code, context, page };
}

/** Both move once, to show that the game is alive. */
async function assertPlays(page, other) {
  await other.until(({ state, start }) => state?.ask || state?.to_move.includes(1 - start.seat));
  await other.takeTurn();
  const { ply } = other.latest.state;
  await tapMove(page);
  await other.until(({ state }) => state.ply > ply);
  assert.equal(other.latest.over, undefined);
}

test("a small event runs from its making to the final standings, with one entrant on TCP", async (t) => {
  const server = await Server.start(t, "--game", TINY);
  const desktop = await browser(t, { ...DESKTOP, colorScheme: "dark" });
  const maker = await open(desktop, server.url());
  await press(maker, "Club");
  await press(maker, "Make a tournament");
  await fill(maker, "Your name", "Ann");
  await maker.getByLabel("System").selectOption("robin");
  await fill(maker, "Break, in seconds", "0");
  await assertUsable(maker, "an even number of rounds");
  await press(maker, "Make it");
  await join(maker, "Ann");
  const [projector] = await Promise.all([desktop.waitForEvent("page"), press(maker, /projector/)]);
  await assertUsable(projector, "Scan to join");
  const phone = await visit(t, await maker.getByLabel("Link", { exact: true }).inputValue());
  await assertUsable(phone, "Open for entries");
  await join(phone, "Zoë<b>");
  const cy = await server.program(t, "name Cy", await maker.locator("kbd").textContent());
  await sees(maker, "3 entrants");
  await press(phone, "History");
  await press(maker, "Start");
  await confirm(maker, "Start");

  const pages = { Ann: maker, "Zoë<b>": phone };
  const points = { Ann: 0, "Zoë<b>": 0, Cy: 0 };
  for (let round = 1; round <= 3; round++) {
    await cy.until(({ pairing }) => pairing?.round === round);
    const [{ south, north }] = (await cy.run("standings")).boards;
    for (const [name, page] of Object.entries(pages)) {
      const side = { [south]: "south", [north]: "north" }[name];
      await sees(page, `Round ${round} of 3: you ${side ? `play ${side}` : "rest"}`, "#announcer");
      if (side) await sees(page, `Round ${round} of tournament`);
    }
    if (pages[south]) await tapMove(pages[south]);
    else await cy.until(({ state }) => state?.ask).then(() => cy.takeTurn());
    points[south] += 0.5;
    points[north] += 0.5;
  }

  await cy.until(({ tournament }) => tournament.status === "finished");
  const final = (await cy.run("standings")).players.map(({ name, points }) => [name, `${points}`]);
  assert.deepEqual(
    final.toSorted(),
    Object.entries(points)
      .map(([name, sum]) => [name, `${sum}`])
      .toSorted(),
  );
  for (const page of [maker, phone]) {
    await press(page, "Standings");
    await sees(page, "Final standings");
    assert.deepEqual(await standings(page), final);
    await page.getByText("Cross-table").click();
    await assertUsable(page, "R3", ".scroller");
    assert.equal(await page.locator("a.result").count(), 6);
  }
  await assertUsable(projector, "Final standings");
  assert.deepEqual(
    await projector.locator(".sheet:not(.boards) bdi").allTextContents(),
    final.map(([name]) => name),
  );
  await cy.run("tournament records");
  assert.equal(await downloaded(maker, "All games"), cy.latest.records.text);
  await cy.run("tournament csv");
  assert.equal(await downloaded(phone, "Standings as CSV"), `\uFEFF${cy.latest.csv.text}`);
  await phone.locator("a.result").first().click();
  await sees(phone, "Review: Kalah");
});

test("an entrant is back after a reload and a killed server, on any screen", async (t) => {
  const { server, ann, code, context, page } = await entered(t, "swiss oware");
  const projector = await open(context, server.url(`projector/${code}`), ".projector");
  await page.goto(server.url("games"));
  await page.reload();
  await sees(page, "Choose a game");
  await server.kill();
  await sees(page, "No connection", "#link-status");
  await server.run();
  const again = await server.program(
    t,
    `resume ${ann.latest.tournament.token}`,
    "tournament start",
  );
  await assertPlays(page, again);
  await assertUsable(page, "Round 1 of tournament");
  await press(page, "More");
  assert.doesNotMatch(
    await page.locator("dialog, .dock").allTextContents().then(String),
    /pause|Call it off|Hint|Undo/i,
  );
  await page.reload();
  await reaches(page, 1);
  await assertPlays(page, again);
  await sees(projector, "1 game in play");

  await page.goto(server.url(`tournament/${code}`));
  await press(page, "Leave");
  await sees(page, "this resigns it", "dialog");
  await confirm(page, "Leave");
  assert.equal((await again.until(({ over }) => over)).reason, "resigned");
});

test("leaving a table just as a round begins does not resign the new game", async (t) => {
  let held = null;
  const prepare = (context) =>
    intercept(context, (message, socket) =>
      held ? void held.push(() => socket.send(message)) : message,
    );
  const { server, ann, page } = await entered(t, "swiss oware", prepare);
  const cy = await server.program(t, "host public");
  await server.program(t, `join ${cy.latest.hosted.code}`);
  await page.goto(server.url(`watch/${(await cy.until(({ start }) => start)).id}`));
  await sees(page, "Watching");
  held = [];
  await ann.run("tournament start");
  await ann.until(({ state }) => state);
  await press(page, "Games");
  await sees(page, "Choose a game");
  held.forEach((send) => send());
  held = null;
  await assertPlays(page, ann);
});

test("a second tab gets the place only when asked, and the first does not take it back", async (t) => {
  const { ann, context, page } = await entered(t, "swiss oware");
  const second = await open(context, page.url());
  await press(second, "Play here");
  await sees(page, "has moved to another window", "#announcer");
  await page.reload();
  await sees(page, "Play here");
  await ann.run("tournament start");
  await assertPlays(second, ann);
  await sees(page, "1 game in play");
});

test("the maker holds a round, removes an entrant and ends a medley, also from another device", async (t) => {
  const server = await Server.start(t, "--ephemeral");
  await server.program(t, `register Ann ${PASSWORD}`);
  const page = await visit(t, server.url("login/organise"));
  await logIn(page, "Ann");
  await press(page, /Add a game/);
  await page.getByLabel("Then").selectOption("nimmt");
  await fill(page, "Rounds", "3");
  await fill(page, "Break, in seconds", "600");
  await press(page, "Make it");
  await sees(page, "in memory only");
  const join = await page.locator("kbd").textContent();
  const entrants = await Promise.all(
    ["Ben", "Cy", "Di Two"].map((name) => server.program(t, `name ${name}`, join)),
  );
  const [ben] = entrants;
  assert.deepEqual(ben.latest.tournament.games, ["kalah", "nimmt"]);
  await sees(page, "3 entrants");
  await press(page, "Remove an entrant");
  await page.locator("dialog select").selectOption("Di Two");
  await confirm(page, "Remove");
  await entrants[2].until(({ tournament }) => tournament.cause === "removed");
  await press(page, "Start");
  await confirm(page, "Start");
  await press(page, "Hold the next round");
  await sees(page, "Release the next round");
  await ben.until(({ state }) => state);
  await ben.run("resign");

  const other = await visit(t, server.url("login"));
  await logIn(other, "Ann");
  await press(other, /Swiss by Ann/);
  await sees(other, "Round 2 is on hold");
  await press(other, "Release the next round");
  await assertUsable(page, /Round 2 of 3 begins in (10:00|9:\d\d)/);
  await press(page, "End");
  await confirm(page, "End it");
  await sees(page, "Cy wins");
  await sees(page, "It was ended early.");
});

test("the projector turns its pages for a large field, and its games download as one file", async (t) => {
  const server = await Server.start(t);
  const maker = await server.program(t, `tournament new swiss ${TINY} rounds=3 break=0`);
  const { code } = maker.latest.tournament;
  const names = Array.from({ length: 48 }, (_, index) => `Player number ${index + 10}`);
  const entrants = await Promise.all(
    names.map((name) => server.program(t, `name ${name}`, `join ${code}`)),
  );
  await maker.run("tournament start");
  for (let round = 1; round <= 3; round++) {
    await Promise.all(
      entrants.map(async (one) => {
        const { seat } = await one.until(
          ({ start, state }) => start?.round === round && state?.id === start.id && start,
        );
        if (!seat) await one.run("1");
      }),
    );
  }
  await maker.until(({ tournament }) => tournament.status === "finished");

  const context = await browser(t, { viewport: { width: 1280, height: 720 } });
  await context.clock.install();
  const page = await open(context, server.url(`projector/${code}`), ".projector li");
  const shown = () => page.locator(".sheet:not(.boards) bdi").allTextContents();
  const first = await shown();
  const overflow = (all) => all.map((node) => node.scrollHeight - node.clientHeight);
  assert.deepEqual(await page.locator("html, .sheet").evaluateAll(overflow), [0, 0, 0]);
  await context.clock.fastForward(8000);
  await sees(page, "Page 2 of 2");
  assert.deepEqual([...first, ...(await shown())].toSorted(), names);

  const file = await downloaded(await visit(t, server.url(`tournament/${code}`)), "All games");
  await maker.run("tournament records");
  assert.ok(file.endsWith(maker.latest.records.text) && file !== maker.latest.records.text);
  assert.equal(file.match(/Player number/g).length, names.length * 3);
});

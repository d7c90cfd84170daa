// Accounts, ratings and the operator.

import assert from "node:assert/strict";
import test from "node:test";
import {
  assertUsable,
  browser,
  confirm,
  DESKTOP,
  fill,
  logIn,
  open,
  OPERATOR_KEY,
  PASSWORD,
  press,
  promptSays,
  Server,
  sees,
  stored,
  tapMove,
  visit,
} from "./support.js";

const DARK_DESKTOP = { ...DESKTOP, colorScheme: "dark" };
const TOKEN = /\w{5}-\w{5}-\w{5}/;

/** An account whose holder is away. */
async function register(t, server, name) {
  await (await server.program(t, `register ${name} ${PASSWORD}`)).run("logout");
}

async function loggedIn(t, server, name, options) {
  const page = await visit(t, server.url("login"), options);
  await logIn(page, name);
  return page;
}

test("an account keeps only a key, finds its games anywhere, and leaves nothing at logout", async (t) => {
  const server = await Server.start(t);
  const context = await browser(t);
  const page = await open(context, server.url());
  const tab = await open(context, server.url("games"));
  await press(page, /Settings/);
  await fill(page, "Your name", "Ann");
  await press(page, "Done");
  await sees(page, "Ann", "header");
  await press(page, /Settings/);
  await press(page, "Log in or register");
  await press(page, "Register");
  await fill(page, "The same again", "two words here");
  await fill(page, "Password", "two words here");
  await press(page, "Register");
  await assertUsable(page, "with no blanks");
  await sees(page, "not encrypted");
  for (const label of ["Password", "The same again"]) await fill(page, label, PASSWORD);
  await press(page, "Register");
  await sees(tab, "Ann", "header");
  await sees(page, "Play the computer");
  const ben = await server.program(t, "name Ben", "host oware 3d north");
  await page.goto(server.url(`join/${ben.latest.hosted.code}`));
  await press(page, "Join");
  await promptSays(page, "Your move");
  assert.match(await stored(page), /[0-9a-f]{32}/);
  assert.match(await stored(page), TOKEN);
  assert.ok(!(await stored(page)).includes(PASSWORD));

  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await page.reload();
  await promptSays(page, "Your move");
  assert.match(sent[0], /^#1 login [0-9a-f]{32}$/);
  assert.ok(!sent.some((line) => / name /.test(line)));

  await tab.goto(server.url("account"));
  await press(tab, "Log out");
  for (const one of [page, tab]) {
    await one.waitForFunction(() => !JSON.parse(sessionStorage["mancala/tab"]).account);
    await sees(one, /Guest\d+/, "header");
    assert.doesNotMatch(await stored(one), /Ann|[0-9a-f]{32}/);
    assert.doesNotMatch(await stored(one), TOKEN);
  }
  await ben.until(({ presence }) => presence?.present === false);

  const device = await loggedIn(t, server, "Ann", DESKTOP);
  await sees(device, "It is your move in Oware with Ben.", "#announcer");
  await press(device, /Oware with Ben.*Your move/);
  await tapMove(device);
  await ben.until(({ state }) => state.ply === 1);
});

test("a new password logs out other devices but not other tabs, and an account can be deleted", async (t) => {
  const server = await Server.start(t, "--ephemeral");
  await register(t, server, "Ann");
  const [page, device] = await Promise.all([
    loggedIn(t, server, "Ann", DARK_DESKTOP),
    loggedIn(t, server, "Ann"),
  ]);
  const tab = await open(page.context(), server.url());
  await page.goto(server.url("account"));
  await assertUsable(page, "in memory only");
  await fill(page, "Present password", "not-the-password");
  for (const label of ["New password", "The same again"]) await fill(page, label, "Ünother-one");
  await press(page, "Change the password");
  await sees(page, "not your present password");
  await fill(page, "Present password", PASSWORD);
  await press(page, "Change the password");
  await sees(device, "changed elsewhere", "#announcer");
  await device.waitForFunction(() => !JSON.parse(localStorage["mancala/login"]).key);
  assert.equal(await tab.locator(".me bdi").textContent(), "Ann");

  await page.reload();
  await press(page, "Delete…");
  await fill(page, "Your password", "Ünother-one");
  await confirm(page, "Delete it for good");
  await sees(page, "Your account is deleted.", "#announcer");
  await fill(page, "Name", "Ann");
  await fill(page, "Password", "Ünother-one");
  await press(page, "Log in");
  await assertUsable(page, "do not match");
});

test("rated games move the ratings, which a ladder lists and a profile plots", async (t) => {
  const server = await Server.start(t);
  await register(t, server, "Zoë");
  const ben = await server.program(t, `register Ben ${PASSWORD}`, "host oware 5+3 rated north");
  const page = await visit(t, server.url(`join/${ben.latest.hosted.code}`));
  await press(page, "Log in to join");
  await logIn(page, "Zoë");
  await press(page, "Join");
  const win = async () => {
    await tapMove(page);
    await ben.until(({ state, over }) => state?.ask && !over);
    await ben.takeTurn();
    await ben.run("resign");
  };
  await win();
  await assertUsable(page, "Your rating is now 1662? (+162).", ".prompt");
  await sees(page, "Ben 1338?", ".players");

  await page.goto(server.url("new/oware"));
  await page.getByLabel(/^Rated/).check();
  await press(page, /Invite a friend/);
  await ben.run(await page.locator("kbd").textContent());
  assert.deepEqual([ben.latest.start.rated, ben.latest.start.clock], [true, "10+5"]);
  await win();
  await promptSays(page, "Your rating is now");
  const [{ rating }] = (await ben.run("ratings oware")).players;

  await press(page, "Club");
  await assertUsable(page, "None is on just now.");
  await press(page, "Ratings");
  await assertUsable(page, `${rating}?`, "tbody tr:first-child");
  await press(page, "Zoë");
  await page.getByRole("img", { name: RegExp(`2 games: from 1662 .* to ${rating} `) }).waitFor();
  const heights = await page
    .locator(".plot circle")
    .evaluateAll((all) => all.map((dot) => dot.cy.baseVal.value));
  assert.ok(heights.length === 2 && heights[1] < heights[0], `${heights}`);
  await assertUsable(page, "2 won");
  await press(page, /Oware with Ben/);
  await sees(page, "Review: Oware");
});

test("an account holder who is away is challenged from their profile, and answers later", async (t) => {
  const server = await Server.start(t);
  await register(t, server, "Ann");
  const page = await visit(t, server.url("profile/Ann"), DARK_DESKTOP);
  await press(page, "Challenge");
  await assertUsable(page, "it is a slow game", "dialog");
  await confirm(page, "Challenge");
  await sees(page, "Ann is away");
  const cy = await server.program(t, "name Cy", "challenge Ann oware 1d");

  const ann = await loggedIn(t, server, "Ann");
  await assertUsable(ann, "Cy challenges you to Oware");
  await press(ann.locator(".note", { hasText: "Cy" }), "Decline");
  await cy.until(({ challenge }) => challenge.status === "declined");
  await press(ann.locator(".note", { hasText: "Kalah" }), "Accept");
  await promptSays(page, "Your move");
  await promptSays(ann, "Waiting for Guest");
});

test("the operator announces, kicks, resets, ends, bans and lifts", async (t) => {
  const server = await Server.start(t);
  await register(t, server, "Ann");
  const ben = await server.program(t, `register Ben ${PASSWORD}`, "tournament new swiss kalah");
  const [page, guest] = await Promise.all([
    visit(t, server.url("login"), DARK_DESKTOP),
    visit(t, server.url()),
  ]);
  const unlock = async () => {
    await fill(page, "Operator’s key", OPERATOR_KEY);
    await press(page, "Unlock");
  };
  const act = async (label, whom) => {
    await page.getByLabel("Name or address").fill(whom);
    await press(page, label);
  };
  const guestName = () => guest.locator(".me bdi").textContent();
  await press(page, /operator/);
  await unlock();
  await fill(page, "Announcement", "<b>Lunch</b> at noon");
  await press(page, "Announce");
  await assertUsable(guest, "<b>Lunch</b> at noon", "#announcements");
  assert.ok(!(await stored(page)).includes(OPERATOR_KEY));
  await Promise.all([press(page, "OK"), press(guest, "OK")]);

  await press(page, "End");
  await confirm(page, "End it");
  await ben.until(({ tournament }) => tournament.status === "finished");
  await act("Silence", "Ben");
  await assertUsable(page, /Silenced on .* the account/);
  await press(page, "Lift");
  await sees(page, "Nobody is banned or silenced.");
  await act("Reset the password", "Ann");
  await confirm(page, "Reset the password");
  const password = await page.locator(".secret").textContent();
  await press(page, "Close");

  await act("Kick", await guestName());
  await sees(guest, "The operator has disconnected you.", "#link-status");
  const kicked = await guestName();
  await press(guest, "Reconnect");
  await guest.locator(".me bdi", { hasNotText: kicked }).waitFor({ state: "attached" });
  await act("Ban", await guestName());
  await confirm(page, "Ban");
  await sees(guest, "has banned you");
  await guest.reload();
  await assertUsable(guest, "has banned you");
  await logIn(guest, "Ann", password);
  await guest.reload();
  await sees(guest, "Play the computer");

  // The ban covers the operator's own address.
  await page.reload();
  await page.getByText("For the server’s operator").click();
  await unlock();
  await press(page, "Lift");
  await sees(page, "You have lifted the ban");
  await sees(await visit(t, server.url()), "Play the computer");
});

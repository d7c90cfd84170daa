// Studying a finished game, and opening a record.

import assert from "node:assert/strict";
import test from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  assertShows,
  DESKTOP,
  fill,
  press,
  promptSays,
  sees,
  Server,
  visit,
} from "./support.js";

/** South wins with 1, and loses with 3. It is so near the end that no search is cut short. */
const TRAP = '{"south":[1,0,1,0,0,0],"north":[0,0,0,0,5,0],"stores":[18,23],"turn":"south"}';

async function upload(page, name, buffer) {
  await page.getByLabel("File").setInputFiles({ name, mimeType: "text/plain", buffer });
}

test("a review marks the blunder, shows the better move, and plays on from before it", async (t) => {
  const server = await Server.start(t);
  const host = await server.program(t, "name Ann", `host kalah from ${TRAP}`);
  await server.program(t, "name Ben", `join ${host.latest.hosted.code}`);
  await host.until(({ state }) => state);
  await host.run("3");
  const page = await visit(t, server.url(`replay/${host.latest.start.id}`));
  await promptSays(page, "Move 1 of 1");
  assert.ok(await page.locator(".verdict").isHidden(), "a running game has no verdict");
  assert.ok(await page.getByRole("button", { name: "Play on" }).isHidden());

  await host.run("resign");
  await page.reload();
  await sees(page, "0 mistakes and 1 blunder", ".verdict");
  assert.equal(await page.locator(".lead circle").count(), 1);
  await press(page, /Ann: 3 was a blunder/);
  await promptSays(page, "The start");
  assert.match(await page.locator(".hinted").getAttribute("aria-label"), /pit 1/);
  await assertAccessible(page);
  await assertFitsWidth(page);

  await press(page, "Play on");
  await press(page, "Gentle");
  await page.waitForURL(/#game\//);
  await assertShows(page, (await host.run("replay 0")).layout);
});

test("a pasted record is shown as far as it is good, also after a lost connection", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, server.url("history"), DESKTOP);
  await press(page, "Open a record");
  await fill(page, "Or its text", "quit");
  await press(page, "Open");
  await sees(page, "cannot be read");
  await assertAccessible(page);

  await fill(
    page,
    "Or its text",
    '[Variant "Oware Abapa"]\n[South "<b>Ann"]\n1. A b 2. C d\n3. G a',
  );
  await press(page, "Open");
  await promptSays(page, "Move 4 of 4");
  await sees(page, "The rest could not be read: line 4");
  await sees(page, "<b>Ann is", ".verdict");
  await page.locator(".lead").click({ position: { x: 3, y: 40 } });
  await promptSays(page, "The start");

  await server.kill();
  await page.locator("#link-status:not(:empty)").waitFor();
  await server.run();
  await page.locator("#link-status:empty").waitFor({ state: "attached" });
  await press(page, "Next");
  await promptSays(page, "Move 1 of 4");
  await page.reload();
  await sees(page, "Open a record");
});

test("a file of several games opens in its own encoding, at any of them", async (t) => {
  const server = await Server.start(t);
  const page = await visit(t, server.url("open"));
  await upload(page, "big.txt", Buffer.alloc(300_000, "3 "));
  await sees(page, "over 256 KiB");
  const game = (name) => `[South "${name}"]\n[North "Ben"]\n{${"filler ".repeat(200)}}\n1. A b\n\n`;
  await upload(page, "my games.ogn", Buffer.from(`\uFEFF${game("Ann")}${game("Ася")}`, "utf16le"));
  await sees(page, "Review: Oware");
  await page.getByLabel("Game in the file").selectOption("2");
  await sees(page, "Ася", ".players");
});

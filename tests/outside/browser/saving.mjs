// No game is lost to a slip, to another tab, or to another player.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cellsOf, enter, hands, restingBoard, win } from "./player.mjs";
import { DESKTOP, PHONE, assertOnScreen, isChromium, parseSet, sees, tilefall, visit, writeSet } from "./support.mjs";

const levels = [
  tilefall("generate same --size 6x5 --clearable --par 20000 --count 1 --seed 1"),
  tilefall("certify mayan", "3  1 0  2 1 0  2 3 4 0  3 1 0  2 4 3 4 0"),
].flatMap(parseSet);
writeSet("pack.jsonl", levels);
tilefall("export pack.jsonl --format html -o game.html");
const [same, mayan] = levels;
const moves = cellsOf(same);

async function play(page, from, to) {
  for (const move of moves.slice(from, to)) await hands.mouse(page)(move);
  return restingBoard(page);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return restingBoard(page);
}

/** The downloaded rows, without their seconds. */
async function results(page) {
  await page.evaluate(() => (location.hash = ""));
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".download").click()]);
  return readFileSync(await download.path(), "utf8").trim().split("\n").slice(1).map((row) => row.split(",").slice(0, -1));
}

test("Undo takes back a restart, even after a reload and another move, and Redo goes forward again", () =>
  visit("game.html", DESKTOP, async (page) => {
    await enter(page, 1);
    const [start, one, two] = [await restingBoard(page), await play(page, 0, 1), await play(page, 1, 2)];
    assert.deepEqual(await press(page, "r", "r"), start);
    await sees(page, ".status", "Undo brings back your game of 2 moves");
    await play(page, 0, 1);
    await page.reload();
    assert.deepEqual(await press(page, "u", "u"), two);
    assert.deepEqual(await press(page, "u"), one);
    await page.reload();
    assert.deepEqual(await press(page, "y"), two);
    assert.deepEqual(await press(page, "Control+Shift+Z"), start);
    await press(page, "u");
    await play(page, 2, 3);
    assert.equal(await page.locator(".redo").getAttribute("aria-disabled"), "true");
  }));

test("a win moves no button, and can be undone", () =>
  visit("game.html", PHONE, async (page) => {
    const buttons = () => page.locator("#level footer > *").evaluateAll((all) => all.map((it) => [it.textContent, it.offsetLeft, it.offsetTop]));
    await enter(page, 1);
    const [before, places] = [await play(page, 0, -1), await buttons()];
    await play(page, -1);
    await assertOnScreen(page, ".next", ".undo", ".redo", ".restart", ".ask");
    assert.deepEqual(await buttons(), places);
    await page.locator(".undo").click();
    assert.deepEqual(await restingBoard(page), before);
    await page.locator(".redo").click();
    await page.locator(".victory").waitFor();
    await page.reload();
    assert.deepEqual(await press(page, "u", "u"), before);
  }));

for (const isTold of [true, false]) {
  test(`an older tab follows a newer one, ${isTold ? "as it is told" : "even if it slept through the news"}`, () =>
    visit("game.html", DESKTOP, async (older) => {
      if (!isTold) await older.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
      await older.reload();
      await enter(older, 1);
      const newer = await older.context().newPage();
      await newer.goto(older.url());
      const board = await play(newer, 0, 3);
      if (isTold) await sees(older, ".status", "another tab");
      else await older.waitForFunction(() => Object.values(localStorage).some((text) => JSON.parse(text)?.moves?.length === 3));
      assert.deepEqual(await press(older, "h"), board);
      await newer.reload();
      assert.deepEqual(await restingBoard(newer), board);
    }));
}

test("a reload counts no hint again, asked for or not", { skip: !isChromium }, () =>
  visit("game.html#2", DESKTOP, async (page) => {
    await page.locator("#lesson input").check();
    await page.getByText("Got it").click();
    await press(page, "h");
    await page.reload();
    await press(page, "h");
    await hands.mouse(page)([[0, 0], [1, 0]]);
    await sees(page, ".status", "can no longer be won");
    await page.reload();
    await sees(page, ".status", "can no longer be won");
    assert.deepEqual((await results(page)).map((row) => row.slice(1)), [[mayan.id, "0", "1", "0", "2"]]);
  }));

test("a new player starts afresh, and the one before is kept", { skip: !isChromium }, () =>
  visit("game.html", PHONE, async (page) => {
    await enter(page, 1);
    const start = await restingBoard(page);
    await win(page, same, hands.mouse(page));
    await page.locator(".to-map").click();
    await page.locator(".new-player").dblclick();
    await sees(page, ".count", "0 of 2 solved");
    assert.deepEqual(await page.locator(".roster option").allTextContents(), ["Player 1", "Player 2"]);
    await page.locator(".continue").click();
    await page.getByText("Got it").click();
    assert.deepEqual(await press(page, "u"), start);
    await play(page, 0, 1);
    const [first, second] = await results(page);
    assert.notEqual(first[0], second[0]);
    assert.deepEqual([first[2], second[2]], ["1", "0"]);
    await page.locator(".roster select").selectOption("Player 1");
    await sees(page, ".count", "1 of 2 solved");
  }));

test("progress that release 0.1 saved still loads", { skip: !isChromium }, () =>
  visit("game.html", DESKTOP, async (page) => {
    const saved = {
      player: "p0123456789ab",
      "taught:mayan": true,
      [same.id]: { solved: true, attempts: 3, undos: 4, hints: 5, seconds: 6 },
      [`${same.id}:best:none`]: same.score,
      [`${same.id}:moves`]: null,
      [mayan.id]: { solved: false, attempts: 1, undos: 0, hints: 0, seconds: 6 },
      [`${mayan.id}:moves`]: { board: mayan.board.join("/"), moves: mayan.solution.slice(0, 2) },
    };
    await page.evaluate((saved) => Object.entries(saved).forEach(([key, value]) => localStorage.setItem(`tilefall:${key}`, JSON.stringify(value))), saved);
    await page.reload();
    await sees(page, ".card .stars", "★★★");
    await page.locator(".continue").click();
    await sees(page, ".tally", "1 move left");
    await hands.mouse(page)(cellsOf(mayan)[2]);
    await page.locator(".victory").waitFor();
    assert.deepEqual((await results(page)).map(String), [`${saved.player},${same.id},1,3,4,5`, `${saved.player},${mayan.id},1,1,0,0`]);
  }));

test("a browser that saves nothing says so on every screen, before the first move", () =>
  visit("game.html", PHONE, async (page) => {
    assert.ok(await page.locator(".unsaved").isHidden());
    await page.addInitScript(() => void (Storage.prototype.setItem = () => JSON.parse("refused")));
    await page.reload();
    await assertOnScreen(page, ".unsaved");
    await enter(page, 1);
    await assertOnScreen(page, ".unsaved", "#level .board", ".undo");
  }));

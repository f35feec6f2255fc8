import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { MARKUP, inFolder, parseSet, sees, tilefall, writeSet } from "../support.mjs";
import { read, studio } from "./desk.mjs";

const levels = [1, 2, 3, 4].map((moves) => ({ ...JSON.parse(tilefall(`generate mayan --moves ${moves} --count 1 --seed 1`)), name: `L${moves}` }));
const names = (set) => parseSet(read(set)).map((level) => level.name);

test("levels are added, named, ordered and deleted, and all of it is undone", async () => {
  writeSet("order.jsonl", levels);
  const before = read("order.jsonl");
  await studio("order.jsonl", async (desk, page) => {
    await desk.proven();
    await desk.press("d");
    await desk.name(MARKUP);
    await desk.press("n", "k");
    await page.dragAndDrop(".slot[data-index='5']", ".slot[data-index='3']", { targetPosition: { x: 10, y: 50 } });
    await desk.press("End", "Shift+ArrowLeft", "Home", "Delete");
    await desk.saved();
    assert.deepEqual(names("order.jsonl"), [MARKUP, "L4", "L3", "L2"]);
    await desk.press("Control+z");
    await sees(page, "#curve .legend", "2 dips1 repeated pile1 unproven");
    const cards = await desk.cards();
    assert.ok(cards[1].includes(MARKUP) && cards[1].endsWith("Repeats 1") && cards[2].endsWith("Empty") && cards[4].endsWith("Dip"), cards.join());
    await page.click("[data-do=sort]");
    await desk.saved();
    assert.deepEqual(names("order.jsonl"), ["L1", MARKUP, "L2", "L3", "L4"]);
    await desk.press(...Array(6).fill("Control+z"));
    await desk.saved();
    assert.deepEqual([read("order.jsonl"), read("order.jsonl.drafts")], [before, undefined]);
  });
});

test("chapters and lessons are shown and kept, and so are a line's own stars", async () => {
  const push = JSON.parse(tilefall("certify mayan --moves 1", "11.1."));
  const same = { ...JSON.parse(tilefall("generate same --size 8x6 --count 1 --seed 1")), casual_win_rate: 0.1, name: "Same" };
  const chapter = [push, levels[3], { ...push, introduces: "push", name: "Lesson" }, levels[2], levels[1]];
  writeSet("lessons.jsonl", [...chapter.map((level) => ({ ...level, chapter: "One" })), same]);
  await studio("lessons.jsonl", async (desk, page) => {
    await sees(page, ".slot[data-index='5']", "Par");
    const cards = await desk.cards();
    assert.match(cards[0], /^One .* Needs push too early$/);
    assert.match(cards[2], /Repeats 1 ?New: push$/);
    await desk.press("k");
    await page.click("[data-do=sort]");
    await desk.press("]", "]", "d");
    await desk.proven();
    assert.deepEqual(names("lessons.jsonl"), [undefined, "L4", "Lesson", "Lesson", "L2", "L3", "Same"]);
    assert.equal(read("lessons.jsonl").match(/introduces/g).length, 1);
    await page.dblclick(".slot[data-index='6']");
    await desk.hears("Par");
    const star = tilefall("report --columns one_star", JSON.stringify(same)).split("\n")[1];
    assert.equal(await page.locator("#themes .chip").first().innerText(), `★ ${star}`);
    await desk.press("n");
    await desk.saved();
    assert.deepEqual(JSON.parse(read("lessons.jsonl.drafts")).fields, { casual_win_rate: 0.1 });
  });
});

test("levels are generated into a gap, and added from a file", async () => {
  writeSet("gap.jsonl", [levels[0], levels[3]].map((level) => ({ ...level, chapter: "One" })));
  writeFileSync(inFolder("drawn.txt"), "\ufeffTwins\r\n11.1.\r\n\r\nLoners\r\n1.1..\r\n", "utf16le");
  await studio("gap.jsonl", async (desk, page) => {
    await sees(page, ".slot[data-index='1']", "4 moves");
    await desk.press("g");
    await page.fill("#order [name=count]", "3");
    await page.click("#order .find");
    await page.click("text=Add 3 levels");
    await desk.press("k", "End");
    await desk.choose("[data-do=import]", ["drawn.txt"]);
    await sees(page, ".slot[data-index='6']", "No solution");
    while (parseSet(read("gap.jsonl")).length < 6) await page.waitForTimeout(20);
    assert.deepEqual(names("gap.jsonl"), ["L1", undefined, undefined, undefined, "L4", "Twins"]);
    assert.ok(parseSet(read("gap.jsonl")).every((level) => level.chapter === "One"));
    const five = read("gap.jsonl").split("\n").slice(0, 5).join("\n") + "\n";
    assert.equal(tilefall("select --sort rating", five), five);
    tilefall("verify gap.jsonl");
  });
});

test("a level is played, the exports are the commands' own, and playtests come back", async () => {
  writeSet("out.jsonl", [{ ...JSON.parse(tilefall("certify mayan --moves 1", "11.1.")), name: MARKUP }, ...levels]);
  const rows = [1, 0, 0, 0].map((solved, player) => `p${player},${levels[1].id},${solved},1,0,0,30\n`);
  writeFileSync(inFolder("results.csv"), `player,id,solved,attempts,undos,hints,seconds\n${rows.join("")}`);
  await studio("out.jsonl", async (desk, page) => {
    await desk.proven();
    await desk.press("p");
    const game = page.frameLocator("#game iframe");
    await sees(game, "#level h1", MARKUP);
    for (const x of [3, 2]) {
      const [first, second] = await Promise.all([0, 1].map((at) => game.locator("#level .tiles use").nth(at).boundingBox()));
      await page.mouse.click(first.x + first.width / 2 + x * (second.x - first.x), first.y + first.height / 2);
    }
    await sees(game, "#level", "Cleared in 1 move");
    await desk.press("Escape");
    await page.click("[data-do=pack-view]");
    await desk.choose("[data-do=results]", ["results.csv"]);
    await sees(page, ".slot[data-index='2']", "3 of 4 failed");
    assert.ok(await page.getAttribute("#curve path.played", "d"));
    await page.click("[data-do=export]");
    for (const [format, command] of [["html", "export out.jsonl --format html -o -"], ["booklet", "export out.jsonl --format booklet -o -"], ["csv", "report out.jsonl --results results.csv"]]) {
      assert.equal(readFileSync(await desk.download(`#export [value=${format}]`), "utf8"), tilefall(command), format);
    }
    execFileSync("python3", ["-m", "zipfile", "-e", await desk.download("#export [value=svg]"), inFolder("unzipped")]);
    tilefall("export out.jsonl --format svg -o pictures");
    const [ours, theirs] = ["unzipped", "pictures"].map((folder) => readdirSync(inFolder(folder)).map((name) => [name, read(`${folder}/${name}`)]));
    assert.deepEqual(ours, theirs);
  });
});

test("a pack of 5,000 has only the thumbnails that are in sight", async () => {
  tilefall("generate mayan --moves 2 --count 5000 --seed 1 -o large.jsonl");
  await studio("large.jsonl", async (desk, page) => {
    await desk.press("k", "End");
    await sees(page, ".slot[data-index='4999']", "5000");
    assert.ok((await desk.count(".slot")) < 100);
  });
});

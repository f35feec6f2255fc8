import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOnScreen, parseSet, sees, tilefall } from "../support.mjs";
import { PYRAMID, TABLET, read, studio } from "./desk.mjs";

test("a level is drawn with the mouse, and proven at each step", () =>
  studio("mouse.jsonl", async (desk, page) => {
    await desk.drag([0, 0], [1, 0]);
    await desk.hears("the circle has only 2 blocks");
    await desk.click(2, 0);
    await desk.hears("3 blocks already form a run");
    assert.equal(await desk.count("#board .run"), 1);
    await desk.press("v");
    await desk.drag([2, 0], [3, 2]);
    await desk.hears("1 block floats");
    assert.ok((await desk.count("#board .floating")) > 0);
    assert.deepEqual([read("mouse.jsonl"), await desk.count("dialog[open], #notices p")], [undefined, 0]);
    await page.click("#remedies button");
    await desk.proven();
    assert.equal(await page.getAttribute("#board .winning", "data-move"), "3 0 -1");
    await desk.press("x");
    await desk.click(0, 1);
    await desk.press(">", "m", "<", "4", "r");
    assert.equal(await desk.grid(), "...X.\n1.11.\n");
    await desk.click(0, 0);
    await desk.click(3, 1, { button: "right" });
    await page.selectOption("#variant", "move-the-box");
    await desk.proven();
    assert.deepEqual(parseSet(read("mouse.jsonl"))[0].board, [[], [4], [], [4], [4], [], []]);
    tilefall("verify mouse.jsonl");
    // A stroke is one step, and the shift into the wall was none.
    await desk.press(...Array(9).fill("Control+z"));
    assert.equal(await desk.grid(), "11...\n");
    await desk.press("Control+z");
    await desk.saved();
    assert.deepEqual([read("mouse.jsonl"), read("mouse.jsonl.drafts")], [undefined, undefined]);
    await desk.press(...Array(10).fill("Control+Shift+z"));
    assert.equal(await desk.grid(), ".4.44..\n");
  }));

test("the keys alone will do, and so will a finger", () =>
  studio(
    "hands.jsonl",
    async (desk, page) => {
      await desk.press("ArrowDown", "2", "ArrowRight", " ", "ArrowRight", "Enter", "Shift+ArrowRight", "ArrowUp", "x", "Backspace");
      await desk.proven();
      assert.equal(await desk.grid(), "22.2.\n");
      await page.tap("[data-do=brush-3]");
      await page.touchscreen.tap(...(await desk.at(0, 1)));
      await page.tap("[data-do=drag]");
      const touch = await page.context().newCDPSession(page);
      for (const [type, cell] of [["touchStart", [0, 1]], ["touchMove", [1, 1]], ["touchMove", [2, 0]], ["touchEnd"]]) {
        const points = cell ? [await desk.at(...cell)] : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
      }
      assert.equal(await desk.grid(), "2232.\n");
      await assertOnScreen(page, "#board", "#tools", "#pile", "#verdict", "[data-do=play]");
    },
    TABLET,
  ));

test("the figures are the report's, and each idea can be stepped through", () =>
  studio("ideas.jsonl", async (desk, page) => {
    await desk.paste(PYRAMID);
    await desk.proven();
    const [head, row] = tilefall("report ideas.jsonl").replace(/"[^"]*"/g, "").split("\n").map((line) => line.split(","));
    const cell = (name) => row[head.indexOf(name)];
    for (const name of ["solutions", "ideas", "decoys"]) assert.equal(await desk.figure(name), cell(name));
    assert.equal(await desk.figure("rating"), Number(cell("rating")).toFixed(2));
    assert.deepEqual(await page.locator("#themes .chip").allInnerTexts(), cell("themes").split(" "));
    assert.deepEqual([await desk.count("#board .winning"), await desk.count("#board .decoy")], [cell("winning_first_moves"), cell("decoys")].map(Number));
    const stories = new Set();
    for (const keys of [["i"], ["i"]]) {
      let story = "";
      for (const key of [...keys, ".", ".", "."]) story += (await desk.press(key), await page.innerText("#replay p"));
      assert.equal(await desk.count("#board .tiles use"), 0);
      stories.add(story);
    }
    assert.equal(stories.size, 2);
    await desk.press("Escape");
    assert.equal(await desk.count("#board .tiles use"), 15);
    await desk.paste('{"board":["11.1..."]}');
    await desk.hears("Solved in 1 move");
    assert.equal(await page.inputValue("#variant"), "move-the-box");
  }));

test("a late answer is never shown, and no time is no verdict", () =>
  studio("late.jsonl", async (desk, page) => {
    await desk.paste("11.1.");
    await desk.proven();
    const held = [];
    await page.route("**/studio.inspect", (route) => held.push(route));
    const cancelled = page.waitForEvent("requestfailed");
    await desk.click(3, 1);
    assert.deepEqual([await page.innerText("#verdict"), await desk.figure("rating"), await desk.count("#board .badge")], ["Proving…", "–", 0]);
    await desk.click(4, 4);
    await cancelled;
    while (held.length < 2) await page.waitForTimeout(10);
    for (const route of held.toReversed()) await route.continue().catch(() => {});
    await desk.hears("1 block floats");
    await page.unrouteAll();
    await page.route("**/studio.inspect", (route) => route.continue({ postData: { ...route.request().postDataJSON(), timeLimit: 0.05 } }));
    await page.fill("#depth", "30");
    await desk.paste("6284A\n51739\n4A628\n39517\n284A6\n17395\n");
    await desk.hears("UnknownThe time limit ran out");
    await desk.saved();
    assert.deepEqual(parseSet(read("late.jsonl"))[0].board, [[1], [1], [], [1], []]);
  }));

test("suggestions keep the locks and meet the order, and new levels follow the model", () =>
  studio("help.jsonl", async (desk, page) => {
    await desk.paste(PYRAMID);
    await desk.proven();
    const rating = Number(await desk.figure("rating"));
    await desk.press("l");
    await desk.drag([1, 0], [5, 0]);
    await page.check("#wish [name=idea]");
    await page.selectOption("#wish [name=rating]", "<");
    await page.selectOption("#wish [name=theme]", "cascade");
    await page.click("[data-do=suggest]");
    await page.click("#offers .card");
    await desk.proven();
    assert.notEqual(await desk.grid(), PYRAMID);
    assert.ok((await desk.grid()).endsWith(".14224.\n") && Number(await desk.figure("rating")) <= rating);
    assert.equal(parseSet(tilefall("select help.jsonl --where moves=3 --where ideas=1"))[0].locked.length, 5);
    await page.uncheck("#wish [name=idea]");
    for (const name of ["rating", "theme"]) await page.selectOption(`#wish [name=${name}]`, "");
    for (const [ask, levels] of [["like", 2], ["outline", 3]]) {
      await page.click(`[data-do=${ask}]`);
      await page.click("#offers .card");
      while (parseSet(read("help.jsonl")).length < levels) await page.waitForTimeout(20);
    }
    const [model, filled] = parseSet(read("help.jsonl")).map(({ board }) => board.map((column) => column.length));
    assert.deepEqual(filled, model);
    tilefall("verify help.jsonl --unique");
  }));

test("Same Game has the same editor", () =>
  studio("same.jsonl", async (desk, page) => {
    await page.selectOption("#variant", "same");
    await desk.click(0, 0);
    await desk.hears("No move yet");
    await desk.saved();
    assert.equal(read("same.jsonl"), undefined);
    await desk.paste("RGGR\nRBBR\n");
    await desk.proven();
    assert.deepEqual(await Promise.all(["greedy_score", "par", "cleared"].map(desk.figure)), ["1000", "1004", "Found"]);
    await desk.press("4");
    await desk.click(0, 1);
    await page.click("#size");
    await page.selectOption("#rules [name=scoring]", "n^2");
    await desk.press("Escape");
    await sees(page, "[data-figure=par]", "17");
    await desk.proven();
    assert.equal(await desk.figure("cleared"), "None");
    assert.equal(parseSet(read("same.jsonl"))[0].format, 3);
    tilefall("verify same.jsonl");
    await desk.press("e");
    await desk.drag([1, 0], [1, 1]);
    await desk.hears("1 empty column would close");
  }));

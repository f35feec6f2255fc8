// Plays the exported game as a person would.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { BOARD, cellsOf, enter, hands, pointAt, restingBoard, win } from "./player.mjs";
import { DESKTOP, MARKUP, PHONE, assertOnScreen, drawnColumns, inFolder, isChromium } from "./support.mjs";
import { parseSet, sees, tilefall, visit, writeSet } from "./support.mjs";

const levels = [
  "mayan --moves 3",
  "mayan --moves 3 --variant move-the-box --stones 2",
  "same --size 6x5 --clearable --par 20000",
  "same --size 32x16 --colors 9",
].flatMap((recipe) => parseSet(tilefall(`generate ${recipe} --count 1 --seed 1`)));
levels.push(...parseSet(tilefall("certify mayan --moves 1", '{"size":"3x4","vertical":true,"board":[[1],[-1,1],[1]]}')));
levels.push(...parseSet(tilefall("optimize --penalty total --exact", "RRGBY\n")));
levels[0].name = MARKUP;
writeSet("pack.jsonl", levels);
tilefall("export pack.jsonl --format html -o game.html");

for (const [hand, size, device] of [
  ["mouse", "desktop", { ...DESKTOP, reducedMotion: "no-preference" }],
  ["taps", "phone", { ...PHONE, reducedMotion: "no-preference" }],
  ["keys", "desktop", DESKTOP],
  ["keys", "phone", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`levels are won by ${hand} on a ${size}`, { skip: hand === "taps" && !isChromium }, () =>
    visit("game.html", device, async (page) => {
      for (const number of [1, 2, 3, 5, 6]) {
        await enter(page, number);
        await assertOnScreen(page, BOARD, ".undo", ".ask");
        await win(page, levels[number - 1], hands[hand](page));
      }
      await sees(page, ".status", "0 − 1 penalty = -1: that is right on par");
      await page.keyboard.press("Enter");
      await sees(page, ".count", "5 of 6 solved");
    }));
}

test("a finger drags a tile", { skip: !isChromium }, () =>
  visit("game.html", PHONE, async (page) => {
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const points = await Promise.all(cells.map((cell) => pointAt(page, cell)));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    };
    await enter(page, 2);
    await win(page, levels[1], async ([from, to]) => {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
    });
  }));

test("progress outlives a reload, and downloads as a playtest file", () =>
  visit(`game.html#${levels[0].id}`, DESKTOP, async (page) => {
    await page.getByText("Got it").click();
    assert.equal(await page.locator("#level h1").textContent(), MARKUP);
    const [play, [first]] = [hands.mouse(page), cellsOf(levels[0])];
    await play(first);
    await page.locator(".undo").click();
    await play(first);
    await sees(page, ".tally", "2 moves left");
    const board = await restingBoard(page);
    await page.reload();
    await sees(page, ".tally", "2 moves left");
    assert.deepEqual(await drawnColumns(page, BOARD), board);
    await page.locator(".restart").click();
    await page.locator(".ask").dblclick();
    await win(page, levels[0], play);
    await page.locator(".to-map").click();
    await page.reload();
    await sees(page, ".count", "1 of 6 solved");
    if (!isChromium) return;
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".download").click()]);
    await download.saveAs(inFolder("results.csv"));
    const expected = `^player,id,solved,attempts,undos,hints,seconds\np[0-9a-f]{12},${levels[0].id},1,2,1,1,\\d+\n$`;
    assert.match(readFileSync(inFolder("results.csv"), "utf8"), new RegExp(expected));
  }));

test("hints win a level, and say when nothing can", () =>
  visit("game.html", DESKTOP, async (page) => {
    await enter(page, 5);
    await hands.mouse(page)([[0, 0], [1, 0]]);
    await sees(page, ".status", "Out of moves");
    await page.keyboard.press("h");
    await sees(page, ".status", "This can no longer be won. Undo 1 move.");
    await enter(page, 2);
    for (let move = 0; move < levels[1].moves; move++) {
      await page.keyboard.press("h");
      const [, way, column, row] = (await page.locator(".status").textContent()).match(/(\w+) \(column\s(\d+), row\s(\d+)/);
      const solution = [[Number(column), Number(row), { left: -1, right: 1, up: 2 }[way]]];
      await hands.mouse(page)(cellsOf({ solution })[0]);
    }
    await page.locator(".victory").waitFor();
  }));

test("a score earns stars, and the map keeps the most", () => {
  tilefall("export --format html -o stars.html", tilefall("optimize --exact", "RRRGGRRRBBRRY\n"));
  return visit("stars.html", PHONE, async (page) => {
    const play = async (...columns) => {
      for (const x of columns) await hands.mouse(page)([[x, 0]]);
    };
    await enter(page, 1);
    await sees(page, ".ladder", /★\s3★★\s20★★★\s36/);
    await play(0, 0, 0, 0, 0);
    await sees(page, ".status", "You scored 2: that is 1 short of 1 star");
    await sees(page, ".best", /best\s2$/);
    assert.ok(await page.locator(".victory").isHidden());
    await page.locator(".restart").click();
    await play(3, 6, 0);
    await sees(page, ".victory", "★★★");
    await page.locator(".restart").click();
    await play(3, 0, 0, 0);
    await sees(page, ".victory", "★☆☆");
    await sees(page, ".status", "You scored 16: that is 4 short of 2 stars");
    await page.locator(".to-map").click();
    await page.reload();
    await sees(page, ".card .stars", "★★★");
    await sees(page, ".card", "Best 36");
  });
});

test("a new export takes no win and no star away", () => {
  const easy = tilefall("export --format html", tilefall("optimize --exact", "RRRGGRRRBBRRY\n"));
  writeFileSync(inFolder("easy.html"), easy);
  writeFileSync(inFolder("hard.html"), easy.replace('"stars":[3,20,36]', '"stars":[30,33,36]'));
  return visit("hard.html", PHONE, async (page) => {
    await enter(page, 1);
    for (const x of [3, 0, 0, 0]) await hands.mouse(page)([[x, 0]]);
    await sees(page, ".status", "short of 1 star");
    for (const name of ["easy", "hard"]) {
      await page.goto(page.url().replace(/\w+\.html.*/, `${name}.html`));
      await sees(page, ".count", "Every level is solved");
      await sees(page, ".card .stars", "★☆☆");
    }
  });
});

test("chapters head the map, and a level shows its note", () => {
  const fields = (at) => ({ chapter: at < 20 ? MARKUP : "Later", ...(at === 20 && { introduces: "fall", note: MARKUP.repeat(20) }) });
  writeSet("chapters.jsonl", parseSet(tilefall("generate mayan --moves 1 --count 30 --seed 1")).map((level, at) => ({ ...level, ...fields(at) })));
  tilefall("export chapters.jsonl --format html -o chapters.html");
  return visit("chapters.html", PHONE, async (page) => {
    await sees(page, ".chapter", `${MARKUP}0 of 20 solved`);
    await assertOnScreen(page);
    await enter(page, 21);
    await sees(page, ".note", `New: fall. ${MARKUP}`);
    await assertOnScreen(page, ".note", BOARD, ".undo");
    await page.locator(".to-map").click();
    await sees(page, ".card:focus", "Level 21");
    assert.deepEqual([await page.locator(".chapter h2").allTextContents(), await page.locator(".card").count()], [["Later"], 10]);
  });
});

test("a penalty counts from the start, and Space takes the group of a hint", () => {
  tilefall("export --format html -o penalty.html", tilefall("optimize --exact --penalty total", "RRRGGRRRBY\n"));
  return visit("penalty.html", PHONE, async (page) => {
    await enter(page, 1);
    await sees(page, ".tally strong", /^-64$/);
    for (const key of ["h", " ", "h", " "]) await page.keyboard.press(key);
    await sees(page, ".victory", "★★★");
  });
});

test("the largest board has tiles that can be read on a phone, and can be seen whole", () =>
  visit("game.html", PHONE, async (page) => {
    await enter(page, 4);
    assert.ok((await page.locator(`${BOARD} use`).first().boundingBox()).width >= 18);
    await assertOnScreen(page, ".stage", ".zoom");
    await sees(page, ".zoom", /Columns 1–\d+ of 32/);
    await page.locator(".zoom").click();
    await assertOnScreen(page, BOARD);
  }));

test("a move is animated, unless the player asks for less motion", { skip: !isChromium }, () =>
  visit("game.html", DESKTOP, async (page) => {
    await enter(page, 1);
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        document.body.dataset.animated = "yes";
        return animate.apply(this, how);
      };
    });
    for (const [move, [reducedMotion, animated]] of [["reduce", null], ["no-preference", "yes"]].entries()) {
      await page.emulateMedia({ reducedMotion });
      await hands.mouse(page)(cellsOf(levels[0])[move]);
      await sees(page, ".tally", `${2 - move} move`);
      assert.equal(await page.locator("body").getAttribute("data-animated"), animated);
    }
  }));

test("without motion, a cascade is shown and told round by round", { skip: !isChromium }, () => {
  tilefall("export --format html -o cascade.html", tilefall("certify mayan --moves 1", '{"board":[[1],[1,2],[2,2],[1],[]]}'));
  return visit("cascade.html", PHONE, async (page) => {
    await enter(page, 1);
    await page.keyboard.press("h");
    await sees(page, ".status", /\(column\s2, row\s0\)/);
    assert.deepEqual((await page.locator(`${BOARD} .axis`).allTextContents()).slice(0, 6), ["0", "1", "2", "3", "4", "0"]);
    await page.locator(`${BOARD} .marks`).evaluate((marks) => {
      window.stills = [];
      const note = () => marks.querySelector(".going") && window.stills.push(marks.previousSibling.children.length);
      new MutationObserver(note).observe(marks, { childList: true });
    });
    await hands.mouse(page)([[2, 0], [3, 0]]);
    await sees(page, "#level [aria-live]", /Round 1: 3\scircles in columns 0 to 2, row 0. Round 2: 3\striangles/);
    await page.locator(".victory").waitFor();
    assert.deepEqual(await page.evaluate(() => window.stills), [6, 3]);
  });
});

test("a double-click or a held key takes one group, and a mouse is told what a group is worth", () => {
  tilefall("export --format html -o row.html", tilefall("certify same", "RRRRGGGBBYY\n"));
  return visit("row.html", DESKTOP, async (page) => {
    await enter(page, 1);
    await page.mouse.move(...(await pointAt(page, [0, 0])));
    await sees(page, ".tip:visible", /^4\scircles for 4 points$/);
    await page.mouse.dblclick(...(await pointAt(page, [0, 0])));
    assert.equal((await restingBoard(page)).length, 7);
    await sees(page, ".tip:visible", /^3\striangles for 1 point$/);
    for (const action of ["down", "down", "up"]) await page.keyboard[action]("Space");
    assert.equal((await restingBoard(page)).length, 4);
  });
});

test("points, words and best scores follow a level's scoring", () => {
  const contest = tilefall("export --format html", tilefall("certify same", "RRRGG\n"));
  const rules = { scoring: "n(n-1)", bonus: 50, goal: 58, stars: [50, 54, 58] };
  writeFileSync(inFolder("contest.html"), contest);
  writeFileSync(inFolder("scored.html"), contest.replace(/^\{"board".*/m, (line) => JSON.stringify({ ...JSON.parse(line), ...rules })));
  return visit("contest.html", DESKTOP, async (page) => {
    await enter(page, 1);
    await win(page, { game: "same", solution: [[1, 1], [1, 1]] }, hands.mouse(page));
    await page.goto(page.url().replace("contest.html", "scored.html"));
    await sees(page, "#lesson[open]", /score n\(n\s−\s1\), so 2 score 2, and 10 score 90. An empty board adds 50./);
    await page.keyboard.press("Enter");
    await sees(page, ".status", "Clearing the board adds 50.");
    await page.mouse.move(...(await pointAt(page, [1, 0])));
    await sees(page, ".tip:visible", "for 6 points");
    await hands.mouse(page)([[3, 0]]);
    await page.keyboard.press("h");
    await sees(page, ".status", "The best from here is 58");
    await page.keyboard.press("Space");
    await sees(page, ".status", "You scored 8 + 50 bonus = 58");
    await sees(page, ".best", /best\s58$/);
  });
});

test("a game with no hints, no storage and a board with no move can be finished", () => {
  const set = `${JSON.stringify(levels[4])}\n${tilefall("certify same", "RGB\n")}`;
  tilefall("export --format html --no-hints -o bare.html", set);
  return visit("bare.html", DESKTOP, async (page) => {
    await page.evaluate(() => void (Storage.prototype.setItem = () => JSON.parse("refused")));
    await enter(page, 1);
    assert.ok(await page.locator(".ask").isHidden());
    await win(page, levels[4], hands.mouse(page));
    await enter(page, 2);
    await page.locator(".next").click();
    await sees(page, ".count", "Every level is solved");
    await page.locator(".unsaved").waitFor();
  });
});

test("a large pack is small, and its map holds one page at a time", () => {
  tilefall("export --format html -o large.html", tilefall("generate mayan --moves 3 --count 5000 --seed 1"));
  assert.ok(statSync(inFolder("large.html")).size < 2e6);
  return visit("large.html", PHONE, async (page) => {
    await page.locator(".earlier").click();
    assert.equal(await page.locator(".card").count(), 5000 % 24);
    await page.locator(".card").last().click();
    await sees(page, "#level h1", "Level 5000");
  });
});

// The booklet as a browser lays it out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, assertOnScreen, parseSet, tilefall, visit, writeSet } from "./support.mjs";

const levels = ["mayan --moves 2 --count 3", "same --size 15x10 --par 1000 --count 1"].flatMap((recipe) => parseSet(tilefall(`generate ${recipe} --seed 1`)));
["Long name ".repeat(8), "W".repeat(600), "长".repeat(78)].forEach((name, at) => (levels[at].name = name));
writeSet("pack.jsonl", levels);
tilefall("export pack.jsonl --format booklet -o booklet.html");

for (const [size, device] of [["phone", PHONE], ["desktop", DESKTOP]]) {
  test(`on a ${size} no name overprints a goal, and each Same Game move is in a picture`, () =>
    visit("booklet.html", device, async (page) => {
      await assertOnScreen(page);
      const gaps = await page.locator(".level").evaluateAll((cards) =>
        cards.flatMap((card) => {
          const name = document.createRange();
          name.selectNodeContents(card.firstChild);
          const [text, goal, board, whole] = [name, card.children[1], card.children[2], card].map((it) => it.getBoundingClientRect());
          return [goal.top - text.bottom, board.top - goal.bottom, whole.bottom - board.bottom, board.height - 100];
        }),
      );
      assert.ok(gaps.length === 16 && Math.min(...gaps) >= -1, String(gaps));
      assert.deepEqual(await page.locator(".steps text").allTextContents(), levels[3].solution.map((_, at) => String(at + 1)));
    }));
}

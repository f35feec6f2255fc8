// The studio's delays, as a designer meets them: in Chromium, from the key to what is then on the page.
// Usage: node benches/studio/main.mjs LEVELS
// It needs `tilefall` and `chromium` on PATH, and playwright-core on NODE_PATH.
import { writeFileSync } from "node:fs";
import process from "node:process";
import { loadavg } from "node:os";
import { resolve } from "node:path";
import { test } from "node:test";
import { inFolder, parseSet, tilefall } from "../../tests/outside/browser/support.mjs";
import { studio } from "../../tests/outside/browser/studio/desk.mjs";

const set = tilefall(`certify mayan ${resolve(process.argv[2])}`);
const levels = parseSet(set);
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

function report(what, times, baseline) {
  const [median, high, most] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1));
  const ratio = baseline ? `, ${(quantile(baseline, 0.5) / median).toFixed(1)} times as fast as the commands` : "";
  console.log(`${what}: ${times.length} times, median ${median} ms, 95% within ${high} ms, at most ${most} ms${ratio} (load ${loadavg()[0].toFixed(1)})`);
}

/** The milliseconds from a key until the page holds `selector`. */
async function timed(page, key, selector) {
  await page.evaluate((selector) => {
    window.waited = new Promise((done) => {
      const watch = ({ timeStamp }) => {
        const observer = new MutationObserver(() => document.querySelector(selector) && (done(performance.now() - timeStamp), observer.disconnect()));
        observer.observe(document.querySelector("aside"), { subtree: true, childList: true, attributes: true });
      };
      addEventListener("keydown", function hear(event) {
        if (event.key !== "Shift") (removeEventListener("keydown", hear, true), watch(event));
      }, true);
    });
  }, selector);
  await page.keyboard.press(key);
  return page.evaluate(() => window.waited);
}

/** The loop that the studio replaces, without the typing. */
function byCommands({ board, size, vertical, moves }) {
  const started = performance.now();
  tilefall("report", tilefall("certify mayan", JSON.stringify({ board: board.toReversed(), size, vertical, moves })));
  return performance.now() - started;
}

test("edits and suggestions", async () => {
  writeFileSync(inFolder("levels.jsonl"), set);
  const [mirrors, swaps, suggestions, commands] = [[], [], [], []];
  await studio("levels.jsonl", async (desk, page) => {
    for (const level of levels) {
      await desk.proven();
      commands.push(byCommands(level));
      if (level.moves === 3) suggestions.push(await timed(page, "s", "#offers .card"));
      if (level.moves === 3) await page.locator("#offers p button").dispatchEvent("click");
      // A mirrored level is as hard as before, and is proven from nothing unless it is symmetric.
      if (level.board.join("/") !== level.board.toReversed().join("/")) {
        mirrors.push(await timed(page, "m", "#proof[data-state=solved]"));
        await desk.proven();
        await desk.press("u");
      }
      const x = level.board.findIndex((column, x) => column[0] && level.board[x + 1]?.[0] && level.board[x + 1][0] !== column[0]);
      if (x >= 0) {
        await page.mouse.move(...(await desk.at(x, 0)));
        await desk.proven();
        swaps.push(await timed(page, "Shift+ArrowRight", "#proof:not([data-state=searching])"));
      }
      await desk.press("]");
    }
  });
  report("certify and report, as commands", commands);
  report("from a mirroring to the full figures", mirrors, commands);
  report("from a swap of two blocks to the verdict", swaps);
  report("to the first suggestion for a three-mover", suggestions);
});

for (const order of ["mayan --variant move-the-box --moves 3", "same"]) {
  test(`5,000 levels of ${order}`, async () => {
    tilefall(`generate ${order} --count 5000 --seed 1 -o large.jsonl`);
    const [openings, frames] = [[], []];
    for (let run = 0; run < 3; run++) {
      const started = performance.now();
      const scroll = async (desk, page) => {
        await page.waitForSelector(".slot[aria-setsize='5000'] canvas");
        openings.push(performance.now() - started);
        await desk.press("k");
        const times = await page.evaluate(async () => {
          const times = [];
          while (times.length < 200) times.push((document.querySelector("#shelf").scrollBy(0, 50), await new Promise(requestAnimationFrame)));
          return times;
        });
        frames.push(...times.slice(1).map((time, at) => time - times[at]));
      };
      await studio("large.jsonl", scroll);
    }
    report(`${order}: from the command to the thumbnails of 5,000 levels`, openings);
    report(`${order}: a frame while they scroll by 3,000 pixels a second`, frames);
  });
}

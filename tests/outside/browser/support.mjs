// A browser and a scratch folder for the tests of the pages.
// TILEFALL_BROWSER may name another Chromium, or a Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

// Unlike `import`, this looks in NODE_PATH.
const { chromium, firefox } = createRequire(import.meta.url)("playwright-core");

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1024, height: 768 } };
export const MARKUP = `</script><img src=x onerror="throw 1">{script}&amp;`;

const folder = mkdtempSync(join(tmpdir(), "tilefall-"));
const executablePath = execFileSync("sh", ["-c", 'command -v "${TILEFALL_BROWSER:-chromium}"'], { encoding: "utf8" }).trim();
export const isChromium = !executablePath.includes("firefox");
// Playwright turns background networking and updates off in both.
const browser = await (isChromium
  ? chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] })
  : firefox.launch({ executablePath, channel: "moz-firefox" }));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const inFolder = (name) => join(folder, name);

export function tilefall(words, input = "") {
  return execFileSync("tilefall", words.split(" "), { cwd: folder, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

export const parseSet = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

export function writeSet(name, levels) {
  writeFileSync(inFolder(name), levels.map((level) => JSON.stringify(level) + "\n").join(""));
}

/** Runs `use` on a page in a new profile. The page must throw nothing, and ask for nothing but what lies below its own address. */
export async function visit(address, device, use) {
  // Firefox cannot be told to pretend these.
  const media = isChromium ? {} : { reducedMotion: null, colorScheme: null, forcedColors: null, contrast: null };
  const context = await browser.newContext({ reducedMotion: "reduce", ...device, ...media });
  const [page, faults] = [await context.newPage(), []];
  // Only a broken page waits this long, however busy the machine is.
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(new URL(address, pathToFileURL(folder + "/")).href);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until an element's text holds these words. */
export const sees = (page, selector, words) => page.locator(selector).filter({ hasText: words }).first().waitFor();

/** Clicks a heading of the report's table, once it has been brought into view. */
export async function sortBy(page, game, title) {
  const heading = page.locator(`${game} th`).getByText(title);
  for (let turns = 0; turns < 10 && (await heading.isHidden()); turns++) await page.locator(`${game} .more`).click();
  await heading.click();
  assert.ok(await heading.isVisible());
}

export async function assertOnScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    assert.ok(box.x >= -1 && box.y >= -1 && box.x + box.width <= width + 1 && box.y + box.height <= height + 1, selector);
  }
}

/** The tiles of a board as drawn: its columns, each bottom-up, with -1 for a stone. */
export function drawnColumns(page, board) {
  return page.locator(`${board} .tiles use`).evaluateAll((tiles) => {
    const columns = [];
    const places = tiles.map((tile) => [tile.getBoundingClientRect().y, Math.round(new DOMMatrix(tile.style.transform).e / 40), tile]);
    for (const [, x, tile] of places.sort(([a], [b]) => b - a)) {
      (columns[x] ??= []).push(Number(tile.getAttribute("href").slice("#tile-".length)) || -1);
    }
    return Array.from(columns, (column) => column ?? []);
  });
}

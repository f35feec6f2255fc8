// The static site. TILEFALL_SITE names the folder that `scripts/build-studio-site.sh` made.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { inFolder, parseSet, sees, tilefall } from "../support.mjs";
import { PYRAMID, working } from "./desk.mjs";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
/** GitHub serves a project's site below its name. */
const FOLDER = "/project/";

const server = createServer(async ({ url }, response) => {
  const path = url.slice(FOLDER.length) || "index.html";
  const body = await readFile(join(process.env.TILEFALL_SITE, path)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());
const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;

test("a pack is opened from a file, kept in the browser, and saved to a file", () =>
  working(address, async (desk, page) => {
    const before = `\ufeff# mine\r\n${tilefall("generate mayan --moves 2 --count 2 --seed 1").replaceAll("\n", "\r\n")}`;
    writeFileSync(inFolder("mine.jsonl"), before);
    writeFileSync(inFolder("picture.png"), "\x89PNG\0\n{x}\n");
    await desk.choose("#open-file", ["picture.png"]);
    await sees(page, "#toast", "picture.png is not text");
    await desk.choose("#open-file", ["mine.jsonl"]);
    await sees(page, "#file", "mine.jsonl");
    await desk.press("]", "n");
    await desk.paste(PYRAMID);
    await desk.proven();
    await desk.press("s");
    await page.click("#offers .card");
    await desk.proven();
    await desk.press("n");
    await page.selectOption("#variant", "same");
    await desk.paste(parseSet(tilefall("generate same --colors 5 --count 1 --seed 1"))[0].board.join("\n"));
    await desk.proven();
    await desk.press("p");
    await sees(page.frameLocator("#game iframe"), "#level h1", "Level 4");
    await page.click("#game .head button");
    await desk.press("n");
    await desk.click(0, 3);
    await desk.saved();
    await page.reload();
    await sees(page, ".slot[data-index='4']", "Unfinished");
    await sees(page, "#number", "5");
    await sees(page, "#saving", "in no file yet");
    const second = await page.context().newPage();
    await second.goto(address);
    await sees(page, "#notices", "also open in another tab");
    await second.close();
    const question = page.waitForEvent("dialog").then((dialog) => (dialog.dismiss(), dialog.message()));
    await page.click("#new-file");
    assert.match(await question, /changes that are in no file/);
    const saved = readFileSync(await desk.download("#save-file"), "utf8");
    assert.ok(saved.startsWith(before));
    tilefall("verify --count 4", saved);
  }));

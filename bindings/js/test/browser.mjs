// The installed package in Chromium: as plain modules, and through Vite. Needs playwright-core on NODE_PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { after, test } from "node:test";
import { tilefall } from "./command.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) =>
  readFile(`.${new URL(request.url, "http://localhost").pathname}`).then(
    (bytes) => response.setHeader("Content-Type", TYPES[extname(request.url)] ?? "application/octet-stream").end(bytes),
    () => response.writeHead(404).end(),
  ),
);
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await createRequire(import.meta.url)("playwright-core").chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  server.close();
});

async function check(path) {
  const [page, networks] = [await browser.newPage(), []];
  page.on("request", (request) => request.url().endsWith(".bin") && networks.push(request.url()));
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  const mayan = tilefall("generate mayan --moves 4 --count 3 --seed 7");
  assert.deepEqual(await page.evaluate(() => globalThis.mayan()), [mayan, mayan, mayan, "AbortError"]);
  assert.equal(networks.length, 0);
  const same = tilefall("generate same --colors 5 --par 5000 --count 1 --seed 7");
  assert.deepEqual(await page.evaluate(() => globalThis.same()), [same, same]);
  assert.notEqual(networks.length, 0);
  await page.close();
}

test("a page with no bundler", () => check("/page/index.html"));

test("a Vite build", async () => {
  execFileSync("vite", ["build", "page", "--base", "./", "--outDir", "../built", "--logLevel", "error"]);
  await check("/built/index.html");
});

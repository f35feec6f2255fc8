import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inFolder, parseSet, sees, tilefall } from "../support.mjs";
import { read, serving, studio, working } from "./desk.mjs";

const lines = tilefall("generate mayan --moves 2 --count 4 --seed 1").trim().split("\n");
const withOwn = (line, own) => `${line.slice(0, -1)},${own}}`;
const write = (name, text) => writeFileSync(inFolder(name), text);
const names = (set) => parseSet(read(set)).map((level) => level.name);

test("untouched lines stay byte for byte, and own fields survive an edit", async () => {
  const own = String.raw`"stars":2.50,"big":12345678901234567890,"meta":{"a,b":["}\"", 1e2]},"locked":true,"variant":"classic"`;
  const odd = [`  ${lines[1].replaceAll(":", ": ")} `, lines[2].replace(/"solutions":\d+/, '"solutions":999'), '{"cut short'];
  const text = (first, last = "") => `\ufeffMy pack\r\n${first}\r\n\r\n# caf\xe9\r\n${odd.join("\r\n")}\n${lines[3]}${last}`;
  const encodings = {
    "UTF-8 with a stray byte": (text) => Buffer.from(text.replace("\ufeff", "\xef\xbb\xbf"), "latin1"),
    "UTF-16": (text) => Buffer.from(text, "utf16le").swap16(),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    const [before, bytes] = [encode(text(withOwn(lines[0], own))), () => readFileSync(inFolder("odd.jsonl"))];
    write("odd.jsonl", before);
    await studio("odd.jsonl", async (desk, page) => {
      await sees(page, "#notices", "2 lines of odd.jsonl would not pass verify");
      assert.deepEqual(bytes(), before, name);
      await desk.press("l");
      await desk.click(0, 0);
      await page.selectOption("#variant", "panel");
      await desk.proven();
      const edited = new TextDecoder(name === "UTF-16" ? "utf-16be" : "utf-8").decode(bytes()).split("\r\n")[1];
      assert.ok(edited.endsWith(`,${own.replace("classic", "6x12")},"locked_cells":[[0,0]]}`), edited);
      tilefall("verify", edited);
      assert.deepEqual(bytes(), encode(text(edited)), name);
      await desk.press("k", "End", "Enter");
      await desk.proven();
      await desk.press("d");
      await desk.saved();
      assert.deepEqual(bytes(), encode(text(edited, `\r\n${lines[3]}`)), name);
      await desk.press(...Array(3).fill("Control+z"));
      await desk.saved();
      assert.deepEqual(bytes(), before, name);
    });
  }
});

test("a false line and a level line are certified when asked, and a comment outlives its level", async () => {
  const same = tilefall("certify same", "RGGR\nRBBR\n").trim();
  const level = '{"id":7,"name":"Mine","variant":"panel","board":[[1],[1],[],[1],[],[]]}';
  write("mend.jsonl", [lines[0].replace(/"solutions":\d+/, '"solutions":999'), level, withOwn(same, '"bonus":"extra"'), "# keep", lines[1], ""].join("\n"));
  await studio("mend.jsonl", async (desk, page) => {
    await desk.hears("The line in the file is false");
    await page.click("text=Certify 2");
    await desk.press("]", "]", "]", "Shift+Delete");
    await page.click("#size");
    await page.selectOption("#rules [name=scoring]", "n");
    await desk.proven();
    await page.waitForSelector("#notices p", { state: "detached" });
    await desk.saved();
    tilefall("verify mend.jsonl --count 3");
    const [mended, certified, rescored, comment] = read("mend.jsonl").split("\n");
    assert.equal(JSON.parse(mended).solutions, JSON.parse(lines[0]).solutions);
    assert.ok(certified.endsWith('"level_id":7,"name":"Mine","variant":"panel"}') && rescored.endsWith('"level_bonus":"extra"}'), certified + rescored);
    assert.equal(comment, "# keep");
  });
});

test("drafts keep their places across a restart, and across an edit of the set", async () => {
  write("drafts.jsonl", lines.slice(0, 3).map((line, at) => `${withOwn(line, `"name":"${"ABC"[at]}"`)}\n`).join(""));
  const [before, heads] = [read("drafts.jsonl"), async (desk) => (await desk.cards()).map((card) => card.split(" ")[1]).join("")];
  let grid;
  await studio("drafts.jsonl", async (desk) => {
    await desk.press("n");
    await desk.click(0, 0);
    await desk.name("x");
    await desk.press("]", "9");
    await desk.click(2, 6);
    grid = await desk.grid();
    await desk.press("]", "n");
    await desk.name("y");
    await desk.saved();
  });
  assert.equal(read("drafts.jsonl"), before);
  await studio("drafts.jsonl", async (desk) => assert.equal(await heads(desk), "AxBCy"));
  write("drafts.jsonl", `${withOwn(lines[3], '"name":"D"')}\n${before.replace('"B"', '"B","author":"me"')}`);
  write("drafts.jsonl.drafts", `${read("drafts.jsonl.drafts")}no draft\n`);
  await studio("drafts.jsonl", async (desk, page) => {
    assert.equal(await heads(desk), "DAxBCy");
    await desk.press("]", "]", "]");
    assert.equal(await desk.grid(), grid);
    await desk.paste("11.1.");
    await desk.proven();
    await sees(page, "#notices", "1 line that cannot be read");
    assert.equal(parseSet(read("drafts.jsonl"))[2].author, "me");
    assert.ok(read("drafts.jsonl.drafts").endsWith("no draft\n"));
  });
});

test("an edit from outside is loaded, and one that crosses ours overwrites nothing", async () => {
  const set = (name) => `${withOwn(lines[0], `"name":"${name}"`)}\n`;
  write("outside.jsonl", set("first"));
  await studio("outside.jsonl", async (desk, page) => {
    write("outside.jsonl", set("second"));
    await sees(page, "#notices", "was changed elsewhere, and has been loaded again");
    assert.equal(await page.inputValue("#name"), "second");
    await page.route("**/pack", (route) => (write("outside.jsonl", set("theirs")), route.continue()), { times: 1 });
    await desk.name("mine");
    await sees(page, "#notices", "Nothing has been overwritten");
    assert.deepEqual([read("outside.jsonl"), await page.innerText("#saving")], [set("theirs"), "Not saved"]);
    await page.click("text=add my changed levels");
    await desk.saved();
    await desk.proven();
    assert.deepEqual(names("outside.jsonl"), ["theirs", "mine"]);
    const before = read("outside.jsonl");
    rmSync(inFolder("outside.jsonl"));
    await page.click("text=Put it back");
    await sees(page, ".slot", "mine");
    assert.equal(read("outside.jsonl"), before);
  });
});

test("a second tab is noticed and follows, and so does a second studio", async () => {
  write("tabs.jsonl", `${lines[0]}\n`);
  await serving("tabs.jsonl", (address) =>
    working(address, async (one, first) => {
      await working(address, async (other, second) => {
        await Promise.all([first, second].map((page) => sees(page, "#notices", "also open in another tab")));
        await one.name("from one");
        await sees(second, ".slot", "from one");
        await other.press("d");
        await sees(first, ".slot[data-index='1']", "from one");
      });
      await studio("tabs.jsonl", async (other) => (await other.name("from another"), other.saved()));
      await sees(first, ".slot", "from another");
      assert.deepEqual(names("tabs.jsonl"), ["from another", "from one"]);
    }),
  );
});

test("a full disk and a stopped server are told, and the work can be taken away", async () => {
  write("full.jsonl", `${lines[0]}\n`);
  const run = (address, stop) =>
    working(address, async (desk, page) => {
      await desk.proven();
      await desk.press(...Array(5).fill("d"), "F2");
      await page.keyboard.insertText("long".repeat(40));
      await sees(page, "#notices", "File too large");
      tilefall("verify full.jsonl");
      assert.deepEqual(readdirSync(inFolder("")).filter((name) => name.startsWith(".tilefall")), []);
      await desk.press("Enter", ...Array(6).fill("Control+z"));
      await desk.saved();
      await stop();
      await sees(page, "#notices", "server has stopped");
      await desk.name("rescued");
      await sees(page, "#saving", "Not saved");
      assert.equal(parseSet(readFileSync(await desk.download("text=Download my version"), "utf8"))[0].name, "rescued");
      assert.equal(read("full.jsonl"), `${lines[0]}\n`);
    });
  // No file may grow past 1 KiB.
  await serving("full.jsonl", run, "trap '' XFSZ; ulimit -f 2;");
});

// The installed package in Node says what the command line says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as api from "tilefall";
import { Engine } from "tilefall/worker";
import { flags, tilefall } from "./command.mjs";

await api.init();
const GAP = { board: [[1], [1], [], [1], []] };
const ENDLESS = { moves: 12, count: 1e6, seed: 1 };
const ORDERS = [
  ["mayan", { moves: 5, count: 20 }],
  ["mayan", { moves: "1..4", count: 12, variant: "move-the-box", stones: "0..2" }],
  ["mayan", { moves: 3, count: 6, variant: "panel", strategy: "random" }],
  ["mayan", { moves: 3, count: 6, difficulty: "5..12", where: "rating>3.5" }],
  ["mayan", { moves: "1..3", count: 12, style: "crafted", rising: true }],
  ["mayan", { moves: 3, count: 6, style: "crafted", variant: "move-the-box", stones: 1 }],
  ["same", { count: 20, clearable: true, scoring: "n(n-1)" }],
  ["same", { count: 3, size: "20x12", colors: 9, par: 5000, penalty: "total" }],
  ["same", { count: 3, size: "10x8", colors: 5, par: 30000 }],
  ["same", { count: 4, size: "5x5..8x6", style: "crafted", rising: true, par: 10000 }],
];

const cells = (line) => [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map((it) => it[1]?.replaceAll('""', '"') ?? it[2]);

for (const [game, order] of ORDERS) {
  test(`the puzzles and figures of ${game} ${flags(order)}`, () => {
    const options = { ...order, seed: 2n ** 64n - 1n };
    const [text, puzzles] = [tilefall(`generate ${game} ${flags(options)}`), [...api.generate(game, options)]];
    assert.deepEqual(puzzles, text.trim().split("\n").map((line) => JSON.parse(line)));
    assert.deepEqual(api.read(api.write(puzzles)), puzzles);
    const [[header, ...report], rows] = [tilefall("report", text).trim().split(/\r?\n/).map(cells), api.figures(puzzles)];
    const typed = (cell, name) => (cell === "" ? null : name === "seed" ? BigInt(cell) : Number.isNaN(+cell) ? cell : +cell);
    assert.deepEqual(rows.map(Object.entries), report.map((row) => header.map((name, at) => [name, typed(row[at], name)])));
  });
}

test("play under the fuzzer", () => {
  for (const game of ["mayan", "mayan --size 10x12 --vertical --stones 0..4", "same", "same --size 32x16 --colors 9 --bonus 5"]) {
    tilefall(`fuzz ${game} --illegal --cases 2000 --seed 1 --timeout 60 -- node adapter.mjs`);
  }
});

test("the examples run", () => {
  for (const page of ["node_modules/tilefall/README.md", "javascript.md"]) {
    const blocks = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)].map((it) => it[1]);
    assert.match(execFileSync("node", ["--input-type=module", "-e", blocks.join("\n")], { encoding: "utf8" }), / true\n/);
  }
});

test("the module is within its budget", () => {
  assert.ok(gzipSync(readFileSync("node_modules/tilefall/dist/tilefall.wasm")).length <= 400_000);
});

test("single levels", () => {
  const puzzle = api.certify({ ...GAP, name: "Lücke", big: 2n ** 64n + 1n, digits: "12345678901234567891" }, 3);
  assert.deepEqual([puzzle.name, puzzle.big, puzzle.digits], ["Lücke", 2n ** 64n + 1n, "12345678901234567891"]);
  assert.deepEqual(api.verify(puzzle), { verdict: "verified", reason: null });
  assert.equal(api.svg(puzzle), tilefall("export --format svg -o -", api.write([puzzle])));
  assert.deepEqual([api.hint(GAP, 1), api.hint(GAP, { moves: 1 }), api.hint(GAP, 0)], [[3, 0, -1], [3, 0, -1], null]);
  assert.deepEqual(api.suggest(GAP, 2, "ideas = 1", [[0, 0]], 2).map((it) => it.moves), [2, 2]);
  assert.deepEqual([...api.generate("mayan", 1, 1, { like: api.write([puzzle]) })], [...api.generate("mayan", 1, 1, { like: [puzzle] })]);
  const [board] = api.generate("same", 1, 1, { size: "9x7" });
  assert.equal(api.write([api.optimize(board, { work: 9000, seed: 3 })]), tilefall("optimize --work 9000 --seed 3", api.write([board])));
});

test("orders are lazy, and may be interleaved", () => {
  const [first, second] = [0, 1].map(() => api.generate("mayan", { moves: 2, count: 1e8, seed: 1 }));
  for (let turn = 0; turn < 300; turn++) assert.deepEqual(first.next().value, second.next().value);
  assert.notEqual(api.generate("same", 1).next().value.id, api.generate("same", 1).next().value.id);
});

test("each way to fail is told apart", () => {
  assert.throws(() => api.generate("mayan", { moves: 99, count: 1 }), { kind: "input", message: /must be 1 to 30/ });
  assert.throws(() => api.generate("same", { count: 1, colours: 3 }), /exclude, .*timeLimit/);
  assert.throws(() => api.generate("same", 1, NaN), { kind: "input", message: /'NaN' for '--seed'/ });
  assert.throws(() => [...api.generate("mayan", { ...ENDLESS, timeLimit: 0.05 })], { kind: "timeout", name: "TimeoutError" });
  assert.throws(() => [...api.generate("mayan", { moves: 1, count: 9, candidates: 1 })], { kind: "budget" });
});

test("the worker cancels a search, and goes on with the next", async () => {
  const [engine, controller] = [new Engine(), new AbortController()];
  const [board] = api.generate("same", 1, 1, { colors: 5 });
  const search = engine.optimize(board, { seconds: 600, signal: controller.signal });
  const next = engine.hint(GAP, 1);
  setTimeout(() => controller.abort(), 300);
  await assert.rejects(search, { name: "AbortError", kind: "interrupted" });
  assert.deepEqual(await next, [3, 0, -1]);

  for await (const puzzle of engine.generate("mayan", { moves: 3, count: 1e8, seed: 1 })) {
    assert.equal(puzzle.moves, 3);
    break;
  }
  const waiting = [1, 2].map(() => assert.rejects(engine.optimize(board, { seconds: 600 }), { name: "AbortError" }));
  engine.cancel();
  await Promise.all(waiting);
  await assert.rejects(engine.optimize(board, { seconds: 600, signal: AbortSignal.timeout(50) }), { kind: "timeout" });
  assert.deepEqual(await engine.read(await engine.write([board])), [board]);
  await assert.rejects(new Engine({ wasm: "adapter.mjs" }).moves(GAP), { kind: "load" });
  await assert.rejects(engine.moves({ board: [] }), { kind: "input" });
  assert.equal((await engine.call("hint", { level: GAP, moves: 1 }, { raw: true }).next()).value, "[3,0,-1]");
});

test("only a Same Game search needs the network", async () => {
  await api.init({ network: "no-such-file" });
  for (const [game, order] of ORDERS.filter(([, order]) => !order.par)) {
    const [puzzle] = api.generate(game, { ...order, seed: 1 });
    assert.equal(api.verify(puzzle).verdict, "verified");
    assert.equal(api.certify(puzzle).id, puzzle.id);
    assert.ok(api.moves(api.play(puzzle, puzzle.solution[0])));
    if (game === "same") assert.throws(() => api.hint(puzzle), { kind: "load", message: /no-such-file/ });
    else assert.ok(api.hint(puzzle) && api.figures([puzzle]) && api.svg(puzzle) && api.suggest(puzzle, { moves: 2, count: 1 }));
  }
  await api.init({ network: "adapter.mjs" });
  await assert.rejects(api.loadNetwork(), /does not belong/);
});

test("a call that meets the network halfway loses and repeats nothing", async () => {
  await api.init({});
  const order = { moves: 2, count: 3, seed: 1 };
  const [expected, paused] = [[...api.generate("mayan", order)], api.generate("mayan", order)];
  const mixed = [paused.next().value, ...api.generate("same", 1, 1)];
  assert.deepEqual(api.figures(mixed).map((row) => row.id), mixed.map((puzzle) => puzzle.id));
  assert.deepEqual([...paused], expected.slice(1));
});

// Times the installed package against the portable back end on one thread, in CPU seconds. Needs bash.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import * as api from "tilefall";
import { flags } from "./command.mjs";

const ROUNDS = 2;
await api.init();

function ours(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function theirs(words) {
  const line = `TIMEFORMAT='%U %S'; { time "\${TILEFALL:-tilefall}" ${words} --backend portable --threads 1 >/dev/null 2>&1; } 2>&1`;
  return execFileSync("bash", ["-c", line], { encoding: "utf8" }).split(" ").reduce((sum, it) => sum + Number(it), 0);
}

function compare(words, work) {
  const rounds = Array.from({ length: ROUNDS }, () => [ours(work), theirs(words)]);
  const [wasm, native] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
  console.log(`${(native / wasm).toFixed(2)} of the speed, at ${native.toFixed(2)} s: ${words}`);
}

/** Along the solution, and after each other move from there. */
function hints(variant) {
  const times = [];
  for (let level of api.generate("mayan", { moves: 5, count: 20, seed: 1, variant })) {
    for (const [ply, move] of level.solution.entries()) {
      const asks = [[level, 5 - ply], ...api.moves(level).map((other) => [api.play(level, other), 4 - ply])];
      for (const [board, left] of asks.filter(([, left]) => left > 0)) {
        const start = performance.now();
        api.hint(board, left);
        times.push({ left, time: performance.now() - start });
      }
      level = api.play(level, move);
    }
  }
  const at = (share, list) => list.map((it) => it.time).sort((a, b) => a - b)[Math.floor(share * list.length)].toFixed(2);
  const first = times.filter((it) => it.left === 5);
  console.log(`hints in ${variant}: median ${at(0.5, times)} ms, 95% within ${at(0.95, times)}; at the start, median ${at(0.5, first)}`);
}

["classic", "move-the-box"].forEach(hints);
for (const [game, order] of [
  ["mayan", { moves: 5, count: 1500 }],
  ["mayan", { moves: 4, count: 1000, variant: "move-the-box" }],
  ["mayan", { moves: 3, count: 99, style: "crafted" }],
  ["same", { count: 40, par: 20000 }],
  ["same", { count: 3, colors: 5, par: 200000 }],
]) {
  const make = () => [...api.generate(game, { ...order, seed: 1 })];
  compare(`generate ${game} ${flags(order)} --seed=1`, make);
  if (order.count < 100) continue;
  const puzzles = make();
  writeFileSync("timed.jsonl", api.write(puzzles));
  compare("report timed.jsonl", () => api.figures(puzzles));
}

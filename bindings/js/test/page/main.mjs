// Makes the same puzzles on the page, in the ready worker, and in a worker of the page's own.
import { generate, init, write } from "tilefall";
import { Engine } from "tilefall/worker";

const engine = new Engine();

async function hereAndThere(game, order) {
  await init();
  const puzzles = [];
  for await (const puzzle of engine.generate(game, order)) puzzles.push(puzzle);
  return [write(generate(game, order)), write(puzzles)];
}

globalThis.mayan = async () => {
  const order = { moves: 4, count: 3, seed: 7 };
  const search = engine.generate("mayan", { moves: 14, count: 1, seed: 1, where: "solutions = 999983" }).next();
  setTimeout(() => engine.cancel(), 300);
  const ending = await search.catch((error) => error.name);
  const own = new Worker(new URL("./own.mjs", import.meta.url), { type: "module" });
  own.postMessage(order);
  const { data } = await new Promise((resolve, reject) => ([own.onmessage, own.onerror] = [resolve, reject]));
  return [...(await hereAndThere("mayan", order)), data, ending];
};

globalThis.same = () => hereAndThere("same", { colors: 5, par: 5000, count: 1, seed: 7 });

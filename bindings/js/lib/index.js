// The calls, on the caller's own thread. `index.d.ts` documents them.
import { TilefallError, decode, encode, loading, named } from "./data.js";
import { Library } from "./library.js";
import { blockingLoader, load } from "./platform.js";
import { prepare } from "./sources.js";

/** @typedef {typeof import("./index.js")} Declared */

export { TilefallError };

/** @type {{ library: Library, network: string } | undefined} */
let state;

function ready() {
  if (!state) throw new TilefallError("input", "`await init()` comes first");
  return state;
}

/** @type {Declared["init"]} */
export async function init(sources) {
  if (state && !sources) return;
  const { core, network } = await prepare(sources ?? {});
  state = { library: new Library(core, await blockingLoader(network)), network };
}

export default init;

/** @type {Declared["loadNetwork"]} */
export async function loadNetwork() {
  const { library, network } = ready();
  if (!library.isComplete) library.addNetwork(await loading("network.bin", () => load(network)));
}

/**
 * @param {import("./data.js").Name} name
 * @param {unknown[]} values
 */
function texts(name, values) {
  /** @type {string[]} */
  const results = [];
  ready().library.call(name, encode(named(name, values)), (result) => results.push(result));
  return results;
}

/** @type {(name: import("./data.js").Name) => (...values: unknown[]) => any} */
const one = (name) => (...values) => decode(texts(name, values)[0]);

/** @type {(name: import("./data.js").Name) => (...values: unknown[]) => any[]} */
const all = (name) => (...values) => texts(name, values).map(decode);

/** @type {Declared["generate"]} */
export const generate = (/** @type {unknown[]} */ ...values) => ready().library.generate(encode(named("generate", values)), decode);
/** @type {Declared["certify"]} */
export const certify = one("certify");
/** @type {Declared["verify"]} */
export const verify = one("verify");
/** @type {Declared["figures"]} */
export const figures = all("figures");
/** @type {Declared["moves"]} */
export const moves = one("moves");
/** @type {Declared["play"]} */
export const play = one("play");
/** @type {Declared["hint"]} */
export const hint = one("hint");
/** @type {Declared["suggest"]} */
export const suggest = all("suggest");
/** @type {Declared["optimize"]} */
export const optimize = one("optimize");
/** @type {Declared["svg"]} */
export const svg = one("svg");
/** @type {Declared["read"]} */
export const read = all("read");
/** @type {Declared["write"]} */
export const write = (puzzles) => texts("write", [puzzles]).map((line) => `${line}\n`).join("");

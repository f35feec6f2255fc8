// Calls on a machine, which is replaced when it breaks or lacks Same Game's network.
import { complete } from "./binary.js";
import { loading } from "./data.js";
import { Machine } from "./machine.js";

/** @typedef {import("./machine.js").Sink} Sink */

/**
 * An order pauses after its first puzzle, and then after so many milliseconds. A pause loses the
 * search's tables, so the time grows while the caller does little but ask for more.
 */
const [SHORTEST_SLICE, LONGEST_SLICE] = [8, 500];
const forgotten = new FinalizationRegistry((/** @type {() => void} */ abandon) => abandon());

export class Library {
  #core;
  #loadNetwork;
  /** @type {ConstructorParameters<typeof Machine>} */
  #parts;
  #machine;
  #orders = 0;

  /**
   * @param {{ bytes: Uint8Array, module: WebAssembly.Module }} core
   * @param {() => Uint8Array} loadNetwork
   */
  constructor({ bytes, module }, loadNetwork) {
    this.#core = bytes;
    this.#loadNetwork = loadNetwork;
    this.#parts = [module];
    this.#machine = new Machine(module);
  }

  get isComplete() {
    return this.#parts[1] !== undefined;
  }

  /** @param {Uint8Array} [network] */
  addNetwork(network) {
    if (this.isComplete) return;
    const { module, weights } = loading("network.bin", () => complete(this.#core, network ?? this.#loadNetwork()));
    this.#parts = [new WebAssembly.Module(module), weights];
    this.#machine = new Machine(...this.#parts);
  }

  #sound() {
    return this.#machine.isBroken ? (this.#machine = new Machine(...this.#parts)) : this.#machine;
  }

  /**
   * @param {string} name
   * @param {string} json
   * @param {(result: string) => unknown} take
   */
  call(name, json, take) {
    for (let given = 0; ; this.addNetwork()) {
      // A second try repeats the results of the first.
      let seen = 0;
      const sink = (/** @type {string} */ result) => {
        if (seen++ === given) take(result);
        given = Math.max(given, seen);
        return true;
      };
      const failure = this.#sound().run(`${name}\n${json}`, (exports) => exports.call(), sink);
      if (!failure) return;
      if (failure !== "incomplete") throw failure;
    }
  }

  /**
   * The call `generate`. The order is checked now, and its puzzles are made as they are asked for.
   * @template T
   * @param {string} json With a seed.
   * @param {(result: string) => T} decode
   */
  generate(json, decode) {
    const order = { json, number: ++this.#orders, machine: this.#sound() };
    this.#place(order);
    const puzzles = this.#puzzles(order, decode);
    forgotten.register(puzzles, abandoning(order));
    return puzzles;
  }

  /** @param {Order} order */
  #place(order) {
    for (; ; this.addNetwork()) {
      order.machine = this.#sound();
      const failure = order.machine.run(order.json, (exports) => exports.order(order.number), () => false);
      if (!failure) return;
      if (failure !== "incomplete") throw failure;
    }
  }

  /**
   * @template T
   * @param {Order} order
   * @param {(result: string) => T} decode
   * @returns {Generator<T, void, undefined>}
   */
  *#puzzles(order, decode) {
    try {
      for (let slice = 0, given = 0, seen = 0; ; ) {
        if (order.machine.isBroken) {
          this.#place(order);
          seen = 0;
        }
        const [results, end] = [/** @type {string[]} */ ([]), performance.now() + slice];
        const keep = (/** @type {string} */ it) => seen++ < given || (results.push(it) > 0 && performance.now() < end);
        const failure = order.machine.run("", (exports) => exports.resume(order.number), keep);
        const paused = performance.now();
        given += results.length;
        for (const result of results) yield decode(result);
        if (!failure) return;
        if (failure === "incomplete") this.addNetwork();
        else if (failure.kind !== "interrupted") throw failure;
        slice = performance.now() - paused < slice ? Math.min(2 * slice, LONGEST_SLICE) : SHORTEST_SLICE;
      }
    } finally {
      abandoning(order)();
    }
  }
}

/** @typedef {{ json: string, number: number, machine: Machine }} Order */

/** @param {Order} order */
const abandoning = (order) => () => void (order.machine.isBroken || order.machine.exports.abandon(order.number));

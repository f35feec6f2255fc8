// A running module. `src/lib.rs` is the other side of each import and export.
import { TilefallError } from "./data.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} start
 * @property {(length: number) => number} reserve
 * @property {() => void} call
 * @property {(number: number) => void} order
 * @property {(number: number) => void} resume
 * @property {(number: number) => void} abandon
 */

/** @typedef {(result: string) => boolean} Sink Returns whether to go on. */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** Once the first puzzle is out, an order runs for this many milliseconds before it pauses again. */
const SLICE = 8;
const forgotten = new FinalizationRegistry((/** @type {() => void} */ abandon) => abandon());

export class Machine {
  /** @type {Exports} */
  #exports;
  /** @type {Sink} */
  #sink = () => false;
  /** @type {TilefallError | undefined} */
  #failure;
  #orders = 0;
  /** Whether an exception has passed through the module, after which it should be replaced. */
  isBroken = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => Uint8Array} network
   */
  constructor(module, network) {
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => decoder.decode(new Uint8Array(this.#exports.memory.buffer, at >>> 0, length));
    /** @type {Record<string, (at: number, length: number) => unknown>} */
    const host = {
      milliseconds: () => performance.timeOrigin + performance.now(),
      give: (at, length) => this.#sink(text(at, length)),
      fail: (at, length) => {
        const [kind, ...words] = text(at, length).split(" ");
        this.#failure = new TilefallError(/** @type {any} */ (kind), words.join(" "));
      },
      send_network: () => this.#send(network()),
    };
    this.#exports = /** @type {any} */ (new WebAssembly.Instance(module, { host }).exports);
    this.#exports.start();
  }

  /** @param {Uint8Array} bytes */
  #send(bytes) {
    // This may grow the memory, so its buffer is taken afterwards.
    const at = this.#exports.reserve(bytes.length) >>> 0;
    new Uint8Array(this.#exports.memory.buffer).set(bytes, at);
  }

  /**
   * @param {string} input
   * @param {() => void} enter
   * @param {Sink} sink
   * @returns {TilefallError | undefined}
   */
  #run(input, enter, sink) {
    [this.#sink, this.#failure] = [sink, undefined];
    try {
      this.#send(encoder.encode(input));
      enter();
    } catch (error) {
      this.isBroken = true;
      throw this.#failure ?? error;
    }
    return this.#failure;
  }

  /**
   * @param {string} name
   * @param {string} json
   * @param {Sink} sink
   */
  call(name, json, sink) {
    const failure = this.#run(`${name}\n${json}`, this.#exports.call, sink);
    if (failure) throw failure;
  }

  /**
   * The call `generate`. The order is checked now, and its puzzles are made as they are asked for.
   * @template T
   * @param {string} json
   * @param {(result: string) => T} decode
   */
  generate(json, decode) {
    const [number, exports] = [++this.#orders, this.#exports];
    const failure = this.#run(json, () => exports.order(number), () => false);
    if (failure) throw failure;
    const puzzles = this.#puzzles(number, decode);
    forgotten.register(puzzles, () => exports.abandon(number));
    return puzzles;
  }

  /**
   * @template T
   * @param {number} number
   * @param {(result: string) => T} decode
   * @returns {Generator<T, void, undefined>}
   */
  *#puzzles(number, decode) {
    try {
      for (let slice = 0; ; slice = SLICE) {
        const [results, end] = [/** @type {string[]} */ ([]), performance.now() + slice];
        const keep = (/** @type {string} */ result) => results.push(result) > 0 && performance.now() < end;
        const failure = this.#run("", () => this.#exports.resume(number), keep);
        for (const result of results) yield decode(result);
        if (!failure) return;
        if (failure.kind !== "interrupted") throw failure;
      }
    } finally {
      this.#exports.abandon(number);
    }
  }
}

/**
 * A function that gives a sound machine.
 * @param {WebAssembly.Module} module
 * @param {() => Uint8Array} network
 */
export function machines(module, network) {
  let machine = new Machine(module, network);
  return () => (machine.isBroken ? (machine = new Machine(module, network)) : machine);
}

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

export class Machine {
  /** @type {Exports} */
  exports;
  /** @type {Sink} */
  #sink = () => false;
  /** @type {TilefallError | undefined} */
  #failure;
  /** Whether an exception has passed through the module, after which it must be replaced. */
  isBroken = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {Map<string, Uint8Array>} [weights] Only a complete module has them.
   */
  constructor(module, weights) {
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => decoder.decode(new Uint8Array(this.exports.memory.buffer, at >>> 0, length));
    /** @type {Record<string, (at: number, length: number) => unknown>} */
    const host = {
      milliseconds: () => performance.timeOrigin + performance.now(),
      give: (at, length) => this.#sink(text(at, length)),
      fail: (at, length) => {
        const [kind, ...words] = text(at, length).split(" ");
        const inCamelCase = (/** @type {string} */ flags) => flags.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
        this.#failure = new TilefallError(/** @type {any} */ (kind), words.join(" ").replace(/; the options are .*/, inCamelCase));
      },
      send_weights: (at, length) => {
        const bytes = weights?.get(text(at, length));
        if (!bytes) throw new WebAssembly.RuntimeError("the network is missing");
        this.#send(bytes);
      },
    };
    this.isComplete = weights !== undefined;
    this.exports = /** @type {any} */ (new WebAssembly.Instance(module, { host }).exports);
    this.exports.start();
  }

  /** @param {Uint8Array} bytes */
  #send(bytes) {
    // This may grow the memory, so its buffer is taken afterwards.
    const at = this.exports.reserve(bytes.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer).set(bytes, at);
  }

  /**
   * Returns why the call failed, if it did. That is `incomplete` if it needs the network.
   * @param {string} input
   * @param {(exports: Exports) => void} enter
   * @param {Sink} sink
   * @returns {TilefallError | "incomplete" | undefined}
   */
  run(input, enter, sink) {
    [this.#sink, this.#failure] = [sink, undefined];
    try {
      this.#send(encoder.encode(input));
      enter(this.exports);
      return this.#failure;
    } catch (error) {
      this.isBroken = true;
      // A panic has told its message before it traps.
      const isIncomplete = !this.isComplete && error instanceof WebAssembly.RuntimeError;
      return this.#failure ?? (isIncomplete ? "incomplete" : new TilefallError("internal", String(error)));
    }
  }
}

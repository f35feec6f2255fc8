// Just enough of WebAssembly's binary format to move the bodies of functions, and `network.bin`.

const CODE_SECTION = 10;

/** Reads unsigned LEB128 numbers, and runs of bytes that begin with their length. */
export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  number() {
    let [number, shift, byte] = [0, 0, 128];
    for (; byte >= 128; shift += 7) number += ((byte = this.bytes[this.at++]) & 127) * 2 ** shift;
    return number;
  }

  run() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  text() {
    return new TextDecoder().decode(this.run());
  }

  /** A count, and that many runs. */
  runs() {
    return Array.from({ length: this.number() }, () => this.run());
  }
}

/** @type {(number: number) => number[]} */
export const leb = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb(number >>> 7)]);

/** @param {ArrayLike<number>[]} parts */
export function joined(parts) {
  const all = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** @param {Uint8Array[]} runs */
export const packRuns = (runs) => joined([leb(runs.length), ...runs.flatMap((run) => [leb(run.length), run])]);

/** @param {Uint8Array} module */
export function sections(module) {
  const reader = new Reader(module.subarray(8));
  const all = [];
  while (!reader.isDone) all.push({ id: reader.number(), content: reader.run() });
  return all;
}

/**
 * The module with other bodies, and without names or other custom sections.
 * @param {Uint8Array} module
 * @param {(body: Uint8Array, index: number) => Uint8Array} replace
 */
export function withBodies(module, replace) {
  const parts = sections(module).flatMap(({ id, content }) => {
    const bytes = id === CODE_SECTION ? packRuns(new Reader(content).runs().map(replace)) : content;
    return id === 0 ? [] : [[id], leb(bytes.length), bytes];
  });
  return joined([module.subarray(0, 8), ...parts]);
}

/** `network.bin` holds the fingerprint of its module, these files, and the bodies that the module lacks. */
export const WEIGHTS = ["few-colors.bin", "many-colors.bin"];

/**
 * Bodies of another build, such as a stale cache may hold, could run and be wrong.
 * @param {Uint8Array} module
 */
export function fingerprint(module) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < module.length; at++) hash = Math.imul(hash ^ module[at], 0x01000193);
  return String(hash);
}

/**
 * @param {Uint8Array} core
 * @param {Uint8Array} network
 */
export function complete(core, network) {
  const reader = new Reader(network);
  if (reader.number() !== WEIGHTS.length + 2 || reader.text() !== fingerprint(core)) {
    throw new Error("network.bin does not belong to this build of tilefall.wasm");
  }
  const weights = new Map(WEIGHTS.map((name) => [name, reader.run()]));
  const bodies = new Reader(reader.run()).runs();
  return { weights, module: withBodies(core, (body, index) => (bodies[index].length > 0 ? bodies[index] : body)) };
}

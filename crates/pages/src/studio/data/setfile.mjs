// A set's bytes, cut into lines and put together again. What was not touched comes back as it was:
// the encoding, each line's ending, comments, and lines that nobody can read.
import { newEntry } from "./entry.mjs";

/** @import { Entry } from "./entry.mjs" */

const [LINE_FEED, RETURN] = [10, 13];
// eslint-disable-next-line no-control-regex -- DOS ends a file with Ctrl-Z.
const PADDING = /^[\s\x1a]+|[\s\x1a]+$/g;
const IS_ASIDE = /^($|#|\/\/|```)/;
const IS_JSON = /^{|}$|":/;

/** @param {Uint8Array} bytes Their byte order mark says it, as for every command. */
export const encodingOf = (bytes) => ({ "255,254": "utf-16le", "254,255": "utf-16be" })[String(bytes.subarray(0, 2))] ?? "utf-8";

/** @param {Uint8Array[]} pieces */
export function concatenate(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export class SetFile {
  /** @type {Entry[]} An entry for each line that should hold a puzzle. Their lines are yet to be read. */
  entries = [];
  /** @type {Uint8Array[]} The byte order mark, and all above the first puzzle. It stays at the top. */
  #head = [];
  /** @type {Map<number, Uint8Array[]>} The comments above each entry. They move with it, but outlive it. */
  #above = new Map();
  /** @type {Uint8Array[]} */
  #foot = [];
  #encoding;
  #unitBytes;
  /** @type {Uint8Array | undefined} */
  #ending;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#encoding = encodingOf(bytes);
    this.#unitBytes = this.#encoding === "utf-8" ? 1 : 2;
    const mark = this.#encode("\ufeff");
    const markLength = mark.every((byte, at) => byte === bytes[at]) ? mark.length : 0;
    this.#head.push(bytes.subarray(0, markLength));
    const decoder = new TextDecoder(this.#encoding);
    for (const line of this.#lines(bytes.subarray(markLength))) {
      const [text, isFirst] = [decoder.decode(line).replace(PADDING, ""), this.entries.length === 0];
      if (IS_ASIDE.test(text) || (isFirst && !IS_JSON.test(text))) {
        (isFirst ? this.#head : this.#foot).push(line);
      } else {
        const entry = newEntry({ line: { text, bytes: line } });
        this.entries.push(entry);
        this.#above.set(entry.key, this.#foot.splice(0));
      }
    }
  }

  /** @param {string} text */
  #encode(text) {
    if (this.#unitBytes === 1) return new TextEncoder().encode(text);
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), this.#encoding === "utf-16le");
    return new Uint8Array(view.buffer);
  }

  /** @type {(bytes: Uint8Array, at: number) => number} */
  #unitAt(bytes, at) {
    if (this.#unitBytes === 1) return bytes[at];
    return this.#encoding === "utf-16le" ? bytes[at] + 256 * bytes[at + 1] : 256 * bytes[at] + bytes[at + 1];
  }

  /**
   * Each with its ending: any carriage returns, and a line feed if one follows.
   * @param {Uint8Array} bytes
   */
  #lines(bytes) {
    const [lines, step] = [/** @type {Uint8Array[]} */ ([]), this.#unitBytes];
    for (let start = 0, at = 0; start < bytes.length; start = at) {
      for (let unit; at < bytes.length && (unit = this.#unitAt(bytes, at)) !== LINE_FEED && unit !== RETURN; ) at += step;
      const end = at;
      while (this.#unitAt(bytes, at) === RETURN) at += step;
      if (this.#unitAt(bytes, at) === LINE_FEED) at += step;
      if (at > end) this.#ending ??= bytes.subarray(end, at);
      lines.push(bytes.subarray(start, at));
    }
    return lines;
  }

  /**
   * The file that holds these entries' lines; no bytes if it would hold nothing.
   * @param {Entry[]} entries
   */
  write(entries) {
    const ending = this.#ending ?? this.#encode("\n");
    const stored = new Set(entries.flatMap(({ key, line }) => (line ? [key] : [])));
    /** @type {Map<number, Uint8Array[]>} */
    const above = new Map();
    /** @type {Uint8Array[]} */
    const orphans = [];
    for (const [key, asides] of this.#above) {
      for (const aside of asides) orphans.push(aside);
      if (stored.has(key) && orphans.length > 0) above.set(key, orphans.splice(0));
    }
    const body = entries.flatMap(({ key, line }) =>
      line ? [...(above.get(key) ?? []), line.bytes ?? concatenate([this.#encode(line.text), ending])] : [],
    );
    const lines = [...this.#head.slice(1), ...body, ...orphans, ...this.#foot];
    /** @type {(line: Uint8Array) => boolean} */
    const isEnded = (line) => [LINE_FEED, RETURN].includes(this.#unitAt(line, line.length - this.#unitBytes));
    const bytes = concatenate([this.#head[0], ...lines.flatMap((line, at) => (at === lines.length - 1 || isEnded(line) ? [line] : [line, ending]))]);
    return stored.size === 0 && new TextDecoder(this.#encoding).decode(bytes).replace(PADDING, "") === "" ? new Uint8Array() : bytes;
  }
}

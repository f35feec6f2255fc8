// JavaScript's values to the calls' JSON, and back.

/** What each call takes before its options. */
const PARAMETERS = {
  generate: ["game", "count", "seed"],
  certify: ["level", "moves"],
  verify: ["puzzle"],
  figures: ["puzzles"],
  moves: ["level"],
  play: ["level", "move"],
  hint: ["level", "moves"],
  suggest: ["level", "moves", "where", "lock", "count"],
  optimize: ["level"],
  svg: ["level"],
  read: ["puzzles"],
  write: ["puzzles"],
};

/** @typedef {keyof typeof PARAMETERS} Name */

/** Stands before the digits of a BigInt, while they pass through JSON as a string. */
const MARK = "\uFDD0bigint:";
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** Why a call did not finish. */
export class TilefallError extends Error {
  /**
   * @param {import("./types.js").FailureKind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
    this.name = kind === "timeout" ? "TimeoutError" : kind === "interrupted" ? "AbortError" : "TilefallError";
  }
}

/**
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
const isIterable = (value) => typeof value === "object" && value !== null && Symbol.iterator in value;

/**
 * Runs `work`, which gets one of the package's files or reads it.
 * @template T
 * @param {string} what
 * @param {() => T} work
 */
export function loading(what, work) {
  /** @param {any} cause */
  const fail = (cause) => {
    throw new TilefallError("load", `${what} could not be loaded: ${cause.message}`);
  };
  try {
    const result = work();
    return /** @type {T} */ (result instanceof Promise ? result.catch(fail) : result);
  } catch (cause) {
    return fail(cause);
  }
}

/**
 * The levels in a set's text. What is none stays text, for the call to refuse.
 * @param {string} text
 */
function linesOf(text) {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter((line) => !/^($|#|\/\/)/.test(line)).map((line) => {
    try {
      return decode(line);
    } catch {
      return line;
    }
  });
}

/**
 * A call's arguments by name. Any but the first may also be given among the options.
 * @param {Name} name
 * @param {unknown[]} values
 * @returns {Record<string, unknown>}
 */
export function named(name, values) {
  const last = values.at(-1);
  const hasOptions = values.length > 1 && typeof last === "object" && last !== null && !isIterable(last);
  const given = (hasOptions ? values.slice(0, -1) : values).flatMap((value, at) => {
    if (value === undefined) return [];
    if (at >= PARAMETERS[name].length) {
      throw new TilefallError("input", `${name} takes (${PARAMETERS[name].join(", ")}, options)`);
    }
    return [[PARAMETERS[name][at], value]];
  });
  const all = { ...(hasOptions ? last : {}), ...Object.fromEntries(given) };
  // It is drawn here, so that an order that has to start again has the same puzzles.
  if (name === "generate") all.seed ??= Math.floor(Math.random() * 2 ** 48);
  if (typeof all.like === "string") all.like = linesOf(all.like);
  return all;
}

/** @param {Record<string, unknown>} values */
export function encode(values) {
  const text = JSON.stringify(values, function (_, value) {
    if (typeof value === "bigint") return MARK + value;
    // JSON would make it null, and so a missing option.
    if (this === values && typeof value === "number" && !Number.isFinite(value)) return String(value);
    return isIterable(value) && !Array.isArray(value) ? Array.from(value) : value;
  });
  return text.replace(MARKED, "$1");
}

/**
 * An integer whose digits a number would change becomes a BigInt.
 * @param {string} text
 * @returns {any}
 */
export function decode(text) {
  if (!/[:,[\s]-?\d{16}/.test(text)) return JSON.parse(text);
  /** @param {string} token */
  const mark = (token) => (/^-?\d{16,}$/.test(token) && String(Number(token)) !== token ? `"${MARK}${token}"` : token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, mark), (_, value) =>
    typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value,
  );
}

// Conditions and sorting as `tilefall select` has them. `tests/data/conditions.tsv` binds both.
import { rounded } from "./figures.mjs";

/** @import { Column, Puzzle } from "./figures.mjs" */
/** @typedef {(number | bigint)[]} Key A cell as something to compare, place by place. */

/** Its message names what was typed, and says what would do. */
export class NotUnderstood extends Error {}

/** @type {(why: string) => never} */
export const refuse = (why) => {
  throw new NotUnderstood(why);
};

/** @type {(text: string) => Key} The order of code points is that of `select`'s bytes. */
const codePoints = (text) => [...text].map((letter) => letter.codePointAt(0) ?? 0);
/** @type {(text: string) => string[]} */
const wordsIn = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

/** @type {(column: Column, word: string, what: string) => number} */
function placeAmong({ words = [] }, word, what) {
  const place = words.indexOf(word.toLowerCase());
  return place >= 0 ? place : refuse(`There is no ${what} “${word}”; it is one of ${words.join(", ")}.`);
}

/** @type {(column: Column, text: string, digits?: string) => number} */
function numberIn({ name }, text, digits = text) {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) && Number.isFinite(Number(digits));
  return isNumber ? Number(digits) : refuse(`${name} holds numbers, not “${text}”.`);
}

/** @type {Record<Column["kind"], (column: Column, text: string) => Key>} */
const KEYS = {
  whole: (column, text) => [numberIn(column, text)],
  real: (column, text) => [numberIn(column, text)],
  share(column, text) {
    const share = numberIn(column, text, text.replace(/\s*%$/, "e-2"));
    return share >= 0 && share <= 1 ? [share] : refuse(`${column.name} is a share, not “${text}”; write 0 to 1, or 0% to 100%.`);
  },
  digits: ({ name }, text) => (/^\+?\d+$/.test(text) ? [BigInt(text)] : refuse(`${name} holds numbers, not “${text}”.`)),
  text: (_, text) => codePoints(text),
  word: (column, text) => [placeAmong(column, text, column.name)],
  themes(column, text) {
    const places = wordsIn(text).map((theme) => placeAmong(column, theme, "theme"));
    return codePoints(places.sort((a, b) => a - b).map((place) => column.words?.[place]).join(" "));
  },
  size: (_, text) => text.match(/^(\d+)[x×](\d+)$/i)?.slice(1).map(Number) ?? refuse(`“${text}” is not a size such as 15x10.`),
  variant({ aliases = {} }, text) {
    const spelled = Object.entries(aliases).find(([alias]) => alias === text.toLowerCase())?.[1] ?? text;
    const [, width, height, vertical] =
      spelled.match(/^(\d+) *[xX×] *(\d+)( vertical)?$/) ??
      refuse(`“${text}” is not a size such as 7x9, or one of ${Object.keys(aliases).join(", ")}.`);
    return [Number(width), Number(height), vertical ? 1 : 0];
  },
};

/** @type {(column: Column, puzzle: Puzzle) => Key | undefined} Nothing for an empty cell. */
function keyOf(column, { figures }) {
  const value = figures[column.name] ?? undefined;
  return value === undefined ? undefined : typeof value === "number" ? [value] : KEYS[column.kind](column, value);
}

/** @type {(first: Key, second: Key) => number} */
function compareKeys(first, second) {
  const at = first.findIndex((value, at) => value !== second[at]);
  return at < 0 || at >= second.length ? first.length - second.length : first[at] < second[at] ? -1 : 1;
}

/** @type {(column: Column, sign: string, text: string) => (cell: string) => boolean[]} For each thing named, whether it is there. */
function finding(column, sign, text) {
  if (column.kind === "text" || column.kind === "variant") return (cell) => [cell.toLowerCase().includes(text.toLowerCase())];
  if (column.kind !== "themes") refuse(`“${sign}” is for words, and ${column.name} is compared with = != < <= > >=.`);
  KEYS.themes(column, text);
  return (cell) => wordsIn(text).map((theme) => wordsIn(cell).includes(theme));
}

/**
 * An empty cell meets only `!=` and `lacks`. A number also equals what it is shown as.
 * @param {Column} column
 * @param {string} sign One of `= == != < <= > >= has lacks`.
 * @param {string} text
 * @returns {(puzzle: Puzzle) => boolean}
 */
export function condition(column, sign, text) {
  if (sign === "has" || sign === "lacks") {
    const finds = finding(column, sign, text);
    return ({ figures }) => {
      const cell = figures[column.name];
      return (typeof cell === "string" ? finds(cell) : [false]).every((isThere) => isThere === (sign === "has"));
    };
  }
  if (sign === "!=" && column.kind === "themes") refuse(`A level has several themes, so “!=” would leave out hardly any; write themes lacks ${text}.`);
  const wanted = KEYS[column.kind](column, text);
  return (puzzle) => {
    const cell = keyOf(column, puzzle);
    if (!cell) return sign === "!=";
    const order = compareKeys(cell, wanted);
    if (/[<>]/.test(sign)) return sign.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
    const shown = cell.map((exact) => (typeof exact === "number" ? rounded(column, exact) : exact));
    return (order === 0 || compareKeys(shown, wanted) === 0) !== (sign === "!=");
  };
}

/**
 * Equals keep their order, and empty cells come last either way.
 * @param {Puzzle[]} puzzles
 * @param {Column} column
 * @param {boolean} isDescending
 */
export function sorted(puzzles, column, isDescending) {
  const keyed = puzzles.map((puzzle) => ({ puzzle, key: keyOf(column, puzzle) }));
  keyed.sort(({ key: a }, { key: b }) => (a && b ? compareKeys(a, b) * (isDescending ? -1 : 1) : Number(!a) - Number(!b)));
  return keyed.map(({ puzzle }) => puzzle);
}

// Reads the search box: any number of `select`'s conditions, `#12`, and words to look for.
import { NotUnderstood, condition, refuse } from "./condition.mjs";

/** @import { Column, Puzzle } from "./figures.mjs" */
/** @typedef {{column: Column, sign: string, words: string[]}} Clause With all words up to the next one. */

/** A quotation, a sign, or a word. */
const TOKENS = /"[^"]*"|“[^”]*”|'[^']*'(?!\S)|[!<>=]=|[<>=]|(?:(?!!=)[^\s<>=])+/g;
const SIGN = /^([!<>=]=|[<>=])$/;
/** The kinds whose values may take several words. */
const PHRASES = ["text", "themes", "variant"];

/** @type {(token: string) => string} */
const unquoted = (token) => token.replace(/^["“'](.*)["”']$/s, "$1");
/** @type {(name: string) => string} Only the words of a column's name count, and not their case. */
const bareName = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");

/**
 * Takes the longest name or title of a column off the end of `words`.
 * @param {string[]} words
 * @param {Column[]} columns
 * @param {number} kept So many words are the value of the clause before.
 */
function takeColumn(words, columns, kept) {
  for (let from = kept; from < words.length; from++) {
    const meant = bareName(words.slice(from).join(" "));
    const column = columns.find(({ name, title }) => bareName(name) === meant || bareName(title) === meant);
    if (column) return words.splice(from), column;
  }
  return undefined;
}

/**
 * @param {string} query
 * @param {Column[]} columns
 * @returns {{loose: string[], clauses: Clause[]}} `loose` are the words before the first clause.
 */
function divide(query, columns) {
  /** @type {{loose: string[], clauses: Clause[]}} */
  const { loose, clauses } = { loose: [], clauses: [] };
  for (const token of query.match(TOKENS) ?? []) {
    const words = clauses.at(-1)?.words ?? loose;
    const kept = Number(words !== loose);
    const column = SIGN.test(token) || token === "has" || token === "lacks" ? takeColumn(words, columns, kept) : undefined;
    if (column) {
      if (words.length > kept && words.at(-1) === "and") words.pop();
      if (words.length > 0) words.push(String(words.pop()).replace(/[,;]$/, ""));
      clauses.push({ column, sign: token, words: [] });
    } else if (!SIGN.test(token)) {
      words.push(token);
    } else if (words.length > kept) {
      refuse(`There is no column “${words.at(-1)}”; the columns are ${columns.map(({ name }) => name).join(", ")}.`);
    } else {
      refuse(`“${token}” needs a column before it, as in moves >= 4. The signs are = != < <= > >= has lacks.`);
    }
  }
  return { loose, clauses };
}

/**
 * @param {string} word
 * @param {Puzzle[]} puzzles
 * @returns {(puzzle: Puzzle) => boolean}
 */
function seeking(word, puzzles) {
  const [, place] = word.match(/^#(\d+)$/) ?? [];
  // A link to a puzzle ends with its id.
  const piece = unquoted(word).toLowerCase().replace(/^.*#(?=[ms][\da-f]+$)/, "");
  /** @param {Puzzle} puzzle */
  const holds = ({ number, texts }) => (place ? number === Number(place) : texts.includes(piece));
  if (puzzles.some(holds)) return holds;
  return refuse(place ? `There is no puzzle ${word}.` : `No id, name or theme holds “${unquoted(word)}”.`);
}

/**
 * The puzzles that meet all of a query; or none, and what is wrong with it.
 * @param {string} query
 * @param {Column[]} columns
 * @param {Puzzle[]} puzzles
 * @returns {{found: Puzzle[], problem?: string}}
 */
export function search(query, columns, puzzles) {
  try {
    const { loose, clauses } = divide(query, columns);
    const conditions = clauses.map(({ column, sign, words }) => {
      if (words.length === 0) refuse(`“${column.name} ${sign}” needs a value after it.`);
      const length = PHRASES.includes(column.kind) ? words.length : words[1] === "%" ? 2 : 1;
      if (words.slice(length).includes("or")) refuse("“or” is not understood: every condition must hold.");
      loose.push(...words.slice(length));
      return condition(column, sign, unquoted(words.slice(0, length).join(" ")));
    });
    const tests = [...conditions, ...loose.map((word) => seeking(word, puzzles))];
    return { found: puzzles.filter((puzzle) => tests.every((holds) => holds(puzzle))) };
  } catch (error) {
    if (!(error instanceof NotUnderstood)) throw error;
    // A name may well hold a sign.
    const found = puzzles.filter(({ texts }) => texts.includes(query.trim().toLowerCase()));
    return { found, problem: found.length > 0 ? undefined : error.message };
  }
}

// How each level stands in its pack, for the curve and the shelf.
import { doubtOf, figuresOf } from "../data/entry.mjs";

/** @import { Entry, Figures } from "../data/entry.mjs" */
/**
 * @typedef {object} Standing
 * @property {number} [rating]
 * @property {string} [doubt] Why it is unproven.
 * @property {boolean} isDip
 * @property {number} [repeats] The index of the first level with its pile.
 * @property {Figures} [played] The columns of a playtest.
 */

/** A smaller fall is within what the rating cannot tell apart. */
const LEAST_DIP = 0.1;

/**
 * @param {Entry[]} entries
 * @param {Record<string, Figures>} played By id.
 * @returns {Standing[]}
 */
export function standingsOf(entries, played) {
  const [firsts, lastRatings] = [new Map(), new Map()];
  return entries.map((entry, index) => {
    const [{ rating, game } = {}, { pile, id = "" }] = [figuresOf(entry), (!entry.draft && entry.line) || {}];
    const [repeats, isDip] = [firsts.get(pile), lastRatings.get(game) - rating >= LEAST_DIP];
    if (pile && repeats === undefined) firsts.set(pile, index);
    if (rating !== undefined) lastRatings.set(game, rating);
    return { rating, doubt: doubtOf(entry), isDip, repeats, played: played[id] };
  });
}

/** @type {(standing: Standing) => [kind: string, words: string][]} */
export function flagsOf({ isDip, repeats, played }) {
  /** @type {(false | undefined | [string, string])[]} */
  const flags = [
    repeats !== undefined && ["repeat", `Repeats ${repeats + 1}`],
    isDip && ["dip", "Dip"],
    played && ["played", `${Math.round(100 * played.solve_rate)}% of ${played.players} won`],
  ];
  return flags.filter((flag) => Array.isArray(flag));
}

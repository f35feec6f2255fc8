// How each level stands in its pack, for the curve and the shelf.
import { doubtOf, figuresOf, textOf } from "../data/entry.mjs";

/** @import { Entry, Figures } from "../data/entry.mjs" */
/**
 * @typedef {object} Standing
 * @property {number} [rating]
 * @property {string} [doubt] Why it is unproven.
 * @property {boolean} isDip
 * @property {number} [repeats] The index of the first level with its pile.
 * @property {string} opens The chapter that starts with it.
 * @property {string} lesson The theme that it introduces.
 * @property {string} [breach] How it breaks a lesson.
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
  /** @type {Map<string, number>} Where each theme is first introduced. */
  const lessons = new Map(entries.map((entry, index) => /** @type {[string, number]} */ ([textOf(entry, "introduces"), index])).reverse());
  return entries.map((entry, index) => {
    const [{ rating, game, themes } = {}, { pile, id = "" }] = [figuresOf(entry), (!entry.draft && entry.line) || {}];
    const [chapter, lesson] = [textOf(entry, "chapter"), textOf(entry, "introduces")];
    const opens = index === 0 || chapter !== textOf(entries[index - 1], "chapter") ? chapter : "";
    /** @type {string[]} */
    const needs = themes?.split(" ") ?? [];
    const early = needs.find((theme) => (lessons.get(theme) ?? 0) > index);
    const breach = early ? `Needs ${early} too early` : game === "mayan" && lesson && !needs.includes(lesson) ? `Lacks ${lesson}` : undefined;
    // A lesson and a chapter's first level are meant to be easier.
    const [repeats, isDip] = [firsts.get(pile), !opens && !lesson && lastRatings.get(game) - rating >= LEAST_DIP];
    if (pile && repeats === undefined) firsts.set(pile, index);
    if (rating !== undefined) lastRatings.set(game, rating);
    return { rating, doubt: doubtOf(entry), isDip, repeats, opens, lesson, breach, played: played[id] };
  });
}

/** @type {(standing: Standing) => [kind: string, words: string][]} */
export function flagsOf({ isDip, repeats, lesson, breach, played }) {
  /** @type {[string, string | false | undefined][]} */
  const flags = [
    ["breach", breach],
    ["repeat", repeats !== undefined && `Repeats ${repeats + 1}`],
    ["dip", isDip && "Dip"],
    ["lesson", lesson && `New: ${lesson}`],
    ["played", played && `${Math.round((1 - played.solve_rate) * played.players)} of ${played.players} failed`],
  ];
  return flags.flatMap(([kind, words]) => (words ? [[kind, words]] : []));
}

// What each player has done, kept by level id, and the playtest file made from it.
import { CONTEST, scoringOf } from "./rules.mjs";
import { starsFor } from "./stars.mjs";
import { player, players, recall, remember } from "./storage.mjs";

/** @import { Ending, Level } from "./games.mjs" */
/** @typedef {{solved: boolean, attempts: number, undos: number, hints: number, seconds: number}} Result */

/**
 * @param {Level} level
 * @returns {Result}
 */
export function resultOf(level, owner = player()) {
  const result = { solved: false, attempts: 0, undos: 0, hints: 0, seconds: 0, ...recall(level.id, owner) };
  return { ...result, solved: result.solved || starsFor(level, bestScore(level, owner)) > 0 };
}

/**
 * A new export may ask for higher scores, but takes no star and no win away.
 * @param {Level} level
 * @returns {number}
 */
export function starsEarned(level) {
  return Math.max(starsFor(level, bestScore(level)), recall(`${level.id}:stars:${rulesKey(level)}`) ?? 0, Number(resultOf(level).solved));
}

/**
 * Stores what the best score is worth in this export.
 * @param {Level} level
 */
export function keepStars(level) {
  const [earned, key] = [starsFor(level, bestScore(level)), `${level.id}:stars:${rulesKey(level)}`];
  if (earned <= (recall(key) ?? 0)) return;
  remember(key, earned);
  remember(level.id, resultOf(level));
}

/**
 * Adds to a figure. A result ends with the first win: a replay says nothing about difficulty.
 * @param {Level} level
 * @param {"attempts" | "undos" | "hints" | "seconds"} figure
 */
export function count(level, figure, amount = 1) {
  const result = resultOf(level);
  if (!result.solved) remember(level.id, { ...result, [figure]: result[figure] + amount });
  remember("has-played", true);
}

/**
 * An id is the board's alone, and scores compare only under the same rules.
 * @param {Level} level
 */
export function rulesKey(level) {
  const { scoring, bonus } = scoringOf(level);
  const isContest = scoring === CONTEST.scoring && bonus === CONTEST.bonus;
  return isContest ? String(level.penalty) : `${level.penalty}:${scoring}:${bonus}`;
}

/**
 * The best final score.
 * @param {Level} level
 * @returns {number}
 */
export function bestScore(level, owner = player()) {
  return recall(`${level.id}:best:${rulesKey(level)}`, owner) ?? -Infinity;
}

/**
 * @param {Level} level
 * @param {Ending} ending
 */
export function recordEnding(level, { isWon, score }) {
  if (isWon) remember(level.id, { ...resultOf(level), solved: true });
  if (score !== undefined && score > bestScore(level)) remember(`${level.id}:best:${rulesKey(level)}`, score);
  if (level.stars) keepStars(level);
}

/**
 * One file for everyone who has played here, so that nobody is forgotten.
 * @param {Level[]} levels
 */
export function downloadResults(levels) {
  const rows = players().flatMap((owner) =>
    levels.flatMap((level) => {
      const { solved, attempts, undos, hints, seconds } = resultOf(level, owner);
      return attempts > 0 ? [[owner, level.id, Number(solved), attempts, undos, hints, Math.ceil(seconds)].join()] : [];
    }),
  );
  const text = ["player,id,solved,attempts,undos,hints,seconds", ...new Set(rows), ""].join("\n");
  // The last row counts, so a later download must come later in a list of files, whoever made it.
  const time = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `results-${players()[0]}-${time}.csv` }).click();
}

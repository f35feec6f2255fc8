// What it is to play a level of each game: its moves, its end, and the words for both.
import { plural } from "../shared/dom.mjs";
import { STONE, closingPoints, clustersOf, isCleared, playMayan, playSame, scoringOf, targetOf } from "./rules.mjs";
import { starsFor, verdictOn } from "./stars.mjs";

/** @import { Cell, Columns, Move } from "../shared/board.mjs" */
/** @import { Outcome } from "./rules.mjs" */
/**
 * @typedef {object} Level
 * @property {"mayan" | "same"} game
 * @property {string} id
 * @property {number} number From 1.
 * @property {string} link
 * @property {string | null} name
 * @property {string} [chapter]
 * @property {string} [note]
 * @property {string} [introduces] The theme that it teaches.
 * @property {Columns} board
 * @property {number} height
 * @property {number} goal The moves allowed, or par.
 * @property {number[]} [stars] The scores that earn one, two and three. One wins.
 * @property {boolean} [vertical]
 * @property {string} [penalty]
 * @property {string} [scoring] A formula of `rules.mjs`.
 * @property {number} [bonus]
 * @property {string} [tour] See `hints.mjs`.
 */
/** @typedef {{board: Columns, moves: Move[], points: number, removals: Cell[][]}} State */
/** @typedef {{isWon: boolean, words: string, score?: number}} Ending */
/**
 * @typedef {object} Game
 * @property {(level: Level, board: Columns, move: Move) => Outcome | undefined} play
 * @property {(level: Level, state: State) => Ending | undefined} ending
 * @property {(level: Level, state: State) => string} key Equal for states with the same prospects.
 * @property {(level: Level, state: State) => [number, string]} tally A number, and what it counts.
 * @property {(level: Level) => string} goal
 * @property {(level: Level) => string} opening
 * @property {(level: Level) => number} rows
 */

/** @type {Game} */
const mayan = {
  play(level, board, move) {
    const [toX, toY] = targetOf(move);
    // Swapping two alike is legal, but in a level without a move to spare it could only be a slip.
    const changesNothing = board[toX]?.[toY] === board[move[0]]?.[move[1]];
    return changesNothing ? undefined : playMayan(board, move, level.vertical ?? false);
  },
  ending(level, { board, moves }) {
    if (isCleared(board)) return { isWon: true, words: `Cleared in ${plural(moves.length, "move")}.` };
    return moves.length < level.goal ? undefined : { isWon: false, words: "Out of moves. Undo, or restart." };
  },
  key: (_, { board, moves }) => `${board.join("/")} ${moves.length}`,
  tally(level, { moves }) {
    const left = level.goal - moves.length;
    return [left, left === 1 ? "move left" : "moves left"];
  },
  goal: (level) => plural(level.goal, "move"),
  opening: (level) =>
    `Clear the board in ${plural(level.goal, "move")}.` +
    (level.vertical ? " Tiles also swap up and down." : "") +
    (level.board.flat().includes(STONE) ? " Stones may stay." : ""),
  // No column can outgrow the tallest, so the rows far above it would only make the tiles small.
  rows: (level) => Math.min(level.height, Math.max(4, ...level.board.map((column) => column.length + 1))),
};

/** @type {Game} */
const same = {
  play: (level, board, move) => playSame(board, move, level),
  ending(level, { board, points }) {
    if (clustersOf(board).length > 0) return undefined;
    const closing = closingPoints(board, level);
    const score = points + closing;
    const sum = closing > 0 ? `${points} + ${closing} bonus = ` : closing < 0 ? `${points} − ${-closing} penalty = ` : "";
    const words = `${isCleared(board) ? "Cleared!" : "No group is left."} You scored ${sum}${score}: that is ${verdictOn(level, score)}.`;
    return { isWon: starsFor(level, score) > 0, words, score };
  },
  key: (_, { board, points }) => `${board.join("/")} ${points}`,
  tally(level, { board, points }) {
    // A penalty counts from the start, or a score would seem to be above a negative par.
    return [points + closingPoints(board, level), `of par ${level.goal}`];
  },
  goal: (level) => `Par ${level.goal}`,
  opening(level) {
    const { bonus } = scoringOf(level);
    const closing = [bonus > 0 && `Clearing the board adds ${bonus}.`, level.penalty !== "none" && "Tiles left count against you."];
    return [`Score ${level.stars?.[0]} or more.`, ...closing].filter(Boolean).join(" ");
  },
  rows: (level) => level.height,
};

export const GAMES = { mayan, same };

/**
 * @param {Level} level
 * @returns {State}
 */
export function startOf(level) {
  return { board: level.board, moves: [], points: 0, removals: [] };
}

/**
 * @param {Level} level
 * @param {State} state
 * @param {Move} move
 * @returns {State | undefined} Nothing if the move cannot be made.
 */
export function after(level, state, move) {
  const game = GAMES[level.game];
  const outcome = game.ending(level, state) ? undefined : game.play(level, state.board, move);
  return outcome && { ...outcome, moves: [...state.moves, move], points: state.points + outcome.points };
}

/** @param {Level} level */
export function titleOf(level) {
  return level.name ?? `Level ${level.number}`;
}

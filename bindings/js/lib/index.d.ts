import type * as T from "./types.js";

export type * from "./types.js";

/** Its `name` is `TimeoutError` or `AbortError` where that is what happened. */
export class TilefallError extends Error {
  readonly kind: T.FailureKind;
}

/** Loads the module. Await it before any call. */
export function init(sources?: T.Sources): Promise<void>;
export default init;

/** Loads Same Game's network now, so that no search waits for it. */
export function loadNetwork(): Promise<void>;

/** The puzzles of `tilefall generate`, made as they are asked for. */
export function generate<G extends T.Game>(game: G, options: T.GenerateOptions): Generator<T.PuzzleOf<G>, void, undefined>;
export function generate<G extends T.Game>(game: G, count: number, seed?: T.Seed, options?: T.GenerateOptions): Generator<T.PuzzleOf<G>, void, undefined>;

/** The level's puzzle, or null if no solution has at most `moves` moves. */
export function certify(level: T.Level, moves: number, options?: T.LevelOptions): T.MayanPuzzle | null;
export function certify(level: T.Level, options?: T.MovesOptions): T.Puzzle | null;

/** Proves every claim again, without the fast code. */
export function verify(puzzle: T.Level, options?: T.VerifyOptions): T.Verdict;

/** The report's row for each puzzle. */
export function figures(puzzles: T.PuzzleSet, options?: T.FiguresOptions): T.Figures[];

/** The distinct moves. */
export function moves(level: T.Level, options?: T.LevelOptions): T.Move[];

export function play(level: T.Level, move: readonly number[], options?: T.LevelOptions): T.Reply;

/**
 * A move that begins a shortest solution of at most `moves` moves, or null if there is none.
 * In Same Game, the first move of the best game found.
 */
export function hint(level: T.Level, moves: number, options?: T.LevelOptions): T.MayanMove | null;
export function hint(level: T.Level, options?: T.HintOptions): T.Move | null;

/** Nearby Mayan puzzles that take exactly `moves` moves and meet `where`, nearest first. */
export function suggest(level: T.Level, options?: T.SuggestOptions): T.MayanPuzzle[];
export function suggest(level: T.Level, moves: number, options?: T.SuggestOptions): T.MayanPuzzle[];
export function suggest(level: T.Level, moves: number, where?: T.Where, lock?: T.Lock, count?: number, options?: T.LevelOptions): T.MayanPuzzle[];

/** The best Same Game play that `seconds` (5 by default) or `work` finds. */
export function optimize(level: T.Level, options?: T.OptimizeOptions): T.SamePuzzle;

/** A picture, as the text of an SVG file. */
export function svg(level: T.Level, options?: T.LevelOptions): string;

/** The puzzles in a set's text. */
export function read(text: string): T.Puzzle[];

/** A set's text, as the commands write it. */
export function write(puzzles: Iterable<T.Level>): string;

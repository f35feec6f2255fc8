import type * as T from "./types.js";

export type * from "./types.js";
export { TilefallError } from "./index.js";

/** Aborting `signal` ends the call at once, with an `AbortError`, or a `TimeoutError` for `AbortSignal.timeout`. */
type Cancellable<Options> = Options & { signal?: AbortSignal };

/** The package's calls in a worker of their own, one after another. It needs no `init`. */
export class Engine {
  constructor(sources?: T.Sources);

  /** Ends the running call and those that wait, each with an `AbortError`. */
  cancel(): void;
  /** Cancels, and frees the worker. */
  close(): void;

  /** Puzzles arrive as they are made. Leaving the loop ends the search. */
  generate<G extends T.Game>(game: G, options: Cancellable<T.GenerateOptions>): AsyncGenerator<T.PuzzleOf<G>, void, undefined>;
  generate<G extends T.Game>(game: G, count: number, seed?: T.Seed, options?: Cancellable<T.GenerateOptions>): AsyncGenerator<T.PuzzleOf<G>, void, undefined>;
  /** Likewise. */
  suggest(level: T.Level, options?: Cancellable<T.SuggestOptions>): AsyncGenerator<T.MayanPuzzle, void, undefined>;
  suggest(level: T.Level, moves: number, options?: Cancellable<T.SuggestOptions>): AsyncGenerator<T.MayanPuzzle, void, undefined>;
  suggest(level: T.Level, moves: number, where?: T.Where, lock?: T.Lock, count?: number, options?: Cancellable<T.LevelOptions>): AsyncGenerator<T.MayanPuzzle, void, undefined>;

  certify(level: T.Level, moves: number, options?: Cancellable<T.LevelOptions>): Promise<T.MayanPuzzle | null>;
  certify(level: T.Level, options?: Cancellable<T.MovesOptions>): Promise<T.Puzzle | null>;
  verify(puzzle: T.Level, options?: Cancellable<T.VerifyOptions>): Promise<T.Verdict>;
  figures(puzzles: T.PuzzleSet, options?: Cancellable<T.FiguresOptions>): Promise<T.Figures[]>;
  moves(level: T.Level, options?: Cancellable<T.LevelOptions>): Promise<T.Move[]>;
  play(level: T.Level, move: readonly number[], options?: Cancellable<T.LevelOptions>): Promise<T.Reply>;
  hint(level: T.Level, moves: number, options?: Cancellable<T.LevelOptions>): Promise<T.MayanMove | null>;
  hint(level: T.Level, options?: Cancellable<T.HintOptions>): Promise<T.Move | null>;
  optimize(level: T.Level, options?: Cancellable<T.OptimizeOptions>): Promise<T.SamePuzzle>;
  svg(level: T.Level, options?: Cancellable<T.LevelOptions>): Promise<string>;
  read(text: string): Promise<T.Puzzle[]>;
  write(puzzles: Iterable<T.Level>): Promise<string>;

  /** Any call by name, on its arguments by name or their JSON. With `raw`, results stay JSON text. */
  call(name: string, values: Record<string, unknown> | string, options?: Cancellable<{ raw?: boolean }>): AsyncGenerator<any, void, undefined>;
}

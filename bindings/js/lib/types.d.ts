export type Game = "mayan" | "same";

/** The columns from the left, each bottom-up, with -1 for a stone. */
export type MayanBoard = number[][];
/** The rows from the top, in the letters `RGBYMCOPW`, filled with `.`. */
export type SameBoard = string[];
/** `[x, y, g]`, from 0 at the bottom left; g is 1 for right, -1 for left and 2 for up. */
export type MayanMove = [x: number, y: number, g: number];
/** From 1 at the bottom left. */
export type SameMove = [row: number, column: number];
export type Move = MayanMove | SameMove;

/** A board, its rules if they are not the classic ones, and any fields of your own. */
export interface Level {
  board: readonly (readonly number[])[] | readonly string[];
  game?: Game | (string & {});
  /** With `unknown`, a game's own interface would be refused. */
  [field: string]: any;
}

export interface MayanPuzzle extends Level {
  format: number;
  game: "mayan";
  id: string;
  size?: string;
  vertical?: boolean;
  board: MayanBoard;
  moves: number;
  solution: MayanMove[];
  solutions: number;
  origin: Record<string, unknown>;
}

export interface SamePuzzle extends Level {
  format: number;
  game: "same";
  id: string;
  board: SameBoard;
  solution: SameMove[];
  score: number;
  cleared: boolean;
  greedy: { score: number; moves: number; remaining: number };
  optimal?: boolean;
  clearable?: boolean;
  origin: Record<string, unknown>;
}

/** A line of a set. */
export type Puzzle = MayanPuzzle | SamePuzzle;
export type PuzzleOf<G extends Game> = Extract<Puzzle, { game: G }>;

/** The engine protocol's reply. It is also the level for the next move. */
export interface Reply extends Level {
  game: Game;
  board: MayanBoard | SameBoard;
  /** The board after each fall, before its runs go. The last is `board`. */
  stages: MayanBoard[] | SameBoard[];
  removed: number;
  cleared: boolean;
  over: boolean;
  /** Same Game: the move's own points. */
  score?: number;
  /** Same Game, if the level had a `total`: that plus the move's points and any bonus. */
  total?: number;
  /** The move did nothing. */
  illegal?: true;
}

export interface Verdict {
  verdict: "verified" | "false" | "unverified";
  reason: string | null;
}

/** A report's row, by column. Only an integer too long for a number is a BigInt. */
export type Figures = Record<string, number | bigint | string | null>;

/** A number, a text such as `"1..5"`, or a pair. */
export type Range = number | string | readonly [number, number];
export type Seed = number | bigint | string;
/** Conditions on figures, such as `"ideas <= 2"`. */
export type Where = string | readonly string[];
/** Cells as `[x, y]` or `"x,y"`. */
export type Lock = readonly (readonly number[] | string)[];
/** Puzzles, or the text of a set. */
export type PuzzleSet = Iterable<Level> | string;

export interface Limits {
  /** In seconds. Running out throws a `TimeoutError`. */
  timeLimit?: number;
  /** The cap on search tables, in MiB; 256 by default. */
  memory?: number;
  /** It has no effect here: a call uses one. */
  threads?: number;
}

export interface Rules {
  variant?: string;
  size?: string | readonly [string, string];
  vertical?: boolean;
  scoring?: string;
  bonus?: number;
  penalty?: "none" | "per-color" | "total";
}

export interface LevelOptions extends Rules, Limits {
  /** For a board of text rows that could be of either game. */
  game?: Game;
}

export interface MovesOptions extends LevelOptions {
  /** Mayan: the most moves to search, in place of the level's own `moves`. */
  moves?: number;
}

export interface HintOptions extends MovesOptions {
  /** Same Game: the moves to try. */
  work?: number;
}

export interface SuggestOptions extends MovesOptions {
  where?: Where;
  lock?: Lock;
  count?: number;
}

export interface OptimizeOptions extends LevelOptions {
  seconds?: number;
  work?: number;
  seed?: Seed;
  exact?: boolean;
}

export interface VerifyOptions extends Limits {
  work?: number;
  noPruning?: boolean;
}

export interface FiguresOptions extends Limits {
  par?: number;
}

/** The flags of `tilefall generate`. */
export interface GenerateOptions extends Rules, Limits {
  count?: number;
  seed?: Seed;
  moves?: Range;
  style?: string;
  strategy?: string;
  blocks?: Range;
  colors?: Range;
  stones?: Range;
  solutions?: Range;
  difficulty?: Range;
  rising?: boolean;
  outline?: string | readonly number[];
  like?: PuzzleSet;
  exclude?: PuzzleSet;
  where?: Where;
  clearable?: boolean;
  par?: number;
  gap?: Range;
  start?: number;
  candidates?: number;
}

/** Where the package's two files are, if not beside its modules. */
export interface Sources {
  wasm?: string | URL | ArrayBuffer | Uint8Array;
  network?: string | URL;
}

/** `budget` is for work, memory, and a generator that gave up. `load` is for the package's files. `internal` is a fault of tilefall's. */
export type FailureKind = "input" | "timeout" | "interrupted" | "budget" | "load" | "internal";

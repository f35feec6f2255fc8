// What a TypeScript user writes must compile, and their mistakes must not.
import init, { certify, figures, generate, hint, play, TilefallError, type Level, type MayanMove } from "tilefall";
import { Engine } from "tilefall/worker";

await init();
const [puzzle] = generate("mayan", { moves: [1, 3], count: 1, seed: 1n, timeLimit: 2 });
const move: MayanMove | null = hint(puzzle, puzzle.moves);
const next: Level = move ? play(puzzle, move) : { board: [[1], [1], [], [1], []] };
export const rating = figures([puzzle])[0].rating;
export const solutions: number | undefined = certify(next, 3)?.solutions;
export const isLate = (error: unknown) => error instanceof TilefallError && error.kind === "timeout";

for await (const board of new Engine().generate("same", { count: 1, signal: AbortSignal.timeout(100) })) {
  board.board[0].toLowerCase();
}

interface Mine {
  board: number[][];
  name: string;
}
export const help = (level: Mine) => hint(level, 3);

// @ts-expect-error There may be no hint.
play(puzzle, hint(puzzle, 3));
// @ts-expect-error Options are in camelCase.
hint(puzzle, 3, { time_limit: 1 });

// A board as it is drawn, which need not be legal. No function changes the sketch that it is given.
import { STONE, closedUp } from "../../play/rules.mjs";

/** @import { Cell, Columns } from "../../shared/board.mjs" */
/**
 * @typedef {object} Sketch
 * @property {"mayan" | "same"} game
 * @property {Columns} columns With 0 for an empty cell under something.
 * @property {number} height
 * @property {boolean} [vertical]
 * @property {string} [scoring]
 * @property {number} [bonus]
 * @property {string} [penalty]
 */

export const EMPTY = 0;
export const LIMITS = {
  mayan: { least: 3, width: 10, height: 12, colors: 10 },
  same: { least: 1, width: 32, height: 16, colors: 9 },
};
const SYMBOLS = { mayan: ".123456789A", same: ".RGBYMCOPW" };

/** @type {(width: number) => Columns} */
export const noColumns = (width) => Array.from({ length: width }, () => []);

/** @type {Record<string, Sketch>} */
export const BLANKS = {
  classic: { game: "mayan", columns: noColumns(5), height: 7, vertical: false },
  "move-the-box": { game: "mayan", columns: noColumns(7), height: 9, vertical: true },
  panel: { game: "mayan", columns: noColumns(6), height: 12, vertical: false },
  same: { game: "same", columns: noColumns(8), height: 6, scoring: "(n-2)^2", bonus: 1000, penalty: "none" },
};

/** @type {(sketch: Sketch, cell: Cell) => number} */
export const contentAt = (sketch, [x, y]) => sketch.columns[x]?.[y] ?? EMPTY;

/** @type {(sketch: Sketch, cell: Cell) => boolean} */
export const holds = (sketch, [x, y]) => x >= 0 && y >= 0 && x < sketch.columns.length && y < sketch.height;

/** @type {(sketch: Sketch) => Cell[]} */
export const cellsOf = (sketch) => sketch.columns.flatMap((_, x) => Array.from({ length: sketch.height }, (_, y) => /** @type {Cell} */ ([x, y])));

/** @param {Sketch} sketch */
export const isBlank = (sketch) => sketch.columns.every((column) => column.length === 0);

/** @param {Sketch} sketch */
export const sizeOf = (sketch) => `${sketch.columns.length}x${sketch.height}`;

/** @param {Sketch} sketch */
export const colorsOf = (sketch) => [...new Set(sketch.columns.flat())].filter((content) => content > 0);

/** @param {Sketch} sketch */
export const rulesOf = (sketch) => [sketch.game, sizeOf(sketch), sketch.vertical, sketch.scoring, sketch.bonus, sketch.penalty].join();

/** @type {(one: Sketch, other: Sketch) => boolean} */
export const areEqual = (one, other) => one === other || (rulesOf(one) === rulesOf(other) && one.columns.join("/") === other.columns.join("/"));

/** @type {(one: Sketch, other: Sketch) => Cell[]} */
export const differences = (one, other) => cellsOf(other).filter((cell) => contentAt(one, cell) !== contentAt(other, cell));

/**
 * The same size and rules, with each cell given anew.
 * @param {Sketch} sketch
 * @param {(cell: Cell) => number} content
 * @returns {Sketch}
 */
export function redrawn(sketch, content) {
  const columns = sketch.columns.map((_, x) => Array.from({ length: sketch.height }, (_, y) => content([x, y])));
  for (const column of columns) while (column.at(-1) === EMPTY) column.pop();
  return { ...sketch, columns };
}

/** @type {(sketch: Sketch, cells: Cell[], content: number) => Sketch} */
export const painted = (sketch, cells, content) =>
  redrawn(sketch, ([x, y]) => (cells.some((cell) => cell[0] === x && cell[1] === y) ? content : contentAt(sketch, [x, y])));

/** @type {(sketch: Sketch, from: Cell, to: Cell) => Sketch} */
export const swapped = (sketch, from, to) => painted(painted(sketch, [to], contentAt(sketch, from)), [from], contentAt(sketch, to));

/**
 * Two colours trade places, so that the puzzle stays the same.
 * @type {(sketch: Sketch, one: number, other: number) => Sketch}
 */
export const recolored = (sketch, one, other) =>
  redrawn(sketch, (cell) => ({ [one]: other, [other]: one })[contentAt(sketch, cell)] ?? contentAt(sketch, cell));

/** @type {(sketch: Sketch) => Sketch} */
export function fallen(sketch) {
  const columns = sketch.columns.map((column) => column.filter((content) => content !== EMPTY));
  return { ...sketch, columns: sketch.game === "same" ? closedUp(columns) : columns };
}

/**
 * The first and last column in use.
 * @param {Sketch} sketch
 */
export function extent({ columns }) {
  const used = columns.flatMap((column, x) => (column.length > 0 ? [x] : []));
  return [used[0] ?? 0, used.at(-1) ?? columns.length - 1];
}

/**
 * The pile on another board, or on its own, with column x at `place(x)`. What has no room there is lost.
 * @param {Sketch} sketch
 * @param {(x: number) => number} place
 */
export function moved(sketch, place, board = sketch) {
  const sources = new Map(sketch.columns.map((column, x) => [place(x), column]));
  /** @type {(content: number) => boolean} */
  const exists = (content) => (content === STONE ? board.game === "mayan" : content <= LIMITS[board.game].colors);
  return redrawn(board, ([x, y]) => [sources.get(x)?.[y] ?? EMPTY].find(exists) ?? EMPTY);
}

/**
 * The grid that `certify` reads.
 * @param {Sketch} sketch
 */
export function drawing(sketch) {
  const rows = sketch.game === "same" ? sketch.height : Math.max(1, ...sketch.columns.map((column) => column.length));
  /** @type {(y: number) => string} */
  const row = (y) => sketch.columns.map((column) => SYMBOLS[sketch.game][column[y] ?? EMPTY] ?? "X").join("");
  return Array.from({ length: rows }, (_, above) => `${row(rows - 1 - above)}\n`).join("");
}

/**
 * The options of `generate` that ask for these rules.
 * @param {Sketch} sketch
 */
export function ruleOptions(sketch) {
  const { vertical, scoring, bonus, penalty } = sketch;
  return { size: sizeOf(sketch), ...(sketch.game === "mayan" ? { vertical } : { scoring, bonus, penalty }) };
}

/**
 * For what a person may have edited.
 * @param {any} value
 * @returns {value is Sketch}
 */
export function isSketch(value) {
  if (value?.game !== "mayan" && value?.game !== "same") return false;
  const { least, width, height, colors } = LIMITS[/** @type {Sketch} */ (value).game];
  /** @type {(number: any, from: number, to: number) => boolean} */
  const isWithin = (number, from, to) => Number.isInteger(number) && number >= from && number <= to;
  /** @type {(column: any) => boolean} */
  const isColumn = (column) => Array.isArray(column) && column.length <= value.height && column.every((it) => isWithin(it, STONE, colors));
  return isWithin(value.height, least, height) && Array.isArray(value.columns) && isWithin(value.columns.length, least, width) && value.columns.every(isColumn);
}

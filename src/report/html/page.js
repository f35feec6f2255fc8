// Sorts the table and shows frames. It knows no rule of either game.
"use strict";

/** @typedef {{game: string, size: [number, number], cells: (string | number)[], frames: string}} Puzzle */
/** @typedef {{caption: string, marked: number[], board: string}} Frame */

const ROWS_PER_PAGE = 15;
const BOARD_PIXELS = 340;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function part(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page lacks ${selector}`);
}

/** @returns {Puzzle[]} */
function readPuzzles() {
  const lines = part(document, "#puzzles", HTMLScriptElement).text.trim().split("\n");
  return lines.map((line) => {
    const [row, frames] = line.split("\t");
    const [game, size, cells] = JSON.parse(row);
    return { game, size, cells, frames };
  });
}

/**
 * @param {Puzzle} puzzle
 * @returns {Frame[]}
 */
function readFrames(puzzle) {
  /** @type {[string, number[], string | number[]][]} */
  const encoded = JSON.parse(puzzle.frames);
  let board = "";
  return encoded.map(([caption, marked, change]) => {
    board = typeof change === "string" ? change : [...board].filter((_, at) => !change.includes(at)).join("");
    return { caption, marked, board };
  });
}

/**
 * @param {HTMLElement} grid
 * @param {Frame} frame
 * @param {number} height
 */
function drawFrame(grid, frame, height) {
  grid.replaceChildren();
  let [x, y] = [0, 0];
  [...frame.board].forEach((symbol, at) => {
    if (symbol === "/") {
      [x, y] = [x + 1, 0];
      return;
    }
    const tile = grid.appendChild(document.createElement("div"));
    tile.textContent = tile.dataset.symbol = symbol;
    tile.classList.toggle("marked", frame.marked.includes(at));
    tile.style.gridArea = `${height - y++} / ${x + 1}`;
  });
  grid.ariaLabel = `Columns, bottom-up: ${frame.board}`;
}

/**
 * @param {HTMLElement} viewer
 * @param {Puzzle} puzzle
 */
function showPuzzle(viewer, puzzle) {
  const [width, height] = puzzle.size;
  const frames = readFrames(puzzle);
  const grid = part(viewer, ".board", HTMLElement);
  const slider = part(viewer, "input", HTMLInputElement);
  const back = part(viewer, ".back", HTMLButtonElement);
  const forward = part(viewer, ".forward", HTMLButtonElement);
  /** @param {number} step */
  const go = (step) => {
    slider.valueAsNumber = step;
    drawFrame(grid, frames[step], height);
    part(viewer, ".caption", HTMLElement).textContent = frames[step].caption;
    back.disabled = step === 0;
    forward.disabled = step === frames.length - 1;
  };
  part(viewer, "h3", HTMLElement).textContent = `#${puzzle.cells[0]} ${puzzle.cells[1]}`;
  grid.style.setProperty("--cell", `${Math.min(44, Math.floor(BOARD_PIXELS / Math.max(width, height)))}px`);
  grid.style.gridTemplate = `repeat(${height}, var(--cell)) / repeat(${width}, var(--cell))`;
  slider.max = String(frames.length - 1);
  slider.oninput = () => go(slider.valueAsNumber);
  back.onclick = () => go(slider.valueAsNumber - 1);
  forward.onclick = () => go(slider.valueAsNumber + 1);
  go(0);
}

/**
 * @param {string[]} columns
 * @param {number} column
 * @returns {(a: Puzzle, b: Puzzle) => number}
 */
function ascending(columns, column) {
  const tiers = ["easy", "medium", "hard", "expert", "extreme"];
  /** @param {Puzzle} puzzle */
  const key = ({ cells }) => (columns[column] === "tier" ? tiers.indexOf(String(cells[column])) : cells[column]);
  return (a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b));
}

/**
 * Only one page of rows is ever in the document, so large sets stay quick.
 * @param {HTMLElement} section
 * @param {Puzzle[]} puzzles
 */
function browse(section, puzzles) {
  section.append(part(document, "#browser", HTMLTemplateElement).content.cloneNode(true));
  const columns = ["#", ...(section.dataset.columns ?? "").split(" ")];
  const body = part(section, "tbody", HTMLTableSectionElement);
  const earlier = part(section, ".earlier", HTMLButtonElement);
  const later = part(section, ".later", HTMLButtonElement);
  let [first, chosen] = [0, puzzles[0]];

  /** @param {Puzzle} puzzle */
  const choose = (puzzle) => {
    chosen = puzzle;
    [...body.rows].forEach((row, at) => (row.ariaCurrent = puzzles[first + at] === chosen ? "true" : null));
    showPuzzle(part(section, ".viewer", HTMLElement), puzzle);
  };
  /** @param {number} from */
  const list = (from) => {
    first = from;
    body.replaceChildren();
    for (const puzzle of puzzles.slice(first, first + ROWS_PER_PAGE)) {
      const row = body.insertRow();
      puzzle.cells.forEach((cell, at) => {
        const decimals = { difficulty_bits: 2, random_clear_rate: 4 }[columns[at]];
        row.insertCell().textContent = decimals ? Number(cell).toFixed(decimals) : String(cell);
      });
      row.tabIndex = 0;
      row.onclick = () => choose(puzzle);
      row.onkeydown = (event) => void (event.key === "Enter" && choose(puzzle));
    }
    part(section, ".range", HTMLElement).textContent = `${first + 1}–${first + body.rows.length} of ${puzzles.length}`;
    earlier.disabled = first === 0;
    later.disabled = first + ROWS_PER_PAGE >= puzzles.length;
    choose(puzzles[first]);
  };

  columns.forEach((name, column) => {
    const heading = part(section, "thead tr", HTMLElement).appendChild(document.createElement("th"));
    const button = heading.appendChild(document.createElement("button"));
    button.textContent = name.replaceAll("_", " ");
    button.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      const compare = ascending(columns, column);
      section.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      puzzles.sort((a, b) => sign * compare(a, b));
      list(0);
    };
  });
  earlier.onclick = () => list(first - ROWS_PER_PAGE);
  later.onclick = () => list(first + ROWS_PER_PAGE);
  list(0);
}

const allPuzzles = readPuzzles();
for (const section of document.querySelectorAll("section")) {
  browse(section, allPuzzles.filter((puzzle) => puzzle.game === section.dataset.game));
}

// Small boards, on canvas: a screenful of them as SVG would be thousands of elements.
import { CELL } from "../shared/board.mjs";
import { extent } from "./data/sketch.mjs";

/** @import { Cell } from "../shared/board.mjs" */
/** @import { Sketch } from "./data/sketch.mjs" */

const [WIDTH, HEIGHT, MARGIN] = [128, 88, 6];
const LARGEST_CELL = 20;
const DENSITY = 2;
const SPRITE = 48;
/** @type {Map<number, HTMLCanvasElement>} */
const sprites = new Map();

/** Puts the tiles' drawings in the page, and makes a bitmap of each. */
export async function loadTiles() {
  const tiles = await (await fetch("shared/tiles.svg")).text();
  /** @type {(body: string) => string} */
  const picture = (body) => `<svg xmlns="http://www.w3.org/2000/svg" width="${SPRITE}" height="${SPRITE}" viewBox="0 0 ${CELL} ${CELL}">${body}</svg>`;
  const drawings = [...new DOMParser().parseFromString(picture(tiles), "image/svg+xml").documentElement.children];
  /** @param {Element} tile */
  const addSprite = async (tile) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(picture(tile.outerHTML))}` });
    await image.decode();
    const sprite = Object.assign(document.createElement("canvas"), { width: SPRITE, height: SPRITE });
    sprite.getContext("2d")?.drawImage(image, 0, 0);
    sprites.set(Number(tile.id.slice("tile-".length)) || -1, sprite);
  };
  await Promise.all(drawings.filter((drawing) => drawing.id.startsWith("tile-")).map(addSprite));
  document.querySelector("#tiles")?.append(...drawings);
}

/**
 * Draws the pile, as large as fits. If some cells are marked, the others are dimmed.
 * @param {HTMLCanvasElement} canvas
 * @param {Sketch | undefined} sketch
 * @param {Cell[]} marked
 */
export function drawThumbnail(canvas, sketch, marked = []) {
  const context = Object.assign(canvas, { width: WIDTH * DENSITY, height: HEIGHT * DENSITY }).getContext("2d");
  if (!context || !sketch) return;
  const used = [...extent(sketch), ...marked.map(([x]) => x)];
  const [first, last] = [Math.min(...used), Math.max(...used)];
  const rows = Math.max(1, ...sketch.columns.map((column) => column.length), ...marked.map(([, y]) => y + 1));
  const size = Math.floor(DENSITY * Math.min(LARGEST_CELL, (WIDTH - 2 * MARGIN) / (last - first + 1), (HEIGHT - 2 * MARGIN) / rows));
  const left = Math.round((canvas.width - size * (last - first + 1)) / 2);
  /** @type {(cell: Cell) => [number, number, number, number]} */
  const box = ([x, y]) => [left + (x - first) * size, canvas.height - MARGIN * DENSITY - (y + 1) * size, size, size];
  context.imageSmoothingQuality = "high";
  sketch.columns.forEach((column, x) =>
    column.forEach((content, y) => {
      const sprite = sprites.get(content);
      context.globalAlpha = marked.length === 0 || marked.some((cell) => cell[0] === x && cell[1] === y) ? 1 : 0.5;
      if (sprite) context.drawImage(sprite, ...box([x, y]));
    }),
  );
  if (marked.length === 0) return;
  Object.assign(context, { globalAlpha: 1, lineWidth: 1.6 * DENSITY, strokeStyle: getComputedStyle(document.body).color });
  context.beginPath();
  marked.forEach((cell) => context.roundRect(...box(cell), size / 5));
  context.stroke();
}

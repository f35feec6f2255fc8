// Small boards, on canvas: a screenful of them as SVG would be thousands of elements.
import { CELL } from "../shared/board.mjs";
import { extent } from "./data/sketch.mjs";

/** @import { Cell } from "../shared/board.mjs" */
/** @import { Sketch } from "./data/sketch.mjs" */

const [WIDTH, HEIGHT, MARGIN] = [128, 88, 6];
const LARGEST_CELL = 20;
const DENSITY = devicePixelRatio > 1 ? 2 : 1;
/** @type {Map<number, HTMLImageElement>} */
const images = new Map();
/** @type {Map<string, Uint32Array>} Each tile's pixels, at each size that has been drawn. */
const sprites = new Map();

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D | null} */
function contextOf(canvas, width, height) {
  // To set a size, even the same one, allocates the canvas anew.
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  return canvas.getContext("2d", { willReadFrequently: true });
}

/** Puts the tiles' drawings in the page, and makes an image of each. */
export async function loadTiles() {
  const tiles = await (await fetch("shared/tiles.svg")).text();
  /** @type {(body: string) => string} */
  const picture = (body) => `<svg xmlns="http://www.w3.org/2000/svg" width="${CELL}" height="${CELL}" viewBox="0 0 ${CELL} ${CELL}">${body}</svg>`;
  const drawings = [...new DOMParser().parseFromString(picture(tiles), "image/svg+xml").documentElement.children];
  /** @param {Element} tile */
  const addImage = async (tile) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(picture(tile.outerHTML))}` });
    await image.decode();
    images.set(Number(tile.id.slice("tile-".length)) || -1, image);
  };
  await Promise.all(drawings.filter((drawing) => drawing.id.startsWith("tile-")).map(addImage));
  document.querySelector("#tiles")?.append(...drawings);
}

/**
 * @param {number} content
 * @param {number} size
 */
function spriteOf(content, size) {
  const [key, image] = [`${content} ${size}`, images.get(content)];
  if (image && !sprites.has(key)) {
    const context = contextOf(document.createElement("canvas"), size, size);
    context?.drawImage(image, 0, 0, size, size);
    if (context) sprites.set(key, new Uint32Array(context.getImageData(0, 0, size, size).data.buffer));
  }
  return sprites.get(key);
}

/**
 * Draws the pile, as large as fits. If some cells are marked, the others are dimmed.
 * @param {HTMLCanvasElement} canvas
 * @param {Sketch | undefined} sketch
 * @param {Cell[]} marked
 */
export function drawThumbnail(canvas, sketch, marked = []) {
  const context = contextOf(canvas, WIDTH * DENSITY, HEIGHT * DENSITY);
  if (!context || !sketch) return context?.clearRect(0, 0, canvas.width, canvas.height);
  const used = [...extent(sketch), ...marked.map(([x]) => x)];
  const [first, last] = [Math.min(...used), Math.max(...used)];
  const rows = Math.max(1, ...sketch.columns.map((column) => column.length), ...marked.map(([, y]) => y + 1));
  const size = Math.floor(DENSITY * Math.min(LARGEST_CELL, (WIDTH - 2 * MARGIN) / (last - first + 1), (HEIGHT - 2 * MARGIN) / rows));
  const left = Math.round((canvas.width - size * (last - first + 1)) / 2);
  /** @type {(cell: Cell) => [number, number, number, number]} */
  const box = ([x, y]) => [left + (x - first) * size, canvas.height - MARGIN * DENSITY - (y + 1) * size, size, size];
  // Copying pixels is many times as fast as a call of `drawImage` for each tile.
  const picture = context.createImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(picture.data.buffer);
  sketch.columns.forEach((column, x) =>
    column.forEach((content, y) => {
      const [sprite, [across, down]] = [spriteOf(content, size), box([x, y])];
      for (let row = 0, from = 0; sprite && row < size; row++) {
        for (let to = (down + row) * picture.width + across, end = from + size; from < end; ) pixels[to++] = sprite[from++];
      }
    }),
  );
  context.putImageData(picture, 0, 0);
  if (marked.length === 0) return;
  const others = new Path2D(`M0 0H${canvas.width}V${canvas.height}H0z`);
  marked.forEach((cell) => others.rect(...box(cell)));
  Object.assign(context, { globalCompositeOperation: "destination-out", fillStyle: "#0008" }).fill(others, "evenodd");
  Object.assign(context, { globalCompositeOperation: "source-over", lineWidth: 1.6 * DENSITY, strokeStyle: getComputedStyle(document.body).color });
  context.beginPath();
  marked.forEach((cell) => context.roundRect(...box(cell), size / 5));
  context.stroke();
}

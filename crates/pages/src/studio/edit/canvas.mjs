// The large board: its tiles, and what is marked on them.
import { BoardView, CELL, FIRST_LABEL } from "../../shared/board.mjs";
import { part } from "../../shared/dom.mjs";
import { targetOf } from "../../play/rules.mjs";
import { EMPTY, cellsOf, contentAt, sizeOf } from "../data/sketch.mjs";

/** @import { Cell, Columns, Move } from "../../shared/board.mjs" */
/** @import { Proof } from "../data/prover.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */

const PADLOCK = "M4 8h9v7H4zM6 8V6.5a2.5 2.5 0 0 1 5 0V8";

/** @param {number} content */
const tileLink = (content) => `#tile-${content < 0 ? "stone" : content}`;

export class Canvas {
  svg = part(document, "#board", SVGSVGElement);
  view = new BoardView(this.svg, 1, 1);
  /** @type {SVGElement | undefined} */
  #cursor;
  /** The game and the size that the view was made for. */
  #frame = "";
  /** @type {Map<string, SVGElement>} By cell. */
  #tiles = new Map();

  /** @param {Sketch} sketch */
  #build(sketch) {
    const view = (this.view = new BoardView(this.svg, sketch.columns.length, sketch.height, FIRST_LABEL[sketch.game]));
    const dots = cellsOf(sketch).map(([x, y]) => `M${(x + 0.5) * CELL} ${(y + 0.5) * CELL}h0`);
    view.tileLayer.before(view.shape(this.svg, "path", { class: "dots", d: dots.join("") }));
    this.#cursor = view.shape(this.svg, "g", { class: "cursor" });
    this.#tiles.clear();
  }

  /**
   * Touches only the cells that change, and takes the marks away.
   * @param {Sketch} sketch
   */
  draw(sketch) {
    const frame = `${sketch.game} ${sizeOf(sketch)}`;
    if (frame !== this.#frame) this.#build(sketch);
    this.#frame = frame;
    this.view.markLayer.replaceChildren();
    for (const cell of cellsOf(sketch)) {
      const [content, key, old] = [contentAt(sketch, cell), String(cell), this.#tiles.get(String(cell))];
      if (old?.getAttribute("href") === tileLink(content)) continue;
      old?.remove();
      this.#tiles.delete(key);
      if (content === EMPTY) continue;
      const tile = this.view.shape(this.view.tileLayer, "use", { href: tileLink(content) });
      tile.style.transform = this.view.transform(cell);
      this.#tiles.set(key, tile);
    }
  }

  /**
   * A view of its own for a board in play, whose tiles will move.
   * @param {Sketch} sketch
   * @param {Columns} columns
   */
  stage(sketch, columns) {
    this.#build(sketch);
    this.#frame = "";
    this.view.draw(columns);
    return this.view;
  }

  /**
   * @param {string} className
   * @param {Cell} cell It may lie between cells.
   */
  #group(className, cell) {
    const group = this.view.shape(this.view.markLayer, "g", { class: className });
    group.style.transform = this.view.transform(cell);
    return group;
  }

  /**
   * @param {Sketch} sketch
   * @param {Proof} proof
   * @param {Cell[]} locks
   * @param {boolean} showsMoves
   */
  mark(sketch, { floating = [], runs = [], gaps = [], scarce, winning = [], decoys = [] }, locks, showsMoves) {
    const { view } = this;
    for (const cell of locks) {
      const lock = this.#group("lock", cell);
      view.shape(lock, "rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 8 });
      view.shape(lock, "circle", { cx: 8.5, cy: 9.5, r: 8.5 });
      view.shape(lock, "path", { d: PADLOCK });
    }
    if (floating.length > 0) view.mark(floating, "floating");
    for (const [x, y] of floating.filter(([x, y]) => contentAt(sketch, [x, y - 1]) === EMPTY)) {
      view.shape(this.#group("floating", [x, y - 1]), "path", { d: "M20 6v12m-5-5 5 5 5-5" });
    }
    for (const x of gaps) view.shape(this.#group("gap", [x, 0]), "path", { d: "M29 20H11m6-6-6 6 6 6" });
    if (runs.length > 0) view.mark(runs, "run");
    if (scarce) view.mark(cellsOf(sketch).filter((cell) => contentAt(sketch, cell) === scarce.color), "scarce");
    if (!showsMoves) return;
    decoys.forEach((move) => this.#badge(sketch, move, "decoy"));
    winning.forEach((move) => this.#badge(sketch, move, "winning"));
  }

  /**
   * On the edge that the move crosses.
   * @param {Sketch} sketch
   * @param {Move} move
   * @param {"winning" | "decoy"} kind
   */
  #badge(sketch, move, kind) {
    const [[x, y, g], [toX, toY]] = [move, targetOf(move)];
    const badge = this.#group(`badge ${kind}`, [(x + toX) / 2, (y + toY) / 2]);
    badge.dataset.move = move.join(" ");
    const arrow = contentAt(sketch, [toX, toY]) === EMPTY ? "M16.5 20h7m-3-3 3 3-3 3" : "M15.5 20h9m-2.5-2.5 2.5 2.5-2.5 2.5m-4-5-2.5 2.5 2.5 2.5";
    // They differ in shape too, for those who cannot tell their colours apart.
    if (kind === "winning") this.view.shape(badge, "circle", { cx: 20, cy: 20, r: 9 });
    else this.view.shape(badge, "rect", { x: 13.5, y: 13.5, width: 13, height: 13, rx: 2.5, transform: "rotate(45 20 20)" });
    const turn = g === 1 ? 0 : g === -1 ? 180 : 270;
    this.view.shape(badge, "path", { d: kind === "winning" ? arrow : "m17.5 17.5 5 5m0-5-5 5", transform: `rotate(${turn} 20 20)` });
  }

  /**
   * @param {Cell | undefined} cell
   * @param {number} ghost What a click would paint there.
   */
  point(cell, ghost) {
    this.#cursor?.replaceChildren();
    if (!cell || !this.#cursor) return;
    this.#cursor.style.transform = this.view.transform(cell);
    if (ghost !== EMPTY) this.view.shape(this.#cursor, "use", { href: tileLink(ghost) });
    this.view.shape(this.#cursor, "rect", { width: CELL, height: CELL, rx: 9 });
  }
}

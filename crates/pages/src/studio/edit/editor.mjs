// Drawing, by pointer and by keys.
import { FIRST_LABEL, tileName } from "../../shared/board.mjs";
import { add } from "../../shared/dom.mjs";
import { STONE } from "../../play/rules.mjs";
import { define, keyName } from "../commands.mjs";
import { locksOf, revised, withLocks } from "../data/entry.mjs";
import { EMPTY, LIMITS, areEqual, contentAt, holds, painted, recolored, swapped } from "../data/sketch.mjs";
import { shape } from "../icons.mjs";
import { find, findInput, write } from "../widgets.mjs";

/** @import { Cell } from "../../shared/board.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Prover } from "../data/prover.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Canvas } from "./canvas.mjs" */
/** @import { Replay } from "./replay.mjs" */
/** @typedef {keyof TIPS} Tool */
/** @typedef {{tool: Tool, from: Cell, last: Cell, before: Sketch, isLocking: boolean}} Stroke It is undone as one. */

const TIPS = {
  paint: "Click or drag to paint.",
  erase: "Click or drag to erase.",
  drag: "Drag a block to another cell. If one is there, they swap.",
  recolor: "Click a block, and its whole colour trades places with the chosen one.",
  lock: "Click the cells that suggestions must leave as they are.",
};
const MOUSE_TIP = matchMedia("(pointer: fine)").matches ? " The right button erases, and Shift drags a block." : "";
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(from: Cell, to: Cell) => Cell[]} A quick hand skips cells. */
function path(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  /** @type {(axis: number, step: number) => number} */
  const along = (axis, step) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / Math.max(steps, 1));
  return Array.from({ length: steps + 1 }, (_, step) => [along(0, step), along(1, step)]);
}

export class Editor {
  /** @type {Tool} */
  #tool = "paint";
  #brush = 1;
  /** @type {Cell} */
  #cursor = [0, 0];
  /** @type {"keys" | "mouse" | undefined} Who has the cursor. While the keys do, choosing a tile paints it. */
  #pointer;
  /** @type {Stroke | undefined} */
  #stroke;
  /** @type {Sketch | undefined} The drawing, or a preview. */
  #shown;

  /**
   * @param {Pack} pack
   * @param {Prover} prover
   * @param {Canvas} canvas
   * @param {Replay} replay
   */
  constructor(pack, prover, canvas, replay) {
    this.pack = pack;
    this.prover = prover;
    this.canvas = canvas;
    this.replay = replay;
    this.#defineTools();
    this.#listen(canvas.svg);
    findInput("#marks").onchange = replay.onEnd = () => this.draw();
    pack.watch((change) => (change === "load" || change === "select") && (this.#stroke = undefined));
  }

  #defineTools() {
    for (const content of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, STONE]) {
      const [button, name] = [add(find("#brushes"), "button"), content === STONE ? "stone" : String(content)];
      Object.assign(button.dataset, { do: `brush-${name}` }, content === STONE || content > LIMITS.same.colors ? { game: "mayan" } : {});
      shape(shape(button, "svg", { viewBox: "0 0 40 40" }), "use", { href: `#tile-${name}` });
      const [label, keys] = [`Paint ${content === STONE ? "a stone" : `the ${tileName(content)}`}`, [content === STONE ? "X" : String(content % 10)]];
      const isOn = () => this.#brush === content && ["paint", "recolor"].includes(this.#tool);
      const when = () => !button.dataset.game || this.pack.sketch?.game === "mayan";
      define("Draw", { [`brush-${name}`]: { label, keys, isOn, when, isUnlisted: content !== STONE, run: () => this.#choose(content) } });
    }
    /** @type {(tool: Tool, label: string, key: string) => import("../commands.mjs").Command} */
    const toolCommand = (tool, label, key) => ({ label, keys: [key], isOn: () => this.#tool === tool, run: () => this.#take(this.#tool === tool ? "paint" : tool) });
    define("Draw", {
      colors: { label: "Paint a colour", keys: ["1 … 9, 0"] },
      erase: toolCommand("erase", "Eraser", "E"),
      drag: toolCommand("drag", "Drag blocks", "V"),
      recolor: toolCommand("recolor", "Recolour", "R"),
      lock: { ...toolCommand("lock", "Lock cells", "L"), when: () => this.pack.sketch?.game === "mayan" },
      cursor: { label: "Move the cursor", keys: ["Arrows"] },
      use: { label: "Use the tool there", keys: ["Space"] },
      rub: { label: "Erase there", keys: ["Backspace"] },
      carry: { label: "Drag the block there", keys: ["Shift+Arrows"] },
    });
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    if (tool === "recolor" && this.#brush === STONE) this.#brush = 1;
    write(find("#tip"), TIPS[tool] + (tool === "paint" ? MOUSE_TIP : ""));
    this.canvas.svg.dataset.tool = tool;
    this.#point();
  }

  /** @param {number} content */
  #choose(content) {
    this.#brush = content;
    this.#take(this.#tool === "recolor" && content !== STONE ? "recolor" : "paint");
    if (this.#pointer === "keys" && this.#tool === "paint") this.#tap("paint");
  }

  /** @param {SVGSVGElement} svg */
  #listen(svg) {
    /** @type {(event: PointerEvent) => Cell} */
    const cellAt = (event) => /** @type {Cell} */ (this.canvas.view.locate(event).map(Math.floor));
    svg.oncontextmenu = (event) => event.preventDefault();
    svg.onpointerdown = (event) => {
      if (!event.isPrimary || event.button === 1 || this.replay.end()) return;
      svg.setPointerCapture(event.pointerId);
      this.#pointer = event.pointerType === "touch" ? undefined : "mouse";
      this.#stroke = this.#begin(event.button === 2 ? "erase" : event.shiftKey ? "drag" : this.#tool, cellAt(event));
    };
    svg.onpointermove = (event) => {
      const cell = cellAt(event);
      if (!event.isPrimary || (this.#pointer === "mouse" && String(cell) === String(this.#cursor))) return;
      [this.#cursor, this.#pointer] = [cell, event.pointerType === "touch" ? undefined : "mouse"];
      if (this.#stroke && String(cell) !== String(this.#stroke.last)) this.#extend(this.#stroke, cell);
      this.#point();
    };
    svg.onpointerup = svg.onpointercancel = () => (this.#stroke = undefined);
    svg.onpointerleave = () => this.#pointer === "mouse" && this.#hand(undefined);
    svg.onblur = () => this.#pointer === "keys" && this.#hand(undefined);
    svg.onfocus = () => svg.matches(":focus-visible") && this.#pointer !== "mouse" && this.#hand("keys");
    // The arrows lead to the board from anywhere that has no use for them.
    document.addEventListener("keydown", (event) => {
      const isFree = event.key in ARROWS && event.target instanceof Element && event.target.matches("body, button:not(dialog *)");
      if (document.body.dataset.view === "level" && (event.target === svg || isFree) && this.#key(keyName(event))) event.preventDefault();
    });
  }

  /** @param {"keys" | "mouse" | undefined} pointer */
  #hand(pointer) {
    this.#pointer = pointer;
    this.#point();
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it is the board's.
   */
  #key(key) {
    const [{ sketch }, from, arrow] = [this.pack, this.#cursor, ARROWS[key.replace("Shift+", "")]];
    if (!sketch || !(arrow || [" ", "Enter", "Backspace", "Delete"].includes(key))) return false;
    this.replay.end();
    this.canvas.svg.focus();
    /** @type {Cell} */
    const to = arrow ? [from[0] + arrow[0], from[1] + arrow[1]] : from;
    if (holds(sketch, to)) this.#cursor = to;
    if (!arrow) this.#tap(key === " " || key === "Enter" ? this.#tool : "erase");
    else if (key.startsWith("Shift+") && holds(sketch, to) && holds(sketch, from)) this.#put(swapped(sketch, from, to));
    this.#hand("keys");
    return true;
  }

  /** @param {Tool} tool */
  #tap(tool) {
    this.replay.end();
    this.#begin(tool, this.#cursor);
  }

  /**
   * @param {Tool} tool
   * @param {Cell} cell
   */
  #begin(tool, cell) {
    const { sketch, entry } = this.pack;
    if (!sketch || !holds(sketch, cell) || (tool === "drag" && contentAt(sketch, cell) === EMPTY)) return undefined;
    this.#cursor = cell;
    if (tool === "recolor") return void (contentAt(sketch, cell) > 0 && this.#put(recolored(sketch, contentAt(sketch, cell), this.#brush)));
    const stroke = { tool, from: cell, last: cell, before: sketch, isLocking: !locksOf(entry).map(String).includes(String(cell)) };
    this.#extend(stroke, cell);
    return stroke;
  }

  /**
   * @param {Stroke} stroke
   * @param {Cell} cell
   */
  #extend(stroke, cell) {
    const { sketch, entry } = this.pack;
    if (!sketch) return;
    const cells = path(stroke.last, cell).filter((it) => holds(sketch, it));
    stroke.last = cell;
    if (stroke.tool === "lock") {
      const others = locksOf(entry).filter((lock) => !cells.map(String).includes(String(lock)));
      const locks = [...others, ...(stroke.isLocking ? cells : [])].sort((one, other) => one[0] - other[0] || one[1] - other[1]);
      this.pack.put(withLocks(entry, locks), stroke);
    } else if (stroke.tool === "drag") {
      if (holds(sketch, cell)) this.#put(swapped(stroke.before, stroke.from, cell), stroke);
    } else {
      this.#put(painted(sketch, cells, stroke.tool === "erase" ? EMPTY : this.#brush), stroke);
    }
  }

  /**
   * @param {Sketch} sketch
   * @param {Stroke} [stroke]
   */
  #put(sketch, stroke) {
    if (this.pack.sketch && !areEqual(sketch, this.pack.sketch)) this.pack.put(revised(this.pack.entry, sketch), stroke);
  }

  #point() {
    const { sketch } = this.pack;
    if (!sketch || this.replay.isShown) return;
    if (this.#pointer === "keys") {
      const [x, y] = (this.#cursor = /** @type {Cell} */ ([sketch.columns.length, sketch.height].map((size, axis) => Math.max(0, Math.min(this.#cursor[axis], size - 1)))));
      const first = FIRST_LABEL[sketch.game];
      write(find("#cursor"), `Column ${x + first}, row ${y + first}: ${tileName(contentAt(sketch, [x, y]) || undefined)}`);
    }
    const isPainting = this.#tool === "paint" && this.#pointer === "mouse" && !this.#stroke && contentAt(sketch, this.#cursor) === EMPTY;
    this.canvas.svg.classList.toggle("keyed", this.#pointer === "keys");
    this.canvas.point(this.#pointer && holds(sketch, this.#cursor) ? this.#cursor : undefined, isPainting ? this.#brush : EMPTY);
  }

  /**
   * Shows an offer in the place of the drawing, or the drawing again.
   * @param {Sketch} [sketch]
   * @param {Cell[]} [changed]
   */
  preview(sketch, changed = []) {
    if ((sketch ?? this.pack.sketch) === this.#shown || this.replay.isShown) return;
    if (!sketch) return this.draw();
    this.canvas.draw((this.#shown = sketch));
    if (changed.length > 0) (this.canvas.view.spotlight(changed), this.canvas.view.mark(changed));
    find("aside").classList.add("previewing");
    find("#tip").textContent = "A preview. Nothing changes until you click it.";
  }

  draw() {
    find("aside").classList.remove("previewing");
    const { sketch, entry } = this.pack;
    if (!sketch || this.replay.isShown) return;
    if (sketch.game === "same" && (this.#brush === STONE || this.#brush > LIMITS.same.colors)) this.#brush = 1;
    this.canvas.draw((this.#shown = sketch));
    this.canvas.mark(sketch, this.prover.proof, locksOf(entry).filter((cell) => holds(sketch, cell)), findInput("#marks").checked);
    this.#take(sketch.game === "same" && this.#tool === "lock" ? "paint" : this.#tool);
  }
}

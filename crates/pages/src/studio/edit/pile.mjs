// What changes the whole board: moving the pile, and choosing its size and rules.
import { part, plural } from "../../shared/dom.mjs";
import { define } from "../commands.mjs";
import { locksOf, revised, withLocks } from "../data/entry.mjs";
import { BLANKS, EMPTY, LIMITS, areEqual, extent, fallen, holds, isBlank, moved, noColumns, redrawn, rulesOf, sizeOf } from "../data/sketch.mjs";
import { addOptions, find, findInput, findSelect, toast, write } from "../widgets.mjs";

/** @import { Cell } from "../../shared/board.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */

/** @type {(sketch: Sketch) => number} */
const tilesOf = (sketch) => sketch.columns.flat().filter((content) => content !== EMPTY).length;

/**
 * Puts column x at `place(x)` of this board, with its locks.
 * @param {Pack} pack
 * @param {Sketch} sketch
 * @param {(x: number) => number} place
 */
function rearrange(pack, sketch, place, board = sketch) {
  const after = moved(sketch, place, board);
  const locks = locksOf(pack.entry).map(([x, y]) => /** @type {Cell} */ ([place(x), y]));
  const entry = areEqual(sketch, after) ? pack.entry : revised(pack.entry, after);
  pack.put(withLocks(entry, locks.filter((cell) => holds(after, cell))));
  const lost = tilesOf(sketch) - tilesOf(after);
  if (lost > 0) toast(`This board has no place for ${plural(lost, "tile")}. Undo brings ${lost === 1 ? "it" : "them"} back.`);
}

/** @param {Pack} pack */
export function definePileCommands(pack) {
  /** @type {(label: string, key: string, run: (sketch: Sketch) => void, when?: (sketch: Sketch) => boolean) => import("../commands.mjs").Command} */
  const command = (label, key, run, when = () => true) => ({
    label,
    keys: [key],
    run: () => pack.sketch && run(pack.sketch),
    when: () => pack.sketch && !isBlank(pack.sketch) && when(pack.sketch),
  });
  /** @type {(sketch: Sketch) => number} A Same Game leans on its left wall. */
  const lastOf = (sketch) => (sketch.game === "same" ? extent(sketch)[1] : sketch.columns.length - 1);
  define("Pile", {
    "shift-left": command("Shift left", "<", (it) => rearrange(pack, it, (x) => x - 1), (it) => extent(it)[0] > 0),
    "shift-right": command("Shift right", ">", (it) => rearrange(pack, it, (x) => x + 1), (it) => extent(it)[1] < it.columns.length - 1),
    mirror: command("Mirror", "M", (it) => rearrange(pack, it, (x) => lastOf(it) - x)),
    fall: command("Let everything fall", "F", (it) => pack.put(revised(pack.entry, fallen(it))), (it) => !areEqual(it, fallen(it))),
    clear: command("Clear the board", "Shift+C", (it) => pack.put(withLocks(revised(pack.entry, redrawn(it, () => EMPTY)), []))),
  });
}

export class RulesForm {
  #form = part(document, "#rules", HTMLFormElement);
  #variant = findSelect("#variant");

  /**
   * @param {Pack} pack
   * @param {{scorings: string[], penalties: string[]}} words
   */
  constructor(pack, { scorings, penalties }) {
    this.pack = pack;
    addOptions(this.#select("scoring"), scorings);
    addOptions(this.#select("penalty"), penalties);
    this.#variant.onchange = () => this.#changeTo(BLANKS[this.#variant.value]);
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = () => this.#form.reportValidity() && this.#read();
    this.#form.addEventListener("beforetoggle", () => {
      const { bottom, right } = find("#size").getBoundingClientRect();
      Object.assign(this.#form.style, { top: `${bottom + 6}px`, right: `${innerWidth - right}px` });
      this.show();
    });
  }

  /** @param {string} name */
  #input = (name) => findInput(`[name=${name}]`, this.#form);
  /** @param {string} name */
  #select = (name) => findSelect(`[name=${name}]`, this.#form);

  #read() {
    const size = { columns: noColumns(this.#input("width").valueAsNumber), height: this.#input("height").valueAsNumber };
    if (this.pack.sketch?.game === "mayan") return this.#changeTo({ game: "mayan", ...size, vertical: this.#input("vertical").checked });
    const [scoring, penalty] = [this.#select("scoring").value, this.#select("penalty").value];
    this.#changeTo({ game: "same", ...size, scoring, bonus: this.#input("bonus").valueAsNumber, penalty });
  }

  /** @param {Sketch} board */
  #changeTo(board) {
    const { sketch } = this.pack;
    if (!sketch) return;
    const [[first, last], width] = [extent(sketch), board.columns.length];
    const centred = Math.trunc((width - sketch.columns.length) / 2);
    const offset = board.game === "same" ? -first : Math.max(-first, Math.min(centred, width - 1 - last));
    rearrange(this.pack, sketch, (x) => x + offset, board);
  }

  show() {
    const { sketch } = this.pack;
    if (!sketch) return;
    const [named, limits] = [Object.keys(BLANKS).find((name) => rulesOf(BLANKS[name]) === rulesOf(sketch)), LIMITS[sketch.game]];
    this.#variant.value = sketch.game === "same" ? "same" : (named ?? "own");
    write(find("#size"), `${sizeOf(sketch).replace("x", " × ")}${sketch.vertical ? " ↕" : ""}`);
    Object.assign(this.#input("width"), { min: limits.least, max: limits.width, value: sketch.columns.length });
    Object.assign(this.#input("height"), { min: limits.least, max: limits.height, value: sketch.height });
    this.#input("vertical").checked = Boolean(sketch.vertical);
    this.#input("bonus").valueAsNumber = sketch.bonus ?? 0;
    [this.#select("scoring").value, this.#select("penalty").value] = [sketch.scoring ?? "", sketch.penalty ?? ""];
  }
}

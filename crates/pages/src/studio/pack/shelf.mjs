// The thumbnails, in order. Only those in sight exist, so a pack's size costs nothing here.
import { add, part } from "../../shared/dom.mjs";
import { keyName, perform } from "../commands.mjs";
import { figuresOf, isUntouched, sketchOf, textOf } from "../data/entry.mjs";
import { summary } from "../offers.mjs";
import { drawThumbnail } from "../thumbnail.mjs";
import { find } from "../widgets.mjs";
import { flagsOf } from "./standings.mjs";

/** @import { Entry } from "../data/entry.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Standing } from "./standings.mjs" */
/** @typedef {{element: HTMLElement, sketch?: Sketch | null, words?: string}} Card */

const SPARE_ROWS = 1;

export class Shelf {
  #element = find("#shelf");
  #floor = part(this.#element, "div");
  /** @type {Map<number, Card>} By the entry's key. */
  #cards = new Map();
  /** @type {Standing[]} */
  #standings = [];
  #grid = { columns: 1, width: 1, height: 1 };
  #isDragging = false;

  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    const shelf = this.#element;
    shelf.onscroll = () => this.#fill();
    new ResizeObserver(() => requestAnimationFrame(() => (this.#measure(), this.reveal()))).observe(shelf);
    shelf.onkeydown = (event) => void (this.#key(keyName(event)) && event.preventDefault());
    shelf.ondragover = (event) => void (this.#isDragging && (event.preventDefault(), this.#showGap(this.#gapAt(event))));
    shelf.ondragleave = () => this.#showGap(undefined);
    shelf.ondrop = (event) => {
      event.preventDefault();
      const gap = this.#gapAt(event);
      if (this.#isDragging) pack.moveTo(gap > pack.index ? gap - 1 : gap);
    };
    shelf.ondragend = () => ((this.#isDragging = false), this.#showGap(undefined), this.#fill());
  }

  #measure() {
    const style = getComputedStyle(this.#element);
    const [least, height] = ["--card-width", "--card-height"].map((name) => parseFloat(style.getPropertyValue(name)));
    const columns = Math.max(1, Math.floor(this.#floor.clientWidth / least));
    this.#grid = { columns, width: Math.floor(this.#floor.clientWidth / columns), height };
    this.#element.classList.toggle("single", columns === 1);
  }

  /** @param {string} key */
  #key(key) {
    const [{ pack }, { columns }] = [this, this.#grid];
    const [plain, all] = [key.replace("Shift+", ""), pack.entries.length];
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -all, End: all }[plain];
    const command = { Enter: "level-view", Delete: "delete", Backspace: "delete" }[key];
    if (step && key !== plain) pack.moveTo(pack.index + step);
    else if (step) pack.select(pack.index + step);
    else if (command) perform(command);
    return Boolean(step || command);
  }

  /** @param {DragEvent} event The number of levels before the gap that it is nearest to. */
  #gapAt({ clientX, clientY }) {
    const [{ left, top }, { columns, width, height }] = [this.#floor.getBoundingClientRect(), this.#grid];
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    return Math.max(0, Math.min(this.pack.entries.length, columns === 1 ? Math.round(y) : Math.floor(y) * columns + Math.round(x)));
  }

  /** @param {number | undefined} gap */
  #showGap(gap) {
    for (const { element } of this.#cards.values()) {
      const index = Number(element.dataset.index);
      element.classList.toggle("after-gap", index === gap);
      element.classList.toggle("before-gap", index + 1 === gap);
    }
  }

  /** @param {Standing[]} standings */
  show(standings) {
    this.#standings = standings;
    this.#fill();
  }

  /** Scrolls to the open level. */
  reveal() {
    const [shelf, { columns, height }] = [this.#element, this.#grid];
    const top = Math.floor(this.pack.index / columns) * height;
    this.#stretch();
    shelf.scrollTop = Math.min(top, Math.max(shelf.scrollTop, top + height + this.#floor.offsetTop - shelf.clientHeight));
    this.#fill();
  }

  #stretch() {
    this.#floor.style.height = `${Math.ceil(this.pack.entries.length / this.#grid.columns) * this.#grid.height}px`;
  }

  #fill() {
    const [{ entries }, { scrollTop, clientHeight }, { columns, width, height }] = [this.pack, this.#element, this.#grid];
    if (height === 1 || this.#standings.length !== entries.length) return;
    this.#stretch();
    const first = Math.max(0, Math.floor(scrollTop / height) - SPARE_ROWS) * columns;
    const end = Math.min(entries.length, (Math.ceil((scrollTop + clientHeight) / height) + SPARE_ROWS) * columns);
    // The open level stays, since it may be the one that is being dragged.
    const indices = new Set([...Array.from({ length: end - first }, (_, at) => first + at), this.pack.index]);
    const unwanted = new Set(this.#cards.keys());
    for (const index of indices) {
      const entry = entries[index];
      const card = this.#cards.get(entry.key) ?? this.#newCard(entry.key);
      unwanted.delete(entry.key);
      Object.assign(card.element.style, { width: `${width}px`, translate: `${(index % columns) * width}px ${Math.floor(index / columns) * height}px` });
      this.#label(card, entry, index);
    }
    unwanted.forEach((key) => (this.#cards.get(key)?.element.remove(), this.#cards.delete(key)));
    // A screen reader goes by the document's order. To move an element would end a drag.
    const elements = this.#isDragging ? [] : [...indices].sort((one, other) => one - other).flatMap((index) => this.#cards.get(entries[index].key)?.element ?? []);
    elements.forEach((element, at) => this.#floor.children[at] !== element && this.#floor.insertBefore(element, this.#floor.children[at]));
    this.#element.setAttribute("aria-activedescendant", `card-${this.pack.entry.key}`);
  }

  /** @param {number} key */
  #newCard(key) {
    const element = Object.assign(add(this.#floor, "div", "", "slot"), { id: `card-${key}`, role: "option", draggable: true });
    const card = add(element, "div", "", "card");
    add(card, "canvas");
    add(card, "div", "", "words");
    const open = () => this.pack.select(Number(element.dataset.index));
    element.onclick = open;
    element.ondblclick = () => perform("level-view");
    element.ondragstart = (event) => {
      event.dataTransfer?.setData("application/x-tilefall-level", String(key));
      this.#isDragging = true;
      open();
    };
    /** @type {Card} */
    const made = { element, sketch: null };
    this.#cards.set(key, made);
    return made;
  }

  /** @type {(card: Card, entry: Entry, index: number) => void} */
  #label(card, entry, index) {
    const [{ element }, sketch, standing, figures] = [card, sketchOf(entry), this.#standings[index], figuresOf(entry)];
    if (card.sketch !== sketch) drawThumbnail(part(element, "canvas", HTMLCanvasElement), (card.sketch = sketch));
    const [name, flags, state] = [textOf(entry, "name"), flagsOf(standing), standing.doubt ?? (figures ? summary(figures) : "…")];
    Object.assign(element, { ariaSelected: String(index === this.pack.index), ariaPosInSet: index + 1, ariaSetSize: this.#standings.length });
    const words = JSON.stringify([index, name, flags, state]);
    if (words === card.words) return;
    card.words = words;
    element.dataset.index = String(index);
    const box = part(element, ".words");
    box.replaceChildren();
    const title = Object.assign(add(box, "p", "", "name"), { title: name });
    add(title, "b", String(index + 1));
    title.append(` ${name}`);
    add(box, "p", state, standing.doubt && (!entry.draft || entry.draft.outcome) && !isUntouched(entry) ? "unproven" : "faint");
    const corner = add(box, "p", "", "flags");
    flags.forEach(([kind, text]) => add(corner, "span", text, kind));
  }
}

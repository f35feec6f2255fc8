// The thumbnails, in order. Only those in sight exist, so a pack's size costs nothing here.
import { add, part } from "../../shared/dom.mjs";
import { keyName, perform } from "../commands.mjs";
import { figuresOf, isUntouched, sketchOf, textOf } from "../data/entry.mjs";
import { summary } from "../offers.mjs";
import { drawThumbnail } from "../thumbnail.mjs";
import { find, write } from "../widgets.mjs";
import { flagsOf } from "./standings.mjs";

/** @import { Entry } from "../data/entry.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Standing } from "./standings.mjs" */
/** @typedef {{element: HTMLElement, sketch?: Sketch | null, words?: string, place?: string}} Card */

const SPARE_ROWS = 1;
const TIDY_MILLISECONDS = 80;

export class Shelf {
  #element = find("#shelf");
  #floor = part(this.#element, "div");
  /** @type {Map<number, Card>} By the entry's key. */
  #cards = new Map();
  /** @type {Standing[]} */
  #standings = [];
  #grid = { columns: 1, width: 1, height: 1 };
  #isDragging = false;
  #filled = "";
  #tidying = 0;

  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    const shelf = this.#element;
    shelf.onscroll = () => String(this.#range()) !== this.#filled && this.#fill();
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

  /** Takes the figures off the open level's card at once, if an edit has outdated them. */
  retract() {
    const card = this.#cards.get(this.pack.entry.key);
    const state = card?.element.querySelector(".name + p");
    if (card && state && card.sketch !== this.pack.sketch) [state.textContent, card.words] = ["…", undefined];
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

  /** The levels that are in sight, or nearly. */
  #range() {
    const [{ scrollTop, clientHeight }, { columns, height }] = [this.#element, this.#grid];
    const end = Math.min(this.pack.entries.length, (Math.ceil((scrollTop + clientHeight) / height) + SPARE_ROWS) * columns);
    return [Math.min(end, Math.max(0, Math.floor(scrollTop / height) - SPARE_ROWS) * columns), end];
  }

  #fill() {
    const [{ entries }, { columns, width, height }] = [this.pack, this.#grid];
    if (height === 1 || this.#standings.length !== entries.length) return;
    this.#stretch();
    const [first, end] = this.#range();
    [this.#filled, this.pack.firstInSight] = [String([first, end]), first];
    // The open level stays, since it may be the one that is being dragged.
    const indices = new Set([...Array.from({ length: end - first }, (_, at) => first + at), this.pack.index]);
    const wanted = new Set([...indices].map((index) => entries[index].key));
    // A card that has scrolled away is used again, since a canvas is dear to make.
    const spare = [...this.#cards].flatMap(([key, card]) => (wanted.has(key) ? [] : (this.#cards.delete(key), [card])));
    for (const index of indices) {
      const entry = entries[index];
      const card = this.#cards.get(entry.key) ?? spare.pop() ?? this.#newCard();
      this.#cards.set(entry.key, card);
      if (card.element.id !== `card-${entry.key}`) card.element.id = `card-${entry.key}`;
      const place = `width: ${width}px; left: ${(index % columns) * width}px; top: ${Math.floor(index / columns) * height}px`;
      if (place !== card.place) card.element.style.cssText = card.place = place;
      this.#label(card, entry, index);
    }
    spare.forEach(({ element }) => element.remove());
    clearTimeout(this.#tidying);
    this.#tidying = window.setTimeout(() => this.#tidy(), TIDY_MILLISECONDS);
    this.#element.setAttribute("aria-activedescendant", `card-${this.pack.entry.key}`);
  }

  /** A screen reader goes by the document's order. To move an element would end a drag. */
  #tidy() {
    const elements = [...this.#cards.values()].map(({ element }) => element).sort((one, other) => Number(one.dataset.index) - Number(other.dataset.index));
    if (!this.#isDragging) elements.forEach((element, at) => this.#floor.children[at] !== element && this.#floor.insertBefore(element, this.#floor.children[at]));
  }

  /** @returns {Card} */
  #newCard() {
    const element = Object.assign(add(this.#floor, "div", "", "slot"), { role: "option", draggable: true });
    add(element, "p", "", "chapter");
    const card = add(element, "div", "", "card");
    add(card, "canvas");
    add(card, "div", "", "words");
    const open = () => this.pack.select(Number(element.dataset.index));
    element.onclick = open;
    element.ondblclick = () => perform("level-view");
    element.ondragstart = (event) => {
      event.dataTransfer?.setData("application/x-tilefall-level", element.id);
      this.#isDragging = true;
      open();
    };
    return { element, sketch: null };
  }

  /** @type {(card: Card, entry: Entry, index: number) => void} */
  #label(card, entry, index) {
    const [{ element }, sketch, standing, figures] = [card, sketchOf(entry), this.#standings[index], figuresOf(entry)];
    if (card.sketch !== sketch) drawThumbnail(part(element, "canvas", HTMLCanvasElement), (card.sketch = sketch));
    const [name, flags, state] = [textOf(entry, "name"), flagsOf(standing), standing.doubt ?? (figures ? summary(figures) : "…")];
    const [isOpen, count] = [index === this.pack.index, this.#standings.length];
    const words = [index, isOpen, count, flags, state, standing.opens, name].join();
    if (words === card.words) return;
    card.words = words;
    Object.assign(element, { ariaSelected: String(isOpen), ariaPosInSet: index + 1, ariaSetSize: count });
    element.dataset.index = String(index);
    const box = part(element, ".words");
    box.replaceChildren();
    const title = Object.assign(add(box, "p", "", "name"), { title: name });
    add(title, "b", String(index + 1));
    title.append(` ${name}`);
    add(box, "p", state, standing.doubt && (!entry.draft || entry.draft.outcome) && !isUntouched(entry) ? "unproven" : "faint");
    const marks = Object.assign(add(box, "p", "", "flags"), { title: flags.map(([, text]) => text).join(", ") });
    flags.forEach(([kind, text]) => add(marks, "span", text, kind));
    write(part(element, ".chapter"), standing.opens);
  }
}

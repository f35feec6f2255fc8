// A list of puzzles that fills as the engine finds them.
import { add, part, plural } from "../shared/dom.mjs";
import { newEntry } from "./data/entry.mjs";
import { readLines } from "./data/keeper.mjs";
import { differences } from "./data/sketch.mjs";
import { causeOf, kindOf } from "./ports.mjs";
import { drawThumbnail } from "./thumbnail.mjs";
import { sentence, write } from "./widgets.mjs";

/** @import { Cell } from "../shared/board.mjs" */
/** @import { Figures, Line } from "./data/entry.mjs" */
/** @import { Sketch } from "./data/sketch.mjs" */
/** @import { Engine } from "./ports.mjs" */
/** @typedef {Line & {sketch: Sketch, figures: Figures}} Offer */
/**
 * @typedef {object} Search
 * @property {string} call
 * @property {object} values
 * @property {number} count
 * @property {string} advice What a click does.
 * @property {(offer: Offer, card: HTMLElement) => void} take
 * @property {Sketch} [near] Cells that differ from it are marked.
 * @property {Set<string | undefined>} [known] Piles to pass over.
 */

const SECONDS = 30;
const NONE = "None was found, which does not prove that there is none. Try asking for less.";

/** @param {Figures} figures */
export const summary = (figures) => `${figures.game === "same" ? `Par ${figures.par}` : plural(figures.moves, "move")} · ${figures.rating.toFixed(2)}`;

/** @param {Offer} offer Like any other level, it joins the set once it has been verified. */
export const entryOf = ({ sketch, text, moves }) => newEntry({ draft: { sketch, own: "{}", claims: text, moves } });

export const drawSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Offers {
  /** @type {Offer[]} */
  found = [];
  onChange = () => {};
  /** @type {(sketch?: Sketch, changed?: Cell[]) => void} Hears of the one that the mouse is on. */
  onPoint = () => {};
  #search = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {Engine} engine
   */
  constructor(element, engine) {
    this.engine = engine;
    this.list = part(element, ":scope > div");
    this.status = part(element, "[role=status]");
    this.stop = part(element, "p button");
    this.stop.onclick = () => this.#end("Stopped.");
  }

  /** @param {string} words */
  #end(words) {
    this.#search.abort();
    write(this.status, words);
    this.stop.hidden = true;
    this.onChange();
  }

  clear() {
    this.found = [];
    this.list.replaceChildren();
    this.onPoint();
    this.#end("");
  }

  /** @param {string} why */
  refuse(why) {
    this.clear();
    this.#end(why);
  }

  /** @param {Search} search */
  async fill(search) {
    this.clear();
    const { signal } = (this.#search = new AbortController());
    [this.status.textContent, this.stop.hidden] = ["Searching…", false];
    let shown = Promise.resolve();
    /** @param {object} puzzle */
    const each = (puzzle) => void (shown = shown.then(() => this.#show(JSON.stringify(puzzle), search, signal))).catch(() => {});
    try {
      await this.engine.call(search.call, { timeLimit: SECONDS, ...search.values }, { signal, each }).finally(() => shown);
      if (!signal.aborted) this.#end(this.found.length > 0 ? search.advice : NONE);
    } catch (error) {
      const found = this.found.length > 0 ? `${this.found.length} found. ${search.advice}` : NONE;
      const isLate = /time limit/.test(causeOf(error));
      if (!signal.aborted) this.#end(kindOf(error) === "budget" ? `${isLate ? "Time ran out. " : ""}${found}` : sentence(causeOf(error)));
    }
  }

  /**
   * @param {string} text
   * @param {Search} search
   * @param {AbortSignal} signal
   */
  async #show(text, { near, known, count, advice, take }, signal) {
    if (signal.aborted) return;
    const [[line], [{ figures }]] = await Promise.all([readLines(this.engine, [{ text }]), this.engine.call("studio.measure", { lines: [text] })]);
    if (signal.aborted || !figures || known?.has(line.pile)) return;
    known?.add(line.pile);
    const offer = { ...line, figures };
    const [card, changed] = [add(this.list, "button", "", "card"), near ? differences(near, offer.sketch) : []];
    drawThumbnail(add(card, "canvas"), offer.sketch, changed);
    add(card, "span", summary(figures));
    card.title = [near && `${plural(changed.length, "cell")} changed`, figures.ideas && plural(figures.ideas, "idea"), figures.themes].filter(Boolean).join(" · ");
    card.onclick = () => (this.onPoint(), take(offer, card));
    card.onpointermove = ({ pointerType, movementX, movementY }) => pointerType === "mouse" && (movementX || movementY) && this.onPoint(offer.sketch, changed);
    card.onpointerleave = () => this.onPoint();
    if (this.found.push(offer) === count) this.#end(advice);
    this.onChange();
  }
}

// Asking for nearby boards, and for new levels after the model of this one.
import { part } from "../../shared/dom.mjs";
import { STONE } from "../../play/rules.mjs";
import { define, perform } from "../commands.mjs";
import { draftOf, locksOf } from "../data/entry.mjs";
import { colorsOf, fallen, holds, isBlank, ruleOptions } from "../data/sketch.mjs";
import { Offers, drawSeed, entryOf } from "../offers.mjs";
import { addOptions, find, findInput, findSelect, toast } from "../widgets.mjs";

/** @import { Pack } from "../data/pack.mjs" */
/** @import { Prover } from "../data/prover.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Offer } from "../offers.mjs" */
/** @import { Engine } from "../ports.mjs" */

const COUNT = 12;
const USUAL_MOVES = 3;
/** A smaller change of the rating is not worth calling harder or easier. */
const STEP = 0.05;
/** For a Same Game that is generated; "Search harder" improves on it. */
export const QUICK_PAR = 20_000;

/** @param {Sketch} sketch */
const stonesOf = (sketch) => sketch.columns.flat().filter((content) => content === STONE).length;

/** @type {(theme: string, sketch: Sketch) => string | undefined} Why no search could find it. */
function obstacleTo(theme, sketch) {
  if (sketch.game === "same") return undefined;
  if (theme === "upward" && !sketch.vertical) return "That theme needs a variant with upward swaps.";
  return theme === "stone" && stonesOf(sketch) === 0 ? "That theme needs a stone, and none is ever added. Paint one first." : undefined;
}

export class Helper {
  #form = part(document, "#wish", HTMLFormElement);
  #moves = findInput("[name=moves]", this.#form);
  #theme = findSelect("[name=theme]", this.#form);
  #idea = findInput("[name=idea]", this.#form);
  #rating = findSelect("[name=rating]", this.#form);
  /** @type {{key: number, sketch?: Sketch, locks: string} | undefined} What the offers are for. */
  #subject;
  /** @type {(() => unknown) | undefined} */
  #lastAsk;
  #lastWish = "";
  #hasOwnMoves = false;
  /** The moves that the level took when it was opened. */
  #intended = USUAL_MOVES;

  /**
   * @param {Pack} pack
   * @param {Prover} prover
   * @param {Engine} engine
   * @param {string[]} themes
   */
  constructor(pack, prover, engine, themes) {
    this.pack = pack;
    this.prover = prover;
    this.offers = new Offers(find("#offers"), engine);
    addOptions(this.#theme, themes);
    this.#moves.oninput = () => (this.#hasOwnMoves = true);
    // A number tells of its change only when it loses the focus, which may be to a click on an offer.
    this.#form.onchange = () => JSON.stringify(this.#wish()) !== this.#lastWish && this.#lastAsk?.();
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#lastAsk || perform("suggest"));
    const hasPile = () => pack.sketch?.game === "mayan" && !isBlank(pack.sketch);
    define("Prove", {
      suggest: { label: "Suggest nearby boards", keys: ["S"], when: hasPile, run: () => this.#ask(this.#suggest) },
      like: { label: "More like this", keys: ["Shift+S"], when: () => pack.sketch?.game === "same" || prover.proof.claims, run: () => this.#ask(this.#like) },
      outline: { label: "Fill this outline", keys: ["O"], when: hasPile, run: () => this.#ask(this.#outline) },
    });
  }

  /** Offers for another board, or other locks, are stale. */
  follow() {
    const [{ entry, sketch }, { figures, state }] = [this.pack, this.prover.proof];
    const [subject, old] = [{ key: entry.key, sketch, locks: String(locksOf(entry)) }, this.#subject];
    if (subject.key !== old?.key) [this.#hasOwnMoves, this.#intended] = [false, entry.line?.moves ?? USUAL_MOVES];
    if (subject.key !== old?.key || sketch !== old.sketch || subject.locks !== old.locks) (this.offers.clear(), (this.#lastAsk = undefined));
    this.#subject = subject;
    if (state === "searching") return;
    if (!this.#hasOwnMoves) this.#moves.valueAsNumber = figures?.game === "mayan" ? figures.moves : this.#intended;
    this.#rating.disabled = !figures;
  }

  /** @param {(sketch: Sketch) => Promise<void>} search */
  #ask(search) {
    this.#lastAsk = () => {
      const { sketch } = this.pack;
      if (!sketch || (sketch.game === "mayan" && !this.#form.reportValidity())) return undefined;
      this.#lastWish = JSON.stringify(this.#wish());
      const obstacle = obstacleTo(this.#theme.value, sketch);
      const ended = obstacle ? this.offers.refuse(obstacle) : search.call(this, sketch);
      // Now, and not as they come: nothing may move under the pointer.
      find("#offers").scrollIntoView({ block: "nearest" });
      return ended;
    };
    return this.#lastAsk();
  }

  #wish() {
    const [{ figures }, theme] = [this.prover.proof, this.#theme.value];
    const where = [
      this.#idea.checked && "ideas = 1",
      figures && this.#rating.value && `rating ${this.#rating.value} ${(figures.rating + (this.#rating.value === ">" ? STEP : -STEP)).toFixed(3)}`,
      theme && `themes has ${theme}`,
    ];
    return { moves: this.#moves.valueAsNumber, where: where.filter(Boolean) };
  }

  /** @param {Offer} offer */
  #replace({ sketch, text, moves }) {
    const { entry } = this.pack;
    this.pack.put({ ...entry, draft: { ...draftOf(entry, sketch), claims: text, moves } });
  }

  /** @param {Sketch} sketch */
  #suggest(sketch) {
    const values = { sketch, ...this.#wish(), lock: locksOf(this.pack.entry).filter((cell) => holds(sketch, cell)), count: COUNT };
    const [{ figures }, theme] = [this.prover.proof, this.#theme.value];
    const isMet = figures?.moves === values.moves && !this.#rating.value && (!this.#idea.checked || figures.ideas === 1) && (!theme || figures.themes?.split(" ").includes(theme));
    const advice = isMet ? "Your board already fits. So do these, nearest first." : "Nearest first. Click one to take it.";
    return this.offers.fill({ call: "studio.suggest", values, count: COUNT, near: values.lock.length > 0 ? sketch : fallen(sketch), advice, take: (offer) => this.#replace(offer) });
  }

  /** @param {Sketch} sketch */
  #like(sketch) {
    if (sketch.game === "mayan") return this.#generate(sketch, { ...this.#wish(), like: [JSON.parse(this.prover.proof.claims ?? "{}")] });
    const colors = colorsOf(sketch).length;
    return this.#generate(sketch, { ...ruleOptions(sketch), colors: colors > 1 ? colors : 3, clearable: this.prover.proof.clearable !== false, par: QUICK_PAR });
  }

  /** @param {Sketch} sketch */
  #outline(sketch) {
    return this.#generate(sketch, { ...ruleOptions(sketch), ...this.#wish(), stones: stonesOf(sketch) || undefined, outline: fallen(sketch).columns.map((column) => column.length).join() });
  }

  /**
   * A new level takes the place of what is no level yet, and otherwise comes after this one.
   * @param {Sketch} sketch
   * @param {object} options
   */
  #generate({ game }, options) {
    const { pack } = this;
    const isLevel = this.prover.proof.state === "solved";
    /** @type {(offer: Offer, card: HTMLElement) => void} */
    const addAfter = (offer, card) => {
      pack.insert([entryOf(offer)], pack.index + 1, pack.index);
      card.remove();
      toast(`Added as level ${pack.index + 2}.`);
    };
    return this.offers.fill({
      call: "generate",
      values: { game, seed: drawSeed(), count: 4 * COUNT, ...options },
      count: COUNT,
      known: new Set(pack.entries.map(({ line }) => line?.pile)),
      advice: isLevel ? "Click one to add it after this level." : "Click one to take it.",
      take: isLevel ? addAfter : (offer) => this.#replace(offer),
    });
  }
}

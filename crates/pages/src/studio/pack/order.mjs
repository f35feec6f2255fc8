// Generating levels into a gap. The order starts out as what would fit between the neighbours.
import { part, plural } from "../../shared/dom.mjs";
import { figuresOf, isUntouched, sketchOf } from "../data/entry.mjs";
import { BLANKS, ruleOptions, sizeOf } from "../data/sketch.mjs";
import { QUICK_PAR } from "../edit/helper.mjs";
import { Offers, drawSeed, entryOf } from "../offers.mjs";
import { addOptions, findDialog, findInput, findSelect } from "../widgets.mjs";

/** @import { Pack } from "../data/pack.mjs" */
/** @import { Engine } from "../ports.mjs" */

const SECONDS = 120;
const NARROWEST_BAND = 0.02;

export class OrderDialog {
  #dialog = findDialog("#order");
  #form = part(this.#dialog, ".fields", HTMLFormElement);
  #theme = findSelect("[name=theme]", this.#form);
  #model = BLANKS.classic;

  /**
   * @param {Pack} pack
   * @param {Engine} engine
   * @param {string[]} themes
   */
  constructor(pack, engine, themes) {
    this.pack = pack;
    this.offers = new Offers(part(this.#dialog, ".offers"), engine);
    addOptions(this.#theme, themes);
    const take = part(this.#dialog, ".take");
    this.offers.onChange = () => {
      const { length } = this.offers.found;
      Object.assign(take, { hidden: length === 0, textContent: `Add ${plural(length, "level")}` });
      part(this.#form, ".find").classList.toggle("primary", length === 0);
    };
    take.onclick = () => this.#insert();
    this.#input("after").onchange = () => this.#fit();
    this.#form.onsubmit = (event) => (event.preventDefault(), this.#find());
    this.#dialog.onclose = () => this.offers.clear();
  }

  /** @param {string} name */
  #input = (name) => findInput(`[name=${name}]`, this.#form);

  get #gap() {
    return Math.max(0, Math.min(Math.floor(this.#input("after").valueAsNumber) || 0, this.pack.entries.length));
  }

  open() {
    Object.assign(this.#input("after"), { max: this.pack.entries.length, value: this.pack.index + 1 });
    this.#fit();
    this.#dialog.showModal();
  }

  #fit() {
    const [{ entries }, gap] = [this.pack, this.#gap];
    const model = (this.#model = sketchOf(entries[Math.max(gap - 1, 0)]) ?? BLANKS.classic);
    const isRated = (/** @type {import("../data/entry.mjs").Entry} */ entry) => figuresOf(entry)?.game === model.game;
    const [before, after] = [entries.slice(0, gap).findLast(isRated), entries.slice(gap).find(isRated)].map((entry) => entry && figuresOf(entry));
    const lengths = [before, after].flatMap((figures) => (figures?.game === "mayan" ? [figures.moves] : []));
    const [fewest, most] = lengths.length > 0 ? [Math.min(...lengths), Math.max(...lengths)] : [2, 3];
    // Ratings crowd, and an order for too narrow a band would never be met.
    const [low, high] = before && after && after.rating < before.rating ? [after.rating, before.rating] : [before?.rating, after?.rating];
    const slack = high - low < NARROWEST_BAND ? NARROWEST_BAND : 0;
    this.#dialog.dataset.playing = model.game;
    this.#input("moves").value = fewest === most ? String(most) : `${fewest}..${most}`;
    this.#input("size").value = sizeOf(model);
    this.#input("colors").value = model.game === "same" ? String((before ?? after)?.colors ?? 3) : "";
    this.#input("least").value = low === undefined ? "" : (low - slack).toFixed(3);
    this.#input("most").value = high === undefined ? "" : (high + slack).toFixed(3);
    const neighbours = [before && `after one rated ${before.rating.toFixed(2)}`, after && `before one rated ${after.rating.toFixed(2)}`].filter(Boolean);
    const rules = model.game === "same" ? "Same Game" : `${sizeOf(model).replace("x", " × ")}${model.vertical ? " with upward swaps" : ""}`;
    part(this.#form, ".gap").textContent = `${[rules, ...neighbours].join(", ")}.`;
  }

  #find() {
    const [{ game }, count] = [this.#model, this.#input("count").valueAsNumber];
    if (game === "mayan" && this.#theme.value === "upward" && !this.#model.vertical) return this.offers.refuse("That theme needs a variant with upward swaps.");
    /** @type {(name: string) => string | undefined} */
    const given = (name) => this.#input(name).value.trim() || undefined;
    const band = [given("least") && `rating >= ${given("least")}`, given("most") && `rating <= ${given("most")}`];
    const wishes = game === "mayan" ? [this.#theme.value && `themes has ${this.#theme.value}`, this.#input("idea").checked && "ideas = 1"] : [];
    const own = game === "mayan" ? { moves: given("moves"), stones: given("stones") ?? (this.#theme.value === "stone" ? "1..2" : undefined) } : { size: given("size"), par: QUICK_PAR };
    const values = { game, ...ruleOptions(this.#model), ...own, style: "crafted", colors: given("colors"), where: [...band, ...wishes].filter(Boolean) };
    return this.offers.fill({
      call: "generate",
      // Some will repeat a pile of the pack.
      values: { ...values, count: 3 * count + 10, seed: drawSeed(), timeLimit: SECONDS },
      count,
      known: new Set(this.pack.entries.map(({ line }) => line?.pile)),
      advice: "They go in by rating. Click one to leave it out.",
      take: (offer, card) => {
        this.offers.found = this.offers.found.filter((other) => other !== offer);
        card.remove();
        this.offers.onChange();
      },
    });
  }

  #insert() {
    const entries = this.offers.found.toSorted((one, other) => one.figures.rating - other.figures.rating).map(entryOf);
    if (this.pack.entries.length === 1 && isUntouched(this.pack.entry)) this.pack.change(entries, 0);
    else this.pack.insert(entries, this.#gap);
    this.#dialog.close();
  }
}

// The entries in order, the one that is open, and the history of both.
import { newEntry, settledBeside, sketchOf } from "./entry.mjs";
import { BLANKS, noColumns } from "./sketch.mjs";

/** @import { Entry } from "./entry.mjs" */
/** @typedef {{entries: Entry[], index: number}} Moment */
/**
 * An `edit` is the user's. A `proof` has moved a draft into the set, and `facts` change nothing that is saved.
 * @typedef {"load" | "edit" | "select" | "proof" | "facts"} Change
 */

const MOST_UNDOS = 2000;

export class Pack {
  name = "";
  /** @type {Entry[]} Never empty. */
  entries = [newEntry({ draft: { sketch: BLANKS.classic, own: "{}" } })];
  index = 0;
  /** Where on the shelf the designer is looking. */
  firstInSight = 0;
  /** @type {{before: Moment, after: Moment, gesture?: object}[]} */
  #steps = [];
  #done = 0;
  /** @type {((change: Change) => void)[]} */
  #watchers = [];

  get entry() {
    return this.entries[this.index];
  }

  get sketch() {
    return sketchOf(this.entry);
  }

  get canUndo() {
    return this.#done > 0;
  }

  get canRedo() {
    return this.#done < this.#steps.length;
  }

  /** @param {(change: Change) => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {Change} change */
  tell(change) {
    this.#watchers.forEach((watcher) => watcher(change));
  }

  /** An empty level with the rules of the open one. */
  blank() {
    const model = this.sketch ?? BLANKS.classic;
    return newEntry({ draft: { sketch: { ...model, columns: noColumns(model.columns.length) }, own: "{}" } });
  }

  /** @type {(entries: Entry[], index: number) => Moment} */
  #moment(entries, index) {
    return entries.length === 0 ? { entries: [this.blank()], index: 0 } : { entries, index: Math.max(0, Math.min(index, entries.length - 1)) };
  }

  /**
   * Starts a new history: to undo past a load would overwrite what was loaded.
   * @param {string} name
   * @param {Entry[]} entries
   */
  load(name, entries) {
    Object.assign(this, { name }, this.#moment(entries, name === this.name ? this.index : 0));
    [this.#steps, this.#done] = [[], 0];
    this.tell("load");
  }

  /** @param {number} index */
  select(index) {
    this.index = this.#moment(this.entries, index).index;
    this.tell("select");
  }

  /**
   * @param {Entry[]} entries
   * @param {number} index
   * @param {object} [gesture] Changes in a row with the same one are undone together.
   */
  change(entries, index, gesture) {
    const [after, last] = [this.#moment(entries, index), this.#steps[this.#done - 1]];
    if (gesture && last?.gesture === gesture && !this.canRedo) last.after = after;
    else this.#steps = [...this.#steps.slice(0, this.#done), { before: { entries: this.entries, index: this.index }, after, gesture }].slice(-MOST_UNDOS);
    this.#done = this.#steps.length;
    this.#goTo(after);
  }

  /**
   * Replaces the open entry.
   * @param {Entry} entry
   * @param {object} [gesture]
   */
  put(entry, gesture) {
    if (entry !== this.entry) this.change(this.entries.with(this.index, entry), this.index, gesture);
  }

  /**
   * @param {Entry[]} entries
   * @param {number} at
   * @param {number} index The entry to open.
   */
  insert(entries, at = this.index + 1, index = at) {
    const placed = entries.map((entry) => settledBeside(entry, this.entries[Math.max(at - 1, 0)]));
    if (entries.length > 0) this.change(this.entries.slice(0, at).concat(placed, this.entries.slice(at)), index);
  }

  remove() {
    this.change(this.entries.toSpliced(this.index, 1), this.index);
  }

  /** @param {number} place Where the open entry is to be. */
  moveTo(place) {
    const to = this.#moment(this.entries, place).index;
    if (to !== this.index) this.change(this.entries.toSpliced(this.index, 1).toSpliced(to, 0, this.entry), to);
  }

  undo() {
    if (this.canUndo) this.#goTo(this.#steps[--this.#done].before);
  }

  redo() {
    if (this.canRedo) this.#goTo(this.#steps[this.#done++].after);
  }

  /** @param {Moment} moment */
  #goTo(moment) {
    Object.assign(this, moment);
    this.tell("edit");
  }
}

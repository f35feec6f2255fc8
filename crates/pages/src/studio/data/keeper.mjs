// Keeps the pack and the store alike. It does one thing at a time, and writes only over the version that it read.
import { causeOf, kindOf } from "../ports.mjs";
import { readDrafts, writeDrafts } from "./drafts.mjs";
import { copied, isUntouched } from "./entry.mjs";
import { SetFile } from "./setfile.mjs";

/** @import { Engine, Files, Store } from "../ports.mjs" */
/** @import { Entry, Line } from "./entry.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** Long enough for most proofs, so that an edit is one write. */
const SAVE_MILLISECONDS = 60;
const LOOK_MILLISECONDS = 1000;

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} */
function areSameBytes(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/**
 * Has the engine read these lines.
 * @param {Engine} engine
 * @param {Line[]} lines
 */
export async function readLines(engine, lines) {
  const [facts] = lines.length > 0 ? await engine.call("studio.read", { lines: lines.map((line) => line.text) }) : [];
  return lines.map((line, at) => Object.assign(line, facts[at]));
}

export class Keeper {
  /** @type {{kind: string | undefined, cause: string} | undefined} Why the store cannot be written or reached. */
  trouble;
  hasOtherTabs = false;
  /** @type {string[]} Lines of the drafts' file that are no drafts. */
  strays = [];
  /** @type {Files | undefined} What the pack was, until a change from elsewhere was loaded. */
  replaced;
  onChange = () => {};
  #file = new SetFile(new Uint8Array());
  #stored = { version: 0, files: this.#write([]), entries: new Set(/** @type {Entry[]} */ ([])) };
  /** Changes are counted, so that one made during a save is not taken for saved. */
  #count = { edits: 0, proofs: 0 };
  #savedCount = { ...this.#count };
  /** A tab that only follows another must not write its proofs under that one's hands. */
  #isFollowing = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isWaiting = false;

  /**
   * @param {Pack} pack
   * @param {Store} store
   * @param {Engine} engine
   */
  constructor(pack, store, engine) {
    this.pack = pack;
    this.store = store;
    this.engine = engine;
    pack.watch((change) => {
      if (change === "edit") [this.#count.edits, this.#isFollowing] = [this.#count.edits + 1, false];
      else if (change === "proof") this.#count.proofs++;
      else return;
      setTimeout(() => this.#syncSoon(), SAVE_MILLISECONDS);
      this.onChange();
    });
  }

  get hasUnsavedEdits() {
    return this.#count.edits !== this.#savedCount.edits;
  }

  get isSaved() {
    return !this.hasUnsavedEdits && (this.#isFollowing || this.#count.proofs === this.#savedCount.proofs);
  }

  /** The store's, when it was last read or written. */
  get version() {
    return this.#stored.version;
  }

  /** Whether the change from elsewhere left no set. */
  get hasLostItsSet() {
    return Boolean(this.replaced?.set.length) && this.#stored.files.set.length === 0;
  }

  /** The pack as it is now. */
  get files() {
    return this.#write(this.pack.entries);
  }

  /** @type {(entries: Entry[]) => Files} */
  #write(entries) {
    return { set: this.#file.write(entries), drafts: writeDrafts(entries, this.strays) };
  }

  async start() {
    const [standing, take] = await Promise.all([this.store.look(), this.#fetch()]);
    this.#isFollowing = this.hasOtherTabs = standing.hasOtherTabs;
    take();
    setInterval(() => this.#syncSoon(), LOOK_MILLISECONDS);
    addEventListener("focus", () => this.#syncSoon());
    document.addEventListener("visibilitychange", () => this.#syncSoon());
    this.onChange();
  }

  /** Reads the store, and returns what makes that the pack. */
  async #fetch() {
    const { name, version, ...files } = await this.store.load();
    const file = new SetFile(files.set);
    await readLines(this.engine, file.entries.flatMap(({ line }) => line ?? []));
    return () => {
      const { entries, strays } = readDrafts(files.drafts, file.entries);
      [this.#file, this.strays, this.#savedCount] = [file, strays, { ...this.#count }];
      this.#stored = { version, files, entries: new Set(entries) };
      this.pack.load(name, entries);
    };
  }

  #syncSoon() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.#enqueue(() => ((this.#isWaiting = false), this.#sync()));
  }

  /** @param {() => Promise<unknown>} job */
  #enqueue(job) {
    return (this.#queue = this.#queue
      .then(job)
      .then(
        () => (this.trouble = undefined),
        (error) => (this.trouble = { kind: kindOf(error), cause: causeOf(error) }),
      )
      .then(() => this.onChange()));
  }

  async #sync() {
    try {
      if (!this.isSaved) return await this.#save();
    } catch (error) {
      if (kindOf(error) !== "conflict" || this.hasUnsavedEdits) throw error;
    }
    const { version, hasOtherTabs } = await this.store.look();
    this.hasOtherTabs = hasOtherTabs;
    if (version === this.#stored.version) return;
    const take = await this.#fetch();
    // Otherwise the next save meets the conflict.
    if (this.hasUnsavedEdits) return;
    [this.replaced, this.#isFollowing] = [this.files, true];
    take();
  }

  async #save() {
    const [count, files, entries] = [{ ...this.#count }, this.files, new Set(this.pack.entries)];
    const { version, files: old } = this.#stored;
    const isNew = !areSameBytes(files.drafts, old.drafts) || !areSameBytes(files.set, old.set);
    this.#stored = { version: isNew ? await this.store.save(files, version) : version, files, entries };
    this.#savedCount = count;
  }

  /** Writes the set that was lost again, beside the drafts as they are now. */
  async restore() {
    await this.#enqueue(async () => {
      if (this.replaced && this.hasLostItsSet) await this.store.save({ ...this.#stored.files, set: this.replaced.set }, this.#stored.version);
    });
    if (!this.trouble) await this.reload(true);
  }

  /**
   * Loads what is stored, which ends a conflict.
   * @param {boolean} keepsMine Whether the levels that were changed here are added to it.
   */
  reload(keepsMine) {
    return this.#enqueue(async () => {
      const take = await this.#fetch();
      const isMine = (/** @type {Entry} */ entry) => keepsMine && !this.#stored.entries.has(entry) && !isUntouched(entry);
      const mine = this.pack.entries.flatMap((entry, at) => (isMine(entry) ? copied(entry).map((copy) => ({ copy, at })) : []));
      [this.replaced, this.#isFollowing] = [undefined, this.hasOtherTabs];
      take();
      const entries = [...this.pack.entries];
      // A line's bytes are in the encoding that the file had then.
      mine.forEach(({ copy, at }) => entries.splice(at + 1, 0, { ...copy, line: copy.line && { ...copy.line, bytes: undefined } }));
      if (mine.length > 0) this.pack.change(entries, mine[0].at + 1);
    });
  }
}

// The engine and the store of the static site: the JavaScript package in workers, and the browser's database.
import { attempt } from "./commands.mjs";
import { SetFile } from "./data/setfile.mjs";
import { start } from "./main.mjs";
import { Failure, causeOf } from "./ports.mjs";
import { chooseFiles, decode, downloadPack, find, toast } from "./widgets.mjs";

/** @import { Engine, Files, Store } from "./ports.mjs" */
/** @typedef {Files & {name: string, version: number, isInAFile: boolean}} Work */
/** @typedef {{call(name: string, values: string, options: {signal: AbortSignal}): AsyncIterable<any>, close(): void}} Lane */

/** `scripts/build-studio-site.sh` puts it there. */
const PACKAGE = "../package/worker.js";
/** To cancel a call is to start a new worker, so one that is about to end is left to do so. */
const GRACE_MILLISECONDS = 60;
const MOST_IDLE_LANES = 4;
/** Several sites may share an origin. */
const KEY = new URL(".", location.href).pathname;
/** @type {Work} */
const NEW_PACK = { name: "pack.jsonl", version: 0, set: new Uint8Array(), drafts: new Uint8Array(), isInAFile: true };

const loaded = import(PACKAGE);
/** @type {Lane[]} */
const idle = [];

/** @type {Engine} Each call has a worker to itself, so that none waits for another. */
const engine = {
  async call(name, values, { signal, each } = {}) {
    const { Engine } = await loaded;
    signal?.throwIfAborted();
    const [lane, late, results] = [/** @type {Lane} */ (idle.pop() ?? new Engine()), new AbortController(), /** @type {any[]} */ ([])];
    const abortSoon = () => setTimeout(() => late.abort(), GRACE_MILLISECONDS);
    signal?.addEventListener("abort", abortSoon);
    try {
      for await (const result of lane.call(name, JSON.stringify(values), { signal: late.signal })) {
        if (!signal?.aborted) (results.push(result), each?.(result));
      }
    } catch (/** @type {any} */ error) {
      throw new Failure(["timeout", "budget"].includes(error.kind) ? "budget" : "refused", causeOf(error));
    } finally {
      signal?.removeEventListener("abort", abortSoon);
      if (idle.length < MOST_IDLE_LANES) idle.push(lane);
      else lane.close();
    }
    signal?.throwIfAborted();
    return results;
  },
};

/** As of the last transaction. */
let isInAFile = true;
/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("tilefall-studio");
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  [request.onsuccess, request.onerror] = [() => resolve(request.result), () => reject(request.error)];
});

/**
 * The work as it is kept, once `change` has had its say. No other tab comes between the two.
 * @param {(work: Work) => Work} [change]
 * @returns {Promise<Work>}
 */
async function transact(change) {
  const transaction = (await database).transaction("work", change ? "readwrite" : "readonly", { durability: "strict" });
  const [shelf, request] = [transaction.objectStore("work"), transaction.objectStore("work").get(KEY)];
  let work = NEW_PACK;
  request.onsuccess = () => {
    const old = request.result ?? NEW_PACK;
    work = change?.(old) ?? old;
    if (work !== old) shelf.put(work, KEY);
  };
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => ((isInAFile = work.isInAFile), resolve(work));
    transaction.onabort = () => reject(new Failure("refused", `This browser does not keep the work (${transaction.error?.name})`));
  });
}

// Each tab holds the lock for as long as it lives. A page from a plain http address has no locks.
const present = new Promise((resolve) => navigator.locks?.request(KEY, { mode: "shared" }, () => new Promise(() => resolve(true))) ?? resolve(false));

/** @type {Store} */
const store = {
  get savedWords() {
    return isInAFile ? "Kept in this browser" : "Kept in this browser, in no file yet";
  },
  load: () => transact(),
  async save(files, version) {
    let isCurrent = false;
    await transact((work) => {
      isCurrent = work.version === version;
      return isCurrent ? { ...work, ...files, version: version + 1, isInAFile: false } : work;
    });
    if (!isCurrent) throw new Failure("conflict", "another tab has changed the pack");
    return version + 1;
  },
  async look() {
    const { held = [] } = (await present) ? await navigator.locks.query() : {};
    return { version: (await transact()).version, hasOtherTabs: held.filter((lock) => lock.name === KEY).length > 1 };
  },
};

const keeper = await start(engine, store);

/** @param {Files & {name: string}} pack It takes the place of the one that is open. */
async function switchTo(pack) {
  const { name } = await transact();
  if ((!isInAFile || keeper.hasUnsavedEdits) && !confirm(`${name} has changes that are in no file. Drop them?`)) return;
  await transact(({ version }) => ({ ...pack, version: version + 1, isInAFile: true }));
  await keeper.reload(false);
}

async function openFiles() {
  const files = await chooseFiles();
  const [drafts, sets] = [true, false].map((isDrafts) => files.filter(({ name }) => name.endsWith(".drafts") === isDrafts));
  if (files.length === 0) return;
  if (sets.length > 1 || drafts.length > 1) throw new Error("choose one set, and its .drafts file if it has one");
  const [name, set] = [sets[0]?.name ?? drafts[0].name.replace(/\.drafts$/, ""), sets[0]?.bytes ?? NEW_PACK.set];
  const hasPuzzles = new SetFile(set).entries.some(({ line }) => /^{./.test(line?.text ?? ""));
  if (decode(set).includes("\0")) throw new Error(`${name} is not text`);
  if (!hasPuzzles && /^\s*(?!#|\/\/)\S/m.test(decode(set))) throw new Error(`${name} is no set. In the pack, "Add from file" reads drawn grids`);
  await switchTo({ name, set, drafts: drafts[0]?.bytes ?? NEW_PACK.drafts });
}

async function saveFiles() {
  const [{ files, pack }, { version }] = [keeper, await store.look()];
  if (files.set.length + files.drafts.length === 0) return toast("There is nothing to save yet.");
  downloadPack(pack.name, files);
  const names = [files.set.length > 0 && pack.name, files.drafts.length > 0 && `${pack.name}.drafts`].filter(Boolean);
  toast(`${names.join(" and ")} ${names.length > 1 ? "are" : "is"} in your downloads.`);
  if (version === keeper.version) await transact((work) => (work.version === version ? { ...work, isInAFile: true } : work));
}

find("#files").hidden = false;
find("#new-file").onclick = () => attempt(() => switchTo(NEW_PACK));
find("#open-file").onclick = () => attempt(openFiles);
find("#save-file").onclick = () => attempt(saveFiles);

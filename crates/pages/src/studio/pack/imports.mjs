// Levels from the clipboard or from files, and the open one to the clipboard.
import { part, plural } from "../../shared/dom.mjs";
import { attempt, define, isForAField } from "../commands.mjs";
import { annotated, copied, draftOf, isUntouched, newEntry, textOf } from "../data/entry.mjs";
import { readLines } from "../data/keeper.mjs";
import { SetFile } from "../data/setfile.mjs";
import { BLANKS, drawing, isBlank, moved, sizeOf } from "../data/sketch.mjs";
import { causeOf } from "../ports.mjs";
import { chooseFiles, decode, findDialog, sentence, toast } from "../widgets.mjs";

/** @import { Entry } from "../data/entry.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Engine } from "../ports.mjs" */

/**
 * A Mayan grid that fits no known variant, but does fit the open board, goes in its middle.
 * @type {(sketch: Sketch, open: Sketch) => Sketch}
 */
function fitted(sketch, open) {
  const spare = open.columns.length - sketch.columns.length;
  const fits = sketch.game === "mayan" && open.game === "mayan" && spare > 0 && sketch.columns.every((column) => column.length <= open.height);
  return fits ? moved(sketch, (x) => x + Math.floor(spare / 2), open) : sketch;
}

/**
 * @param {string} text
 * @param {Sketch} open
 * @param {Engine} engine
 * @returns {Promise<Entry[]>} Drafts.
 */
async function levelsIn(text, open, engine) {
  if (/^\s*{/m.test(text)) {
    const { entries } = new SetFile(new TextEncoder().encode(text));
    const lines = await readLines(engine, entries.flatMap(({ line }) => line ?? []));
    // A level line that states no rules, and does not fit the classic board, has those of the open level.
    const loose = lines.filter(({ sketch, text }) => !sketch && open.game === "mayan" && /^{.*}$/.test(text) && !/"(format|size|variant|vertical)"/.test(text));
    const rules = `{"size":"${sizeOf(open)}","vertical":${open.vertical},`;
    await readLines(engine, loose.map((line) => Object.assign(line, { text: rules + line.text.slice(1) })));
    const bad = lines.findIndex((line) => !line.sketch);
    if (bad >= 0) throw new Error(`level ${bad + 1}: ${lines[bad].fault}`);
    return entries.flatMap(copied);
  }
  const levels = await engine.call("studio.paste", { text, sketch: open });
  return levels.map(({ sketch, name }) => annotated(newEntry({ draft: { sketch: fitted(sketch, open), own: "{}" } }), "name", name ?? undefined));
}

/**
 * @param {Pack} pack
 * @param {Engine} engine
 */
export function defineImports(pack, engine) {
  /** @param {Entry[]} entries */
  function addAll(entries) {
    if (isUntouched(pack.entry)) pack.change(pack.entries.slice(0, pack.index).concat(entries, pack.entries.slice(pack.index + 1)), pack.index);
    else pack.insert(entries);
    toast(`Added ${plural(entries.length, "level")}.`);
  }

  /** @param {string} text One board is drawn on the open level, and several become levels after it. */
  async function paste(text) {
    const { key } = pack.entry;
    const entries = await levelsIn(text, pack.sketch ?? BLANKS.classic, engine);
    const [{ entry }, { draft }] = [pack, entries[0]];
    const isDrawing = entries.length === 1 && document.body.dataset.view === "level" && entry.key === key && pack.sketch;
    if (!draft || !isDrawing) return addAll(entries);
    const { own } = draftOf(entry, draft.sketch);
    const drawn = { ...entry, draft: { ...draft, own: own === "{}" ? draft.own : own } };
    pack.put(annotated(drawn, "name", textOf(entry, "name") || textOf(entries[0], "name") || undefined));
  }

  async function importFiles() {
    const read = async (/** @type {{name: string, bytes: Uint8Array}} */ { name, bytes }) =>
      levelsIn(decode(bytes), pack.sketch ?? BLANKS.classic, engine).catch((error) => Promise.reject(new Error(`${name}: ${causeOf(error)}`)));
    const entries = (await Promise.all((await chooseFiles()).map(read))).flat();
    if (entries.length > 0) addAll(entries);
  }

  const dialog = findDialog("#paste");
  const [area, status] = [part(dialog, "textarea", HTMLTextAreaElement), part(dialog, "[role=status]")];
  part(dialog, ".take").onclick = () => paste(area.value).then(() => dialog.close(), (error) => (status.textContent = sentence(causeOf(error))));
  const openDialog = () => {
    [area.value, status.textContent] = ["", "Top row first, with . for an empty cell and X for a stone."];
    dialog.showModal();
  };
  const copy = async () => (pack.sketch && (await navigator.clipboard.writeText(drawing(pack.sketch))), toast("The grid is on the clipboard."));
  define("Pile", {
    copy: { label: "Copy the grid", run: copy, when: () => pack.sketch && !isBlank(pack.sketch) },
    paste: { label: "Paste a grid", run: openDialog },
    "copy-key": { label: "Copy the grid", keys: ["Ctrl+C"] },
    "paste-key": { label: "Paste a grid", keys: ["Ctrl+V"] },
  });
  define("Pack", { import: { label: "Add the levels of a set, or of a file of drawn grids", run: importFiles } });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isForAField(event) && !(event.target instanceof HTMLInputElement && event.target.type === "number")) attempt(() => paste(text));
  });
  document.addEventListener("copy", (event) => {
    if (isForAField(event) || !pack.sketch || String(getSelection())) return;
    event.clipboardData?.setData("text/plain", drawing(pack.sketch));
    event.preventDefault();
    toast("The grid is on the clipboard.");
  });
}

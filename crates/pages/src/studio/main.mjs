// Puts the page together, over an engine and a store.
import { define, listenToKeys, refreshButtons, showKeys } from "./commands.mjs";
import { Keeper } from "./data/keeper.mjs";
import { Pack } from "./data/pack.mjs";
import { Prover } from "./data/prover.mjs";
import { Canvas } from "./edit/canvas.mjs";
import { Editor } from "./edit/editor.mjs";
import { Helper } from "./edit/helper.mjs";
import { RulesForm, definePileCommands } from "./edit/pile.mjs";
import { Replay } from "./edit/replay.mjs";
import { Verdict } from "./edit/verdict.mjs";
import { drawIcons } from "./icons.mjs";
import { defineArranging } from "./pack/arranging.mjs";
import { Curve } from "./pack/curve.mjs";
import { Exports } from "./pack/exports.mjs";
import { defineImports } from "./pack/imports.mjs";
import { OrderDialog } from "./pack/order.mjs";
import { Shelf } from "./pack/shelf.mjs";
import { standingsOf } from "./pack/standings.mjs";
import { causeOf } from "./ports.mjs";
import { loadTiles } from "./thumbnail.mjs";
import { showBadLines, showSaving } from "./warnings.mjs";
import { addOptions, find, notice, oncePerFrame, toast, write } from "./widgets.mjs";

/** @import { Engine, Store } from "./ports.mjs" */
/** @typedef {{meanings: Record<string, string>, themes: string[], scorings: string[], penalties: string[]}} Words */

const PACK_MILLISECONDS = 100;
const PLACE_MILLISECONDS = 1000;
const { dataset } = document.body;
const focusView = () => (dataset.view === "pack" ? find("#shelf") : /** @type {SVGElement} */ (document.querySelector("#board"))).focus();

/**
 * The open level is drawn at once, so that no frame shows an answer beside a board that it is not for.
 * @param {Pack} pack
 * @param {Prover} prover
 * @param {Engine} engine
 * @param {Words} words
 */
function buildLevelView(pack, prover, engine, words) {
  const canvas = new Canvas();
  const replay = new Replay(canvas);
  const [editor, rules] = [new Editor(pack, prover, canvas, replay), new RulesForm(pack, words)];
  const [verdict, helper] = [new Verdict(pack, prover, words.meanings), new Helper(pack, prover, engine, words.themes)];
  helper.offers.onPoint = (sketch, changed) => editor.preview(sketch, changed);
  definePileCommands(pack);
  function show() {
    const { entry, sketch } = pack;
    dataset.playing = sketch?.game ?? "nothing";
    Object.assign(find("#unreadable"), { hidden: Boolean(sketch) }, sketch ? {} : { textContent: entry.line?.text.slice(0, 4000) });
    replay.offer(sketch, prover.proof.ideas);
    editor.draw();
    verdict.show();
    helper.follow();
    refreshButtons();
  }
  // The prover hears of a change first, and tells of it if it starts a search.
  let told = pack.entry;
  prover.onChange = () => ((told = pack.entry), show());
  pack.watch((change) => change !== "facts" && change !== "proof" && (rules.show(), told === pack.entry || prover.onChange()));
}

/**
 * @param {Pack} pack
 * @param {Prover} prover
 * @param {Engine} engine
 * @param {Words} words
 */
function buildPackView(pack, prover, engine, words) {
  const [shelf, curve, exports] = [new Shelf(pack), new Curve(pack), new Exports(pack, prover, engine)];
  const [showFields, order] = [defineArranging(pack, focusView), new OrderDialog(pack, engine, words.themes)];
  define("Pack", { generate: { label: "Generate levels after this one", keys: ["G"], run: () => order.open() } });
  defineImports(pack, engine);
  addOptions(find("#theme-names"), words.themes);
  /** @type {Pack["entries"]} */
  let shown = [];
  let [shownIndex, hasMoved, timer] = [0, false, 0];
  const show = oncePerFrame(() => {
    const standings = standingsOf(pack.entries, exports.played);
    shelf.show(standings);
    curve.show(standings);
    if (hasMoved) shelf.reveal();
    hasMoved = false;
    showBadLines(pack);
    refreshButtons();
  });
  pack.watch((change) => {
    const isRearranged = change === "load" || change === "select" || pack.index !== shownIndex || pack.entries.length !== shown.length || pack.entries.some(({ key }, at) => key !== shown[at].key);
    [shown, shownIndex, hasMoved] = [pack.entries, pack.index, hasMoved || isRearranged];
    // Drawing the pack must not hold up the open level's answer, nor follow every figure of a large one.
    if (isRearranged) show();
    else timer ||= window.setTimeout(() => ((timer = 0), show()), PACK_MILLISECONDS + pack.entries.length / 10);
    if (change === "facts" || change === "proof") return;
    if (!isRearranged) shelf.retract();
    showFields();
    write(find("#file"), pack.name);
    if (change === "load") document.title = `${pack.name} · tilefall studio`;
  });
}

/**
 * @param {Engine} engine
 * @param {Store} store
 */
export async function start(engine, store) {
  const pack = new Pack();
  const [prover, keeper] = [new Prover(pack, engine), new Keeper(pack, store, engine)];
  /** @param {string} view */
  const turnTo = (view) => ((dataset.view = view), focusView());
  drawIcons();
  define("Everywhere", {
    undo: { label: "Undo", keys: ["Ctrl+Z", "U"], when: () => pack.canUndo, run: () => pack.undo() },
    redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y", "Y"], when: () => pack.canRedo, run: () => pack.redo() },
    "level-view": { label: "Draw the level", isOn: () => dataset.view === "level", run: () => turnTo("level") },
    "pack-view": { label: "See the whole pack", isOn: () => dataset.view === "pack", run: () => turnTo("pack") },
    "other-view": { label: "Level or pack", keys: ["K"], run: () => turnTo(dataset.view === "pack" ? "level" : "pack") },
    keys: { label: "All keys", keys: ["?"], run: showKeys },
  });
  pack.watch((change) => (change === "edit" || change === "load") && toast(""));
  keeper.onChange = () => showSaving(keeper);
  addEventListener("beforeunload", (event) => keeper.hasUnsavedEdits && event.preventDefault());
  try {
    const [[words]] = await Promise.all([engine.call("studio.about", {}), loadTiles()]);
    buildLevelView(pack, prover, engine, words);
    buildPackView(pack, prover, engine, words);
    await keeper.start();
    // A reload comes back to the level that was open.
    pack.select(Number(history.state) || 0);
    const keepPlace = () => history.state !== pack.index && history.replaceState(pack.index, "");
    setInterval(keepPlace, PLACE_MILLISECONDS);
    addEventListener("beforeunload", keepPlace);
    listenToKeys();
    document.body.ariaBusy = null;
  } catch (error) {
    notice("trouble", `The pack could not be opened: ${causeOf(error)}.`, [["Try again", () => location.reload()]], "bad");
  }
  return keeper;
}

// What the page says about its files: whether all is saved, and if not, why and what to do.
import { plural } from "../shared/dom.mjs";
import { draftOf, isSound } from "./data/entry.mjs";
import { downloadPack, find, notice, sentence } from "./widgets.mjs";

/** @import { Keeper } from "./data/keeper.mjs" */
/** @import { Pack } from "./data/pack.mjs" */
/** @import { Action } from "./widgets.mjs" */

/** @param {Keeper} keeper */
export function showSaving(keeper) {
  const { pack, trouble, replaced, strays } = keeper;
  /** @type {Action} */
  const rescue = ["Download my version", () => downloadPack(pack.name, keeper.files)];
  const state = trouble ? (keeper.isSaved ? "Not connected" : "Not saved") : keeper.isSaved ? keeper.store.savedWords : "Saving…";
  if (find("#saving").textContent !== state) Object.assign(find("#saving"), { textContent: state, className: trouble ? "bad" : "faint" });
  if (trouble?.kind === "conflict") {
    const text = `${pack.name} was changed elsewhere, so your last changes are not saved. Nothing has been overwritten.`;
    notice("trouble", text, [["Load it, and add my changed levels", () => keeper.reload(true)], ["Load it, and drop my changes", () => keeper.reload(false)], rescue], "bad");
  } else {
    const outlook = keeper.isSaved ? "What you change now cannot be saved." : "Your last changes are only in this tab, which keeps trying to save them.";
    notice("trouble", trouble && `${sentence(trouble.cause)} ${outlook}`, [rescue], "bad");
  }
  const dismiss = () => ((keeper.replaced = undefined), showSaving(keeper));
  /** @type {Action} */
  const older = ["Download the version before", () => keeper.replaced && downloadPack(pack.name, keeper.replaced)];
  const isGone = keeper.hasLostItsSet && !trouble;
  notice("gone", isGone && `${pack.name} was deleted, moved or emptied elsewhere.`, [["Put it back", () => keeper.restore()], older, ["Dismiss", dismiss]], "bad");
  notice("reloaded", replaced && !trouble && !isGone && `${pack.name} was changed elsewhere, and has been loaded again.`, [older, ["Dismiss", dismiss]]);
  notice("tabs", keeper.hasOtherTabs && !trouble && "This pack is also open in another tab. Each loads what the other saves.");
  notice("strays", strays.length > 0 && `${pack.name}.drafts has ${plural(strays.length, "line")} that cannot be read. Such lines stay as they are.`);
}

/** @param {Pack} pack */
export function showBadLines(pack) {
  const isBad = (/** @type {Pack["entry"]} */ { line }) => Boolean(line) && !isSound(line);
  const isMendable = (/** @type {Pack["entry"]} */ entry) => isBad(entry) && !entry.draft && entry.line?.sketch;
  const [count, mendable] = [pack.entries.filter(isBad).length, pack.entries.filter(isMendable).length];
  const next = () => pack.select([pack.entries.findIndex((entry, at) => at > pack.index && isBad(entry)), pack.entries.findIndex(isBad)].find((at) => at >= 0) ?? 0);
  const certify = () =>
    pack.change(pack.entries.map((entry) => (isMendable(entry) && entry.line?.sketch ? { ...entry, draft: draftOf(entry, entry.line.sketch) } : entry)), pack.index);
  /** @type {Action[]} */
  const actions = mendable > 0 ? [[`Certify ${mendable}`, certify]] : [];
  const text = `${plural(count, "line")} of ${pack.name} would not pass verify${mendable > 0 ? `, and ${mendable} can be certified anew` : ""}. A line stays as it is until you change it.`;
  notice("lines", count > 0 && text, [["Show me", next], ...actions]);
}

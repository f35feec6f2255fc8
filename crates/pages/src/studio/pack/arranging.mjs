// Adding, naming, deleting and ordering levels.
import { define } from "../commands.mjs";
import { annotated, copied, figuresOf, textOf } from "../data/entry.mjs";
import { find, findInput, toast, write } from "../widgets.mjs";

/** @import { Pack } from "../data/pack.mjs" */

/**
 * Each chapter by itself. Levels with no rating keep their places.
 * @param {Pack} pack
 */
function sortByRating(pack) {
  const { entries, entry } = pack;
  /** @type {Map<string, Pack["entries"]>} Each from its last place to its first. */
  const chapters = new Map();
  for (const it of entries.filter(figuresOf).sort((one, other) => figuresOf(one)?.rating - figuresOf(other)?.rating).reverse()) {
    const chapter = textOf(it, "chapter");
    if (!chapters.get(chapter)?.push(it)) chapters.set(chapter, [it]);
  }
  const sorted = entries.map((it) => (figuresOf(it) && chapters.get(textOf(it, "chapter"))?.pop()) ?? it);
  if (sorted.some((it, at) => it !== entries[at])) pack.change(sorted, sorted.indexOf(entry));
}

/**
 * @param {Pack} pack
 * @param {() => void} focusView
 * @returns {() => void} What brings the fields up to date.
 */
export function defineArranging(pack, focusView) {
  const [fields, place] = [[.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-field]"))], findInput("#place")];
  let typing = {};
  for (const field of fields) {
    field.onfocus = () => (typing = {});
    field.oninput = () => pack.put(annotated(pack.entry, field.dataset.field ?? "", field.value.trim() || undefined), typing);
    field.onkeydown = ({ key, isComposing }) => void (!isComposing && (key === "Enter" || key === "Escape") && focusView());
  }
  place.onchange = () => place.value && pack.moveTo(Math.round(place.valueAsNumber) - 1);
  const [isLater, isEarlier] = [() => pack.index > 0, () => pack.index < pack.entries.length - 1];
  const remove = () => (toast(`Level ${pack.index + 1} is deleted. Undo brings it back.`), pack.remove());
  const isMeasured = () => !pack.entries.some(({ line, draft }) => !draft && line?.isCertificate && line.figures === undefined);
  define("Pack", {
    previous: { label: "Previous level", keys: ["[", "PageUp"], when: isLater, run: () => pack.select(pack.index - 1) },
    next: { label: "Next level", keys: ["]", "PageDown"], when: isEarlier, run: () => pack.select(pack.index + 1) },
    add: { label: "New level", keys: ["N"], run: () => pack.insert([pack.blank()]) },
    duplicate: { label: "Duplicate the level", keys: ["D"], when: () => pack.sketch, run: () => pack.insert(copied(pack.entry)) },
    rename: { label: "Name the level", keys: ["F2"], run: () => fields.find((field) => field.offsetParent)?.select() },
    delete: { label: "Delete the level", keys: ["Shift+Delete", "Shift+Backspace"], run: remove },
    earlier: { label: "Move it earlier", keys: ["{"], when: isLater, run: () => pack.moveTo(pack.index - 1) },
    later: { label: "Move it later", keys: ["}"], when: isEarlier, run: () => pack.moveTo(pack.index + 1) },
    sort: { label: "Sort the proven levels of each chapter by rating", when: isMeasured, run: () => sortByRating(pack) },
  });
  return () => {
    for (const field of fields) {
      const text = textOf(pack.entry, field.dataset.field ?? "");
      Object.assign(field, { disabled: !pack.sketch }, field.value.trim() === text ? {} : { value: text });
    }
    if (document.activeElement !== place) Object.assign(place, { max: pack.entries.length, value: pack.index + 1 });
    write(find("#number"), String(pack.index + 1));
  };
}

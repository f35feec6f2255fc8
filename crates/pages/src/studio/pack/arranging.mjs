// Adding, naming, deleting and ordering levels.
import { define } from "../commands.mjs";
import { annotated, copied, figuresOf, isUnmeasured, textOf } from "../data/entry.mjs";
import { find, findInput, toast, write } from "../widgets.mjs";

/** @import { Pack } from "../data/pack.mjs" */

/**
 * No level leaves its chapter or passes a lesson, and those with no rating keep their places.
 * @param {Pack} pack
 */
function sortByRating(pack) {
  const { entries, entry } = pack;
  const places = entries.flatMap((it, index) => (figuresOf(it) && !textOf(it, "introduces") ? [index] : []));
  let count = 0;
  const stretches = entries.map((it, index) => (textOf(it, "introduces") || textOf(it, "chapter") !== textOf(entries[Math.max(index - 1, 0)], "chapter") ? ++count : count));
  const order = places.toSorted((one, other) => stretches[one] - stretches[other] || figuresOf(entries[one])?.rating - figuresOf(entries[other])?.rating);
  const sorted = [...entries];
  places.forEach((place, at) => (sorted[place] = entries[order[at]]));
  if (order.some((index, at) => index !== places[at])) pack.change(sorted, sorted.indexOf(entry));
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
  function remove() {
    const number = pack.index + 1;
    pack.remove();
    toast(`Level ${number} is deleted. Undo brings it back.`);
  }
  define("Pack", {
    previous: { label: "Previous level", keys: ["[", "PageUp"], when: isLater, run: () => pack.select(pack.index - 1) },
    next: { label: "Next level", keys: ["]", "PageDown"], when: isEarlier, run: () => pack.select(pack.index + 1) },
    add: { label: "New level", keys: ["N"], run: () => pack.insert([pack.blank()]) },
    duplicate: { label: "Duplicate the level", keys: ["D"], when: () => pack.sketch, run: () => pack.insert(copied(pack.entry).map((copy) => annotated(copy, "introduces", undefined))) },
    rename: { label: "Name the level", keys: ["F2"], run: () => fields.find((field) => field.offsetParent)?.select() },
    delete: { label: "Delete the level", keys: ["Shift+Delete", "Shift+Backspace"], run: remove },
    earlier: { label: "Move it earlier", keys: ["{"], when: isLater, run: () => pack.moveTo(pack.index - 1) },
    later: { label: "Move it later", keys: ["}"], when: isEarlier, run: () => pack.moveTo(pack.index + 1) },
    sort: { label: "Sort by rating, within each chapter and between its lessons", when: () => !pack.entries.some(isUnmeasured), run: () => sortByRating(pack) },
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

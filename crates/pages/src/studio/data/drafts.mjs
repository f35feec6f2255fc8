// The file beside a set: a line of JSON for each draft, with its place among the set's lines.
import { isUntouched, newEntry, overlaid } from "./entry.mjs";
import { joinFields, splitFields } from "./fields.mjs";
import { isSketch } from "./sketch.mjs";

/** @import { Entry } from "./entry.mjs" */

/**
 * A place is `at`, counted from 1. In case the set is edited meanwhile, it is also the id of the line that
 * the draft lies `over`, or comes `after`.
 * @param {Entry[]} entries
 * @param {string[]} strays
 */
export function writeDrafts(entries, strays) {
  const lines = [];
  let after;
  const isNewPack = entries.length === 1 && isUntouched(entries[0]);
  for (const [index, { line, draft }] of isNewPack ? [] : entries.entries()) {
    if (draft) {
      const record = { at: index + 1, ...(line ? { over: line.id } : { after }), ...draft.sketch, moves: draft.moves };
      lines.push(joinFields([...splitFields(JSON.stringify(record)), ["fields", draft.own]]));
    }
    if (line) after = line.id;
  }
  return new TextEncoder().encode([...lines, ...strays].map((line) => `${line}\n`).join(""));
}

/** @param {string} text */
function readDraft(text) {
  try {
    const { at, over, after, moves, fields, ...sketch } = JSON.parse(text);
    const own = splitFields(text).find(([name]) => name === "fields")?.[1] ?? "{}";
    if (!isSketch(sketch) || !Number.isInteger(at) || (fields !== undefined && !own.startsWith("{"))) return undefined;
    return { index: at - 1, over, after, draft: { sketch, own, moves: Number.isInteger(moves) ? moves : undefined } };
  } catch {
    return undefined;
  }
}

/**
 * @param {Entry[]} entries
 * @param {number} index
 * @param {(entry: Entry) => boolean} isWanted
 * @returns {number | undefined}
 */
function nearest(entries, index, isWanted) {
  const found = entries.flatMap((entry, at) => (isWanted(entry) ? [at] : []));
  return found.sort((one, other) => Math.abs(one - index) - Math.abs(other - index))[0];
}

/**
 * Puts the drafts among a set's entries. Strays are lines that are no draft, to be written back.
 * @param {Uint8Array} bytes
 * @param {Entry[]} stored
 */
export function readDrafts(bytes, stored) {
  const [entries, strays] = [[...stored], /** @type {string[]} */ ([])];
  for (const text of new TextDecoder().decode(bytes).split(/[\r\n]+/).filter((line) => line.trim())) {
    const record = readDraft(text);
    if (!record) {
      strays.push(text);
      continue;
    }
    const { index, over, after, draft } = record;
    const under = over ? nearest(entries, index, (entry) => entry.line?.id === over && !entry.draft) : undefined;
    if (under !== undefined) {
      entries[under] = overlaid(entries[under], draft);
      continue;
    }
    const lastStored = entries.slice(0, index).findLast((entry) => entry.line);
    const anchor = after && (lastStored?.line?.id !== after || index > entries.length) ? nearest(entries, index, (entry) => entry.line?.id === after) : undefined;
    let place = anchor === undefined ? Math.max(index, 0) : anchor + 1;
    while (anchor !== undefined && place < entries.length && !entries[place].line) place++;
    entries.splice(place, 0, newEntry({ draft }));
  }
  return { entries, strays };
}

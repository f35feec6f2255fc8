// A place in the pack: a line of the set, a draft, or a line with a draft over it.
//
// An edit makes a new entry, so that the old one serves for undo. Only what the engine finds out is
// written into an entry, its line or its draft.
import { compose, divide, joinFields, splitFields, withField } from "./fields.mjs";
import { areEqual, isBlank, rulesOf } from "./sketch.mjs";

/** @import { Cell } from "../../shared/board.mjs" */
/** @import { Sketch } from "./sketch.mjs" */
/** @typedef {Record<string, any>} Figures A row of the report. */
/**
 * @typedef {object} Line
 * @property {string} text
 * @property {Uint8Array} [bytes] As the file had it, with its line ending.
 * @property {Sketch} [sketch] None if the line cannot be read.
 * @property {boolean} [isCertificate] Otherwise it is a level line, with no claims.
 * @property {number} [moves]
 * @property {string} [id]
 * @property {string} [pile] Equal for repeated piles.
 * @property {string} [fault] Why it cannot be read, or is false.
 * @property {Figures | null} [figures] Null if they could not be had.
 * @property {boolean} [isVerified]
 */
/**
 * @typedef {object} Draft
 * @property {Sketch} sketch
 * @property {string} own The user's own fields, as JSON.
 * @property {number} [moves] How far it has been worth searching.
 * @property {string} [claims] A certificate to keep if it is true.
 * @property {number} [work] For a longer search of a Same Game.
 * @property {string} [outcome] Why it is still a draft, once that is known.
 */
/** @typedef {{key: number, line?: Line, draft?: Draft}} Entry The key outlasts edits. */

/** The one field of a user's own that changes a figure. */
export const WIN_RATE = "casual_win_rate";
/** A new level takes these from its neighbour. */
const INHERITED = ["chapter", WIN_RATE];
const EDITED_HERE = ["name", "note", "chapter", "introduces", "locked", "locked_cells"];
let lastKey = 0;

/** @type {(parts: {line?: Line, draft?: Draft}) => Entry} */
export const newEntry = (parts) => ({ key: ++lastKey, ...parts });

/** @type {(entry: Entry) => Sketch | undefined} */
export const sketchOf = ({ draft, line }) => draft?.sketch ?? line?.sketch;

/** @type {(line?: Line) => boolean} As far as is known. */
export const isSound = (line) => Boolean(line?.isCertificate && !line.fault);

/** @type {(entry: Entry) => Figures | undefined} */
export const figuresOf = ({ draft, line }) => (draft ? undefined : (line?.figures ?? undefined));

/** @type {(entry: Entry) => boolean} Whether its figures are still to come. */
export const isUnmeasured = ({ draft, line }) => !draft && isSound(line) && line?.figures === undefined;

/** @type {(entry: Entry) => string} */
const ownOf = ({ draft, line }) => draft?.own ?? (line?.sketch ? divide(line.text, line.sketch.game).own : "{}");

/** @type {(line?: Line) => string | undefined} */
export const claimsOf = (line) => (line?.sketch && isSound(line) ? divide(line.text, line.sketch.game).claims : undefined);

/** @type {WeakMap<Line | Draft, Record<string, unknown>>} */
const parsed = new WeakMap();

/** @type {(entry: Entry, name: string) => unknown} */
export function fieldOf({ draft, line }, name) {
  const source = draft ?? (line?.sketch && line);
  if (source && !parsed.has(source)) parsed.set(source, JSON.parse("own" in source ? source.own : source.text));
  return source && parsed.get(source)?.[name];
}

/**
 * @param {Entry} entry
 * @param {string} name
 */
export function textOf(entry, name) {
  const value = fieldOf(entry, name) ?? "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** @type {(entry: Entry) => string} `certify --repair` reads `locked`, but a game may have a flag of that name. */
const lockField = (entry) => (Array.isArray(fieldOf(entry, "locked") ?? []) ? "locked" : "locked_cells");

/** @type {(entry: Entry) => Cell[]} */
export function locksOf(entry) {
  const locked = fieldOf(entry, lockField(entry));
  return Array.isArray(locked) ? locked.filter((cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger)) : [];
}

/**
 * The entry's level as a draft, to be proven anew.
 * @param {Entry} entry
 * @param {Sketch} sketch
 * @returns {Draft}
 */
export function draftOf(entry, sketch) {
  const { draft, line } = entry;
  const claims = sketch !== sketchOf(entry) ? undefined : draft ? draft.claims : claimsOf(line);
  return { sketch, own: ownOf(entry), moves: draft?.moves ?? line?.moves, claims };
}

/**
 * The line that the entry's fields and these claims make.
 * @param {Entry} entry
 * @param {Sketch} sketch
 * @param {string} claims
 */
export function lineText(entry, sketch, claims) {
  const before = entry.line?.sketch;
  return compose(claims, ownOf(entry), sketch, !before || rulesOf(before) !== rulesOf(sketch));
}

/**
 * With another board. The board of its own line needs no new proof.
 * @param {Entry} entry
 * @param {Sketch} sketch
 * @returns {Entry}
 */
export function revised(entry, sketch) {
  const [{ key, line }, claims] = [entry, claimsOf(entry.line)];
  if (!line?.sketch || !areEqual(line.sketch, sketch)) return { key, line, draft: draftOf(entry, sketch) };
  if (ownOf(entry) === ownOf({ key, line })) return { key, line };
  if (!claims) return { key, line, draft: draftOf(entry, sketch) };
  return { key, line: { ...line, bytes: undefined, text: lineText(entry, sketch, claims) } };
}

/**
 * With a field of the user's own set, which touches no claim.
 * @param {Entry} entry
 * @param {string} name
 * @param {unknown} value
 * @returns {Entry}
 */
export function annotated(entry, name, value) {
  const [{ key, line, draft }, sketch] = [entry, sketchOf(entry)];
  if (!sketch || JSON.stringify(value) === JSON.stringify(fieldOf(entry, name))) return entry;
  if (!draft && line && isSound(line)) return { key, line: { ...line, bytes: undefined, text: withField(line.text, name, value) } };
  return { key, line, draft: { ...(draft ?? draftOf(entry, sketch)), own: withField(ownOf(entry), name, value) } };
}

/** @type {(entry: Entry, cells: Cell[]) => Entry} */
export const withLocks = (entry, cells) =>
  String(cells) === String(locksOf(entry)) ? entry : annotated(entry, lockField(entry), cells.length > 0 ? cells : undefined);

/**
 * With a draft from an earlier day. Its line may have gained fields since, or have had them changed.
 * @param {Entry} entry
 * @param {Draft} draft
 * @returns {Entry}
 */
export function overlaid(entry, draft) {
  const theirs = splitFields(ownOf(entry)).filter(([name]) => !EDITED_HERE.includes(name));
  return { ...entry, draft: { ...draft, own: joinFields([...new Map([...splitFields(draft.own), ...theirs])]) } };
}

/**
 * A new entry with the same level. Like any other, it joins the set once it has been verified.
 * @param {Entry} entry
 * @returns {Entry[]} None for a line that cannot be read.
 */
export function copied(entry) {
  const sketch = sketchOf(entry);
  if (!entry.draft && entry.line?.isVerified) return [newEntry({ line: entry.line })];
  return sketch ? [newEntry({ draft: draftOf(entry, sketch) })] : [];
}

/** @param {Entry} entry Whether nothing would be lost with it. */
export const isUntouched = ({ line, draft }) => !line && draft && isBlank(draft.sketch) && splitFields(draft.own).every(([name]) => INHERITED.includes(name));

/** @type {(entry: Entry, neighbour: Entry) => Entry} */
export const settledBeside = (entry, neighbour) =>
  INHERITED.reduce((heir, name) => annotated(heir, name, fieldOf(heir, name) ?? fieldOf(neighbour, name)), entry);

/**
 * Why the entry's level is not in the set, proven; nothing if it is.
 * @param {Entry} entry
 */
export function doubtOf({ line, draft }) {
  if (draft) return draft.outcome ?? "Proving…";
  if (!line?.sketch) return "Unreadable";
  return line.fault ? "False line" : line.isCertificate ? undefined : "Not certified";
}

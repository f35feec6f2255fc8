// Moves Same Game's network out of the module: its weights, and the searches that run it.
//
// Each function that moves leaves a trap behind, at which `lib/library.js` loads the rest and tries
// again. So the choice of functions decides only what is downloaded when, never a result.
import { fingerprint, packRuns, withBodies } from "../lib/binary.js";
import { functionsOf, renamed } from "./names.mjs";
import { likeAfterLike } from "./order.mjs";

/** Matches the paths in mangled names, where each step has its length or `..` before it. */
const path = (/** @type {string[]} */ ...steps) => steps.map((step) => `(${step})`).join("(\\d+|\\.\\.)");
const SEARCH = new RegExp(
  [
    path("tilefall_solver", "same", "optimize|beam|evaluation|exact|moves|positions|player|rating|hoarding"),
    path("engine", "same", "random", "sample_games|sparing_scores"),
    path("tilefall_levels", "stars"),
    path("generate", "same", "campaign|spread"),
    "SameMaker.*arrange",
    path("tilefall_calls", "search", "optimize"),
  ].join("|"),
);
/** The compiler merges equal small functions, so their names say little about who calls them. */
const LEAST_BYTES = 200;
/** These checks still stop the call, but each place need not pass its line and its numbers. */
const ROUTINE_PANIC = /4core.*(panic_bounds_check|panic_const|slice_index_fail|len_mismatch_fail|6option13unwrap_failed)/;
const TRAP = Uint8Array.of(0, 0x00, 0x0b);

/** @param {{ name: string, body: Uint8Array }} it */
const isOfSearch = ({ name, body }) => body.length >= LEAST_BYTES && SEARCH.test(name);

/**
 * The module without the messages of routine panics, and with names that sort in the order that compresses best.
 * @param {Uint8Array<ArrayBuffer>} module
 */
export function numbered(module) {
  const functions = functionsOf(module);
  const order = likeAfterLike(functions.map((it) => (isOfSearch(it) ? TRAP : it.body)));
  const terse = withBodies(module, (body, index) => (ROUTINE_PANIC.test(functions[index].name) ? TRAP : body));
  return renamed(terse, functions.map(({ name }, number) => `f${String(order.indexOf(number)).padStart(6, "0")}.${name}`));
}

/**
 * The module with traps for its searches, from which Binaryen can drop what only they call.
 * @param {Uint8Array<ArrayBuffer>} module
 */
export function withoutSearches(module) {
  const functions = functionsOf(module);
  const trapped = withBodies(module, (body, index) => (isOfSearch(functions[index]) ? TRAP : body));
  return renamed(trapped, functions.map((it) => it.name));
}

/**
 * @param {Uint8Array<ArrayBuffer>} module With its functions' names.
 * @param {Uint8Array<ArrayBuffer>} rest What Binaryen left of `withoutSearches`.
 * @param {Uint8Array[]} weights
 */
export function split(module, rest, weights) {
  const staying = new Set(functionsOf(rest).map((it) => it.name));
  const moved = functionsOf(module).map((it) => (isOfSearch(it) || !staying.has(it.name) ? it.body : new Uint8Array()));
  const core = withBodies(module, (body, index) => (moved[index].length > 0 ? TRAP : body));
  return { core, network: packRuns([new TextEncoder().encode(fingerprint(core)), ...weights, packRuns(moved)]) };
}

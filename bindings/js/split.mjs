// Moves Same Game's network out of the module: its weights, and the searches that run it.
//
// Each function that moves leaves a trap behind, at which `lib/library.js` loads the rest and tries
// again. So the choice of functions decides only what is downloaded when, never a result.
import { Reader, fingerprint, packRuns, sections, withBodies } from "./lib/binary.js";

/** Matches the paths in mangled names, where each step has its length or `..` before it. */
const path = (/** @type {string[]} */ ...steps) => steps.map((step) => `(${step})`).join("(\\d+|\\.\\.)");
const SEARCH = new RegExp(
  [
    path("tilefall_solver", "same", "optimize|beam|evaluation|exact|moves|positions|player|rating|hoarding"),
    path("engine", "same", "random", "sample_games|sparing_scores"),
    path("tilefall_levels", "stars"),
    path("generate", "same", "campaign|spread"),
  ].join("|"),
);
/** The compiler merges equal small functions, so their names say little about who calls them. */
const LEAST_BYTES = 200;
const TRAP = Uint8Array.of(0, 0x00, 0x0b);

/**
 * The name of each function that has a body.
 * @param {Uint8Array<ArrayBuffer>} module
 */
function namesOfBodies(module) {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).length;
  const customs = sections(module).flatMap(({ id, content }) => (id === 0 ? [new Reader(content)] : []));
  const [section, names] = [customs.find((reader) => reader.text() === "name"), /** @type {string[]} */ ([])];
  while (section && !section.isDone) {
    const [isOfFunctions, part] = [section.number() === 1, new Reader(section.run())];
    for (let left = isOfFunctions ? part.number() : 0; left > 0; left--) names[part.number()] = part.text();
  }
  return names.slice(imported);
}

/**
 * @param {Uint8Array<ArrayBuffer>} module With its functions' names.
 * @param {Uint8Array[]} weights
 */
export function split(module, weights) {
  const [names, moved] = [namesOfBodies(module), /** @type {Uint8Array[]} */ ([])];
  const core = withBodies(module, (body, index) => {
    const moves = body.length >= LEAST_BYTES && SEARCH.test(names[index]);
    moved.push(moves ? body : new Uint8Array());
    return moves ? TRAP : body;
  });
  return { core, network: packRuns([new TextEncoder().encode(fingerprint(core)), ...weights, packRuns(moved)]) };
}

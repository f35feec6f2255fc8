// The section in which a module names its functions.
import { Reader, joined, leb, sections, withBodies } from "../lib/binary.js";

const FUNCTION_NAMES = 1;

/** @param {Uint8Array<ArrayBuffer>} module */
const importsOf = (module) => WebAssembly.Module.imports(new WebAssembly.Module(module)).length;

/**
 * Each function that has a body.
 * @param {Uint8Array<ArrayBuffer>} module
 */
export function functionsOf(module) {
  const customs = sections(module).flatMap(({ id, content }) => (id === 0 ? [new Reader(content)] : []));
  const [section, names] = [customs.find((reader) => reader.text() === "name"), /** @type {string[]} */ ([])];
  while (section && !section.isDone) {
    const [isOfFunctions, part] = [section.number() === FUNCTION_NAMES, new Reader(section.run())];
    for (let left = isOfFunctions ? part.number() : 0; left > 0; left--) names[part.number()] = part.text();
  }
  const [first, functions] = [importsOf(module), /** @type {{ name: string, body: Uint8Array }[]} */ ([])];
  withBodies(module, (body, index) => (functions.push({ name: names[first + index], body }), body));
  return functions;
}

/**
 * @param {Uint8Array<ArrayBuffer>} module
 * @param {string[]} names One for each body.
 */
export function renamed(module, names) {
  const run = (/** @type {ArrayLike<number>} */ bytes) => joined([leb(bytes.length), bytes]);
  const [first, text] = [importsOf(module), (/** @type {string} */ it) => run(new TextEncoder().encode(it))];
  const entries = joined([leb(names.length), ...names.flatMap((name, index) => [leb(first + index), text(name)])]);
  return joined([withBodies(module, (body) => body), [0], run(joined([text("name"), [FUNCTION_NAMES], run(entries)]))]);
}

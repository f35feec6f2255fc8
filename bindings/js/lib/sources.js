// The package's two binary files. Bundlers find and copy them by these very expressions.
import { loading } from "./data.js";
import { isNode, load } from "./platform.js";

/** @param {string | URL | ArrayBuffer | Uint8Array} source */
async function compile(source) {
  const bytes = typeof source === "string" || source instanceof URL ? await load(source) : new Uint8Array(source);
  return { bytes, module: await WebAssembly.compile(bytes) };
}

/** @type {ReturnType<typeof compile> | undefined} */
let usual;

/**
 * The module, which is fetched and compiled once, and the network's address.
 * @param {import("./types.js").Sources} sources
 */
export async function prepare({ wasm, network = new URL("./network.bin", import.meta.url) }) {
  const compileUsual = () =>
    compile(new URL("./tilefall.wasm", import.meta.url)).catch((error) => {
      usual = undefined;
      throw error;
    });
  const core = await loading("tilefall.wasm", () => (wasm ? compile(wasm) : (usual ??= compileUsual())));
  // A worker would count a relative address from its own.
  return { core, network: String(isNode ? network : new URL(network, globalThis.location?.href)) };
}

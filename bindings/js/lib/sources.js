// The package's two binary files. Bundlers find and copy them by these very expressions.
import { compile, isNode } from "./platform.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let usual;

/**
 * The compiled module, which is fetched once, and the network's address.
 * @param {import("./types.js").Sources} sources
 */
export async function prepare({ wasm, network = new URL("./network.bin", import.meta.url) }) {
  const compileUsual = () =>
    compile(new URL("./tilefall.wasm", import.meta.url)).catch((error) => {
      usual = undefined;
      throw error;
    });
  const module = await (wasm ? compile(wasm) : (usual ??= compileUsual()));
  // A worker would count a relative address from its own.
  return { module, network: String(isNode ? network : new URL(network, globalThis.location?.href)) };
}

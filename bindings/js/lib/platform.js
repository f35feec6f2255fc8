// Where the package's files are, and how Node and browsers get them.

/** @type {any} */
const scope = globalThis;

export const isNode = typeof scope.process?.versions?.node === "string" && scope.process.type !== "renderer";

/**
 * One of Node's own modules, which bundlers must not look for.
 * @param {string} name
 * @returns {Promise<any>}
 */
export const builtIn = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/** @param {string | URL} address */
const isFile = (address) => isNode && !/^(https?|data):/.test(String(address));

/** @param {string | URL} address */
const asPath = (address) => (String(address).startsWith("file:") ? new URL(address) : address);

/** @param {string | URL} address */
async function request(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response;
}

/**
 * @param {string | URL} address
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function load(address) {
  if (isFile(address)) return (await builtIn("fs/promises")).readFile(asPath(address));
  return new Uint8Array(await (await request(address)).arrayBuffer());
}

/**
 * A function that loads a file while its caller waits, since a search cannot await.
 * @param {string} address
 * @returns {Promise<() => Uint8Array>}
 */
export async function blockingLoader(address) {
  if (isFile(address)) {
    const { readFileSync } = await builtIn("fs");
    return () => readFileSync(asPath(address));
  }
  return () => {
    if (!scope.XMLHttpRequest) throw new Error("this search needs `await loadNetwork()` first");
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    // A page may not wait for bytes, only for text. In this encoding each character is a byte.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    if (request.status !== 200) throw new Error(`${address}: status ${request.status}`);
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  };
}

/**
 * @param {import("./types.js").Sources["wasm"]} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(/** @type {BufferSource} */ (source));
  if (isFile(source)) return WebAssembly.compile(await load(source));
  const response = await request(source);
  const canStream = response.headers.get("Content-Type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

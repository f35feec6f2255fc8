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

/**
 * @param {string | URL} address
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function load(address) {
  if (isFile(address)) return (await builtIn("fs/promises")).readFile(asPath(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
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

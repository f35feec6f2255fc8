// The engine and the store of `tilefall studio`. Addresses are relative, and so carry the token.
import { start } from "./main.mjs";
import { Failure } from "./ports.mjs";

/** @import { Engine, Store } from "./ports.mjs" */

const CONFLICT = 409;
const PATIENCE_MILLISECONDS = 20_000;
const tab = crypto.randomUUID();
const unreachable = () => new Failure("unreachable", "the studio's server has stopped, or does not answer");

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function ask(path, request) {
  const response = await fetch(path, request).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  // A later run on the same port has another token.
  if (response.status === 403) throw unreachable();
  throw new Failure(response.status === CONFLICT ? "conflict" : "refused", (await response.text()).trim());
}

/** @param {Response} response */
async function* linesOf(response) {
  const [reader, decoder] = [/** @type {ReadableStream} */ (response.body).getReader(), new TextDecoder()];
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const lines = decoder.decode(value, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines;
  }
}

/** @type {Engine} Closing the connection is what cancels a call. */
const engine = {
  async call(name, values, { signal, each } = {}) {
    const results = [];
    for await (const lines of linesOf(await ask(`call/${name}`, { method: "POST", body: JSON.stringify(values), signal }))) {
      for (const line of lines) {
        signal?.throwIfAborted();
        const { result, end, message } = JSON.parse(line);
        if (end === "done") return results;
        if (end) throw new Failure(end, message);
        results.push(result);
        each?.(result);
      }
    }
    throw unreachable();
  },
};

const patiently = () => AbortSignal.timeout(PATIENCE_MILLISECONDS);

/** @type {Store} The two files travel as one body, the drafts first. */
const store = {
  savedWords: "Saved",
  async load() {
    const response = await ask("pack", { signal: patiently() });
    const [body, split] = [new Uint8Array(await response.arrayBuffer()), Number(response.headers.get("Drafts-Length"))];
    const name = await (await ask("name", { signal: patiently() })).text();
    return { name, version: Number(response.headers.get("Pack-Version")), drafts: body.subarray(0, split), set: body.subarray(split) };
  },
  async save({ set, drafts }, version) {
    const headers = { "Pack-Version": String(version), "Drafts-Length": String(drafts.length) };
    const body = new Blob(/** @type {BlobPart[]} */ ([drafts, set]));
    return (await ask("pack", { method: "PUT", headers, body, signal: patiently() })).json();
  },
  look: async () => (await ask("look", { method: "POST", body: tab, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS / 4) })).json(),
};

addEventListener("pagehide", () => navigator.sendBeacon("leave", tab));
await start(engine, store);

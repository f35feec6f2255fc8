// What runs in the worker of `worker.js`. Its first message is the module, and each other one a call.
import { Library } from "./library.js";
import { blockingLoader, builtIn, isNode } from "./platform.js";

/** @param {any} port */
function serve(port) {
  /** @type {Promise<Library>} */
  let started;
  port.addEventListener("message", async (/** @type {MessageEvent} */ { data }) => {
    if (data.core) {
      started = blockingLoader(data.network).then((network) => new Library(data.core, network));
      return;
    }
    try {
      (await started).call(data.name, data.json, (result) => port.postMessage({ result }));
      port.postMessage({});
    } catch (/** @type {any} */ error) {
      port.postMessage({ failure: { kind: error.kind ?? "internal", message: error.message } });
    }
  });
}

// Bundlers may make a classic script of this, which cannot await at its top.
if (isNode) builtIn("worker_threads").then(({ parentPort }) => serve(parentPort));
else serve(globalThis);

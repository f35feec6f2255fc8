// The calls in a worker, where they block nothing and can be cancelled. `worker.d.ts` documents them.
import { TilefallError, decode, encode, named } from "./data.js";
import { builtIn, isNode } from "./platform.js";
import { prepare } from "./sources.js";

export { TilefallError };

/** @typedef {{ result?: string, failure?: { kind: import("./types.js").FailureKind, message: string } }} Message */
/** @typedef {{ postMessage(message: unknown): void, terminate(): unknown, ref?(): void, unref?(): void }} Thread */

/**
 * @param {import("./types.js").Sources} sources
 * @param {(message: Message) => void} hear
 * @param {(error: unknown) => void} crash
 * @returns {Promise<Thread>}
 */
async function startThread(sources, hear, crash) {
  const files = await prepare(sources);
  let thread;
  if (isNode) {
    const { Worker: NodeWorker } = await builtIn("worker_threads");
    const address = import.meta.url.replace(/[^/]*$/, "thread.js");
    thread = new NodeWorker(new URL(address), { execArgv: [] }).on("message", hear).on("error", crash);
    thread.unref();
  } else {
    thread = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
    thread.onmessage = ({ data }) => hear(data);
    thread.onerror = (event) => crash(new TilefallError("internal", event.message ?? "the worker could not start"));
  }
  thread.postMessage(files);
  return thread;
}

/** A call, from when it is asked for until its last result. */
class Job {
  /** @type {string[]} */
  results = [];
  /** @type {{ error?: unknown } | undefined} */
  ending;
  wake = () => {};

  /** @param {{ name: string, json: string }} request */
  constructor(request) {
    this.request = request;
  }
}

const cancelled = () => new TilefallError("interrupted", "interrupted");

const reasonOf = (/** @type {AbortSignal | undefined} */ signal) =>
  signal?.reason?.name === "TimeoutError" ? new TilefallError("timeout", "the time limit ran out") : cancelled();

export class Engine {
  #sources;
  /** @type {Promise<Thread> | undefined} */
  #thread;
  /** @type {Job[]} The first is running. */
  #jobs = [];

  /** @param {import("./types.js").Sources} sources */
  constructor(sources = {}) {
    this.#sources = sources;
    this.#warm();
  }

  #warm() {
    if (this.#thread) return this.#thread;
    /** @param {Message} message */
    const hear = ({ result, failure }) => {
      const job = this.#thread === thread && this.#jobs[0];
      if (!job) return;
      if (result === undefined) return this.#end(job, failure && new TilefallError(failure.kind, failure.message));
      job.results.push(result);
      job.wake();
    };
    /** @param {unknown} error */
    const crash = (error) => {
      if (this.#thread !== thread) return;
      this.#dropThread();
      if (this.#jobs[0]) this.#end(this.#jobs[0], error);
    };
    const thread = (this.#thread = startThread(this.#sources, hear, crash));
    thread.catch(crash);
    return thread;
  }

  #dropThread() {
    this.#thread?.then((thread) => thread.terminate(), () => {});
    this.#thread = undefined;
  }

  /** Starts the first job. With none, an idle worker must not keep Node alive. */
  #advance() {
    const [job] = this.#jobs;
    const started = job ? this.#warm() : this.#thread;
    /** @param {Thread} thread */
    const begin = (thread) => {
      if (this.#thread !== started || this.#jobs[0] !== job) return;
      thread[job ? "ref" : "unref"]?.();
      if (job) thread.postMessage(job.request);
    };
    started?.then(begin, () => {});
  }

  /**
   * @param {Job} job
   * @param {unknown} error
   */
  #end(job, error) {
    const place = this.#jobs.indexOf(job);
    job.ending = { error };
    job.wake();
    if (place >= 0) this.#jobs.splice(place, 1);
    if (place === 0) this.#advance();
  }

  /**
   * A search hears no messages, so its worker is replaced. The module is not compiled again.
   * @param {Job} job
   * @param {unknown} reason
   */
  #abort(job, reason) {
    if (this.#jobs[0] === job) {
      this.#dropThread();
      this.#warm();
    }
    job.results = [];
    this.#end(job, reason);
  }

  cancel() {
    for (const job of [...this.#jobs].reverse()) this.#abort(job, cancelled());
  }

  close() {
    this.cancel();
    this.#dropThread();
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown> | string} values
   * @param {{ signal?: AbortSignal, raw?: boolean }} options
   */
  async *call(name, values, { signal, raw } = {}) {
    if (signal?.aborted) throw reasonOf(signal);
    const job = new Job({ name, json: typeof values === "string" ? values : encode(values) });
    const abort = () => this.#abort(job, reasonOf(signal));
    signal?.addEventListener("abort", abort);
    if (this.#jobs.push(job) === 1) this.#advance();
    try {
      while (job.results.length > 0 || !job.ending) {
        const result = job.results.shift();
        if (result === undefined) await new Promise((resolve) => (job.wake = () => resolve(undefined)));
        else yield raw ? result : decode(result);
      }
      if (job.ending.error) throw job.ending.error;
    } finally {
      signal?.removeEventListener("abort", abort);
      if (!job.ending) this.#abort(job, cancelled());
    }
  }

  /**
   * @param {import("./data.js").Name} name
   * @param {unknown[]} values
   */
  #stream(name, values) {
    const { signal, ...rest } = named(name, values);
    return this.call(name, rest, { signal: /** @type {AbortSignal | undefined} */ (signal) });
  }

  /**
   * @param {import("./data.js").Name} name
   * @param {unknown[]} values
   */
  async #all(name, values) {
    const results = [];
    for await (const result of this.#stream(name, values)) results.push(result);
    return results;
  }

  /** @type {(name: import("./data.js").Name) => (...values: unknown[]) => Promise<unknown>} */
  #one = (name) => async (...values) => (await this.#all(name, values))[0];

  generate = (/** @type {unknown[]} */ ...values) => this.#stream("generate", values);
  suggest = (/** @type {unknown[]} */ ...values) => this.#stream("suggest", values);
  figures = (/** @type {unknown[]} */ ...values) => this.#all("figures", values);
  read = (/** @type {string} */ text) => this.#all("read", [text]);
  write = async (/** @type {Iterable<unknown>} */ puzzles) => {
    let text = "";
    for await (const line of this.call("write", { puzzles }, { raw: true })) text += `${line}\n`;
    return text;
  };
  certify = this.#one("certify");
  verify = this.#one("verify");
  moves = this.#one("moves");
  play = this.#one("play");
  hint = this.#one("hint");
  optimize = this.#one("optimize");
  svg = this.#one("svg");
}

// All that the page needs from outside: an engine and a store. `native.mjs` supplies both from
// `tilefall studio`, and `static.mjs` from the JavaScript package and the browser.

/** @typedef {{signal?: AbortSignal, each?: (result: any) => void}} Listener */
/**
 * @typedef {object} Engine
 * @property {(name: string, values: object, listener?: Listener) => Promise<any[]>} call
 *   Hands over each result as it comes, and none once the signal has been aborted.
 */

/** @typedef {{set: Uint8Array, drafts: Uint8Array}} Files No bytes stand for no file. */
/** @typedef {{version: number, hasOtherTabs: boolean}} Standing */
/**
 * @typedef {object} Store
 * @property {() => Promise<Files & {name: string, version: number}>} load
 * @property {(files: Files, version: number) => Promise<number>} save
 *   Returns the new version. Unless `version` is the one that is stored, it fails with a conflict.
 * @property {() => Promise<Standing>} look
 * @property {string} savedWords What to say when all is stored.
 */

export class Failure extends Error {
  /**
   * @param {"refused" | "budget" | "conflict" | "unreachable"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {unknown} error */
export const kindOf = (error) => (error instanceof Failure ? error.kind : undefined);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

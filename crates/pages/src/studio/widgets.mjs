// Messages, files and form fields.
import { add, part } from "../shared/dom.mjs";
import { encodingOf } from "./data/setfile.mjs";

/** @typedef {[label: string, run: () => unknown]} Action */

const TOAST_MILLISECONDS = 4500;
/** As for a set. */
const MOST_FILE_BYTES = 32 << 20;

/** @param {string} selector */
export const find = (selector) => part(document, selector);

/** @type {(selector: string, parent?: ParentNode) => HTMLInputElement} */
export const findInput = (selector, parent = document) => part(parent, selector, HTMLInputElement);

/** @type {(selector: string, parent?: ParentNode) => HTMLSelectElement} */
export const findSelect = (selector, parent = document) => part(parent, selector, HTMLSelectElement);

/** @param {string} selector */
export const findDialog = (selector) => part(document, selector, HTMLDialogElement);

/** @type {(element: Element, text: string) => void} Even the same text again would be laid out and painted. */
export const write = (element, text) => void (element.textContent !== text && (element.textContent = text));

/** @type {(select: HTMLElement, words: string[]) => void} */
export const addOptions = (select, words) => words.forEach((word) => add(select, "option", word));

/** @param {string} message The engine's, perhaps, which speaks of the command line's flags. */
export function sentence(message) {
  const text = message.replace(/ \(os error \d+\)/, "").replace("give --size or --variant", "choose another variant").replace(/(?<=^|[ '])--(?=[a-z])/g, "");
  // A file's name keeps its spelling.
  return `${/^\S*[./]\S/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1)}${/[.?…]$/.test(text) ? "" : "."}`;
}

/** @type {(parent: Element, actions: Action[]) => void} */
export const addButtons = (parent, actions) => actions.forEach(([label, run]) => (add(parent, "button", label).onclick = run));

/**
 * Shows, changes or takes away the banner of this name.
 * @param {string} name
 * @param {string | false | undefined} text
 * @param {Action[]} actions
 */
export function notice(name, text, actions = [], tone = "") {
  const old = document.querySelector(`#notices [data-name="${name}"]`);
  if (old && old.firstChild?.textContent === text) return;
  old?.remove();
  if (!text) return;
  const banner = add(find("#notices"), "p", "", `row ${tone}`);
  banner.dataset.name = name;
  add(banner, "span", text);
  addButtons(banner, actions);
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  write(find("#toast"), text);
  if (text) toastTimer = window.setTimeout(() => (find("#toast").textContent = ""), TOAST_MILLISECONDS + 30 * text.length);
}

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} name The set's.
 * @param {import("./ports.mjs").Files} files
 */
export function downloadPack(name, { set, drafts }) {
  if (set.length > 0) download(name, set);
  if (drafts.length > 0) download(`${name}.drafts`, drafts);
}

/** Lets the user choose files; none if they think better of it. */
export async function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  await new Promise((resume) => ((input.onchange = input.oncancel = resume), input.click()));
  /** @param {File} file */
  const read = async (file) => {
    if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name}: the studio's limit is ${MOST_FILE_BYTES >> 20} MiB`);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  };
  return Promise.all([...(input.files ?? [])].map(read));
}

/** @param {Uint8Array} bytes */
export const decode = (bytes) => new TextDecoder(encodingOf(bytes)).decode(bytes);

/**
 * What runs `draw` before the next frame, once however often it is called.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let isDue = false;
  return () => {
    if (!isDue) requestAnimationFrame(() => ((isDue = false), draw()));
    isDue = true;
  };
}

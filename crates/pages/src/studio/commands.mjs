// Everything that a key or a button does, in one table, from which the tooltips and the list of keys come.
import { add, offer, part } from "../shared/dom.mjs";
import { causeOf } from "./ports.mjs";
import { findDialog, sentence, toast } from "./widgets.mjs";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} [keys] The first is shown.
 * @property {() => unknown} [run] Without it the key is only listed, since another handler has it.
 * @property {() => unknown} [when] Whether it can be used.
 * @property {() => boolean} [isOn]
 * @property {boolean} [isUnlisted]
 */

const IS_MAC = /Mac|iPad/.test(navigator.userAgent);
/** @type {Map<string, Command & {group: string}>} */
const commands = new Map();

/** @param {string} key */
const shown = (key) => (IS_MAC ? key.replace("Ctrl+", "⌘") : key);

/**
 * A button with `data-do="NAME"` runs the command of that name.
 * @param {"Draw" | "Pile" | "Prove" | "Pack" | "Everywhere"} group
 * @param {Record<string, Command>} table
 */
export function define(group, table) {
  for (const [name, command] of Object.entries(table)) {
    commands.set(name, { ...command, group });
    for (const button of buttonsOf(name)) {
      button.title = command.keys ? `${command.label} (${shown(command.keys[0])})` : command.label;
      if (!button.textContent || button.querySelector(".wide")) button.ariaLabel = command.label;
      button.onclick = () => perform(name);
    }
  }
}

/** @param {string} name */
const buttonsOf = (name) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-do="${name}"]`));

/** @param {() => unknown} job If it fails, the user is told why. */
export async function attempt(job) {
  try {
    await job();
  } catch (error) {
    toast(sentence(causeOf(error)));
  }
}

/** @param {string} name */
export async function perform(name) {
  const { run, when } = commands.get(name) ?? {};
  const done = run && (!when || when()) ? attempt(run) : undefined;
  refreshButtons();
  return done;
}

export function refreshButtons() {
  for (const button of document.querySelectorAll("[data-do]")) {
    const { when, isOn } = commands.get(button.getAttribute("data-do") ?? "") ?? {};
    if (when && button.ariaDisabled !== String(!when())) offer(button, Boolean(when()));
    if (isOn && button.ariaPressed !== String(isOn())) button.ariaPressed = String(isOn());
  }
}

/** @param {KeyboardEvent} event As `Ctrl+Shift+Z`, `Shift+ArrowUp` or `?`. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  // Some keyboards need AltGr, which counts as both, for `[` and `]`.
  const isSign = key.length === 1 && !/[a-z ]/i.test(key);
  const isPlain = isSign && altKey;
  const prefix = `${(ctrlKey || metaKey) && !isPlain ? "Ctrl+" : ""}${altKey && !isPlain ? "Alt+" : ""}${shiftKey && !isSign ? "Shift+" : ""}`;
  return prefix + (key.length === 1 ? key.toUpperCase() : key);
}

/** @param {Event} event Whether it belongs to a dialog or to a field that takes text. */
export function isForAField({ target }) {
  return Boolean(document.querySelector("dialog[open]") || (target instanceof Element && target.matches("textarea, [type=text]")));
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !event.key || isForAField(event)) return;
    const key = keyName(event);
    const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.matches(selector);
    const isControlsOwn = isIn("[type=number]") ? !/^[a-z?[\]{}]$/i.test(event.key) : isIn("select") && event.key.length > 1;
    if (isControlsOwn) return;
    const isInSight = (/** @type {string} */ group) => document.body.dataset.view === "level" || ["Pack", "Everywhere"].includes(group);
    const [name] = [...commands].find(([, { keys, run, group }]) => run && keys?.includes(key) && isInSight(group)) ?? [];
    if (!name) return;
    if (key !== "Escape") event.preventDefault();
    perform(name);
  });
}

export function showKeys() {
  const dialog = findDialog("#keys");
  const page = part(dialog, ":scope > div");
  page.replaceChildren();
  for (const name of ["Draw", "Pile", "Prove", "Pack", "Everywhere"]) {
    const section = add(page, "section");
    add(section, "h3", name);
    for (const { label, keys, group, isUnlisted } of commands.values()) {
      if (keys && group === name && !isUnlisted) add(add(section, "p", label, "row"), "kbd", shown(keys[0]));
    }
  }
  dialog.showModal();
}

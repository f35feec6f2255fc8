// The pack for other people: playing a level, the exports, and what the playtesters did.
import { add, part, plural } from "../../shared/dom.mjs";
import { define } from "../commands.mjs";
import { isSound, isUntouched, lineText, textOf } from "../data/entry.mjs";
import { withField } from "../data/fields.mjs";
import { causeOf } from "../ports.mjs";
import { chooseFiles, decode, download, find, findDialog, findInput, sentence, toast } from "../widgets.mjs";
import { zip } from "./zip.mjs";

/** @import { Figures } from "../data/entry.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Prover } from "../data/prover.mjs" */
/** @import { Engine } from "../ports.mjs" */

/** @type {Record<string, string>} */
const ENDINGS = { html: ".html", booklet: "-booklet.html", svg: "-pictures.zip", csv: ".csv" };

export class Exports {
  /** @type {Record<string, Figures>} The columns of the playtest, by id. */
  played = {};
  /** @type {[name: string, text: string][]} */
  #results = [];
  #dialog = findDialog("#export");
  #status = part(this.#dialog, "[role=status]");
  #title = findInput("[name=title]", this.#dialog);
  #job = new AbortController();

  /**
   * @param {Pack} pack
   * @param {Prover} prover
   * @param {Engine} engine
   */
  constructor(pack, prover, engine) {
    this.pack = pack;
    this.prover = prover;
    this.engine = engine;
    const hasLevels = () => pack.entries.some(({ line }) => isSound(line));
    define("Everywhere", {
      play: { label: "Play this level", keys: ["P"], when: () => prover.proof.claims, run: () => this.#play() },
      export: { label: "Export", keys: ["Ctrl+E"], when: hasLevels, run: () => this.#open() },
    });
    define("Pack", { results: { label: "Load the players' downloads onto the curve", when: hasLevels, run: () => this.#loadResults() } });
    for (const button of this.#dialog.querySelectorAll("button[value]")) {
      button.addEventListener("click", () => this.#export(button.getAttribute("value") ?? ""));
    }
    this.#dialog.onclose = () => this.#job.abort();
  }

  get #lines() {
    return this.pack.entries.flatMap(({ line }) => (line && isSound(line) ? [line.text] : []));
  }

  get #stem() {
    return this.pack.name.replace(/(.)\.[^.]*$/, "$1");
  }

  async #play() {
    const [{ entry, sketch }, { claims }] = [this.pack, this.prover.proof];
    if (!sketch || !claims) return;
    // Alone in its game, it would be level 1.
    const line = withField(lineText(entry, sketch, claims), "name", textOf(entry, "name") || `Level ${this.pack.index + 1}`);
    const [game] = await this.engine.call("studio.export", { lines: [line], format: "html", title: this.#stem, timeLimit: 60 });
    const dialog = findDialog("#game");
    if (dialog.open) return;
    const frame = Object.assign(document.createElement("iframe"), { title: "The game", src: "studio/frame.html#1" });
    frame.sandbox.add("allow-scripts", "allow-forms");
    frame.addEventListener("load", () => (frame.contentWindow?.postMessage(game, "*"), frame.focus()), { once: true });
    window.onmessage = ({ source }) => source === frame.contentWindow && dialog.close();
    dialog.onclose = () => frame.remove();
    dialog.append(frame);
    dialog.showModal();
  }

  #open() {
    const { entries } = this.pack;
    const [left, older] = [entries.filter((entry) => !isSound(entry.line) && !isUntouched(entry)), entries.filter(({ line, draft }) => draft && isSound(line))];
    const notes = [
      `${plural(this.#lines.length, "proven level")}.`,
      left.length > 0 && `${left.length} unproven ${left.length === 1 ? "is" : "are"} left out.`,
      older.length > 0 && `${older.length} that you are changing ${older.length === 1 ? "goes" : "go"} as last proven.`,
    ];
    this.#status.textContent = notes.filter(Boolean).join(" ");
    this.#title.placeholder = this.#stem;
    this.#dialog.showModal();
  }

  /** @param {string} format */
  async #export(format) {
    this.#job.abort();
    const [{ signal }, name] = [(this.#job = new AbortController()), this.#stem + ENDINGS[format]];
    const noHints = !findInput("[name=hints]", this.#dialog).checked;
    this.#status.textContent = `Making ${name}…`;
    try {
      const values = { lines: this.#lines, format, title: this.#title.value || this.#stem, noHints, results: this.#results };
      const files = await this.engine.call("studio.export", values, { signal });
      const digits = Math.max(2, String(files.length).length);
      download(name, format === "svg" ? zip(files.map((text, at) => [`${String(at + 1).padStart(digits, "0")}.svg`, text])) : files[0]);
      this.#status.textContent = `${name} is in your downloads.`;
    } catch (error) {
      if (!signal.aborted) this.#status.textContent = sentence(causeOf(error));
    }
  }

  async #loadResults() {
    const files = (await chooseFiles()).sort((one, other) => (one.name < other.name ? -1 : 1));
    if (files.length === 0) return;
    const results = [...this.#results, ...files.map(({ name, bytes }) => /** @type {[string, string]} */ ([name, decode(bytes)]))];
    const [{ levels, findings }] = await this.engine.call("studio.playtest", { lines: this.#lines, results });
    [this.#results, this.played] = [results, levels];
    find("#findings").hidden = false;
    find("#findings pre").replaceChildren();
    add(find("#findings pre"), "code", findings);
    toast(`There are results for ${plural(Object.keys(levels).length, "level")} of this pack.`);
    this.pack.tell("facts");
  }
}

// The proof in words and figures.
import { tileName } from "../../shared/board.mjs";
import { add, part, plural } from "../../shared/dom.mjs";
import { define, perform } from "../commands.mjs";
import { draftOf, isSound, revised } from "../data/entry.mjs";
import { drawThumbnail } from "../thumbnail.mjs";
import { addButtons, find, findInput, sentence, write } from "../widgets.mjs";

/** @import { Entry, Figures } from "../data/entry.mjs" */
/** @import { Pack } from "../data/pack.mjs" */
/** @import { Proof, Prover } from "../data/prover.mjs" */
/** @import { Action } from "../widgets.mjs" */
/** @typedef {{tone: string, headline: string, reason: string, remedies?: Action[]}} Words */
/** @typedef {[column: string, title: string, value: (figures: Figures, proof: Proof) => string | number]} Tile */

const MOST_MOVES = 30;
const HARDER_WORK = 3_000_000;

/** @param {number} share */
const percent = (share) => (share === 0 ? "Never" : share === 1 ? "Always" : share < 0.01 ? "< 1%" : `${Math.min(99, Math.round(100 * share))}%`);

/** @type {Record<string, Tile[]>} */
const TILES = {
  mayan: [
    ["rating", "Rating", (it) => it.rating.toFixed(2)],
    ["solutions", "Solutions", (it) => it.solutions],
    ["ideas", "Ideas", (it) => it.ideas],
    ["winning_first_moves", "Winning", (it) => `${it.winning_first_moves} of ${it.first_moves}`],
    ["decoys", "Decoys", (it) => it.decoys],
    ["greedy_win_probability", "Greedy wins", (it) => percent(it.greedy_win_probability)],
  ],
  same: [
    ["rating", "Rating", (it) => it.rating.toFixed(2)],
    ["greedy_score", "Greedy score", (it) => it.greedy_score],
    ["par", "Par", (it) => it.par],
    ["cleared", "Clearing game", (_, { clearable }) => (clearable ? "Found" : clearable === false ? "None" : "Not found")],
    ["greedy_remaining", "Greedy leaves", (it) => it.greedy_remaining],
    ["moves", "Par's moves", (_, { ideas }) => ideas?.[0].length ?? 0],
  ],
};

export class Verdict {
  /**
   * @param {Pack} pack
   * @param {Prover} prover
   * @param {Record<string, string>} meanings Of the report's columns.
   */
  constructor(pack, prover, meanings) {
    this.pack = pack;
    this.prover = prover;
    this.meanings = meanings;
    const depth = findInput("#depth");
    depth.onchange = () => depth.reportValidity() && (prover.searchUpTo(depth.valueAsNumber), (depth.valueAsNumber = prover.depth));
    define("Prove", {
      revert: { label: "Go back to the last proven board", run: () => pack.entry.line?.sketch && pack.put(revised(pack.entry, pack.entry.line.sketch)) },
      withdraw: { label: "Take the level out of the set until it is proven again", run: () => pack.put({ ...pack.entry, line: undefined }) },
      marks: { label: "Mark first moves", keys: ["W"], run: () => findInput("#marks").click() },
    });
  }

  /** @param {number} [work] */
  #proveAnew(work) {
    const { entry, sketch } = this.pack;
    if (sketch) this.pack.put({ ...entry, draft: { ...draftOf(entry, sketch), work } });
  }

  /** @type {(entry: Entry, proof: Proof) => Words} */
  #words({ line, draft }, proof) {
    const { prover } = this;
    const { state, tooFew = 0, scarce, cause = "" } = proof;
    const [proven, isSame] = [tooFew > 0 ? `It takes more than ${plural(tooFew, "move")}.` : "", this.pack.sketch?.game === "same"];
    /** @type {Action[]} */
    const longer = [["Search longer", () => prover.searchLonger()]];
    if (state === "unreadable") return { tone: "bad", headline: "Unreadable line", reason: `${sentence(line?.fault ?? "")} It stays in the file as it is.` };
    if (state === "searching") return { tone: "busy", headline: "Proving…", reason: proven };
    if (state === "unknown") return { tone: "doubt", headline: "Unknown", reason: `${sentence(cause)} ${proven}`, remedies: longer };
    if (state === "empty") {
      const reason = isSame ? "Paint groups of two or more alike, or paste a grid." : "Paint some blocks, or paste a grid. Three alike in a line vanish, and all must go.";
      return { tone: "calm", headline: "An empty board", reason };
    }
    if (state === "still") return { tone: "calm", headline: "No move yet", reason: "A move takes a group of two or more alike." };
    if (state === "unfinished") return this.#faults(proof);
    const fault = !draft && line?.fault ? ` The line in the file is false: ${line.fault}.` : "";
    if (state === "none") {
      const headline = `None within ${plural(tooFew, "move")}`;
      if (scarce) return { tone: "bad", headline, reason: `Nor in any number: the ${tileName(scarce.color)} has only ${plural(scarce.blocks, "block")}, and a run takes three.${fault}` };
      /** @type {Action[]} */
      const deeper = tooFew < MOST_MOVES ? [[`Search to ${tooFew + 1} moves`, () => prover.searchUpTo(tooFew + 1)]] : [];
      return { tone: "bad", headline, reason: `That is proven. A longer solution may exist.${fault}`, remedies: deeper };
    }
    const { figures = {}, verdict, optimal } = proof;
    const headline = isSame ? `Par ${figures.par}` : `Solved in ${plural(figures.moves, "move")}`;
    /** @type {Action[]} */
    const certify = [["Certify it", () => this.#proveAnew()]];
    if (fault) return { tone: "doubt", headline, reason: fault.trim(), remedies: certify };
    if (!draft && !isSound(line)) return { tone: "doubt", headline, reason: "Its line in the file is no certificate yet.", remedies: certify };
    if (verdict && verdict !== "verified") {
      return { tone: "doubt", headline, reason: `The checker has not confirmed it${draft ? ", so it stays a draft" : ""}: ${cause}.`, remedies: longer };
    }
    const claim = isSame ? (optimal ? "No game scores more" : "The best game found") : "No shorter solution";
    /** @type {Action[]} */
    const harder = isSame && !optimal ? [["Search harder", () => this.#proveAnew(HARDER_WORK)]] : [];
    return { tone: "good", headline, reason: `${claim} · ${figures.tier} · ${verdict ?? "verifying…"}`, remedies: harder };
  }

  /** @type {(proof: Proof) => Words} */
  #faults({ floating = [], runs = [], gaps = [] }) {
    const faults = [
      floating.length > 0 && `${plural(floating.length, "block")} ${floating.length === 1 ? "floats" : "float"}`,
      runs.length > 0 && `${runs.length} blocks already form a run`,
      gaps.length > 0 && `${plural(gaps.length, "empty column")} would close`,
    ];
    /** @type {Action[]} */
    const remedies = floating.length + gaps.length > 0 ? [["Let everything fall", () => perform("fall")]] : [];
    return { tone: "doubt", headline: "Not at rest yet", reason: sentence(faults.filter(Boolean).join(", and ")), remedies };
  }

  show() {
    const [{ entry, sketch }, { proof, depth }] = [this.pack, this.prover];
    const { tone, headline, reason, remedies = [] } = this.#words(entry, proof);
    Object.assign(find("#proof").dataset, { state: proof.state, tone });
    write(find("#verdict"), headline);
    write(find("#reason"), reason);
    const [buttons, list, themes] = [find("#remedies"), find("#figures"), find("#themes")];
    if (buttons.textContent !== remedies.map(([label]) => label).join("")) (buttons.replaceChildren(), addButtons(buttons, remedies));
    TILES[sketch?.game ?? "mayan"].forEach(([column, title, value], at) => {
      const tile = list.children[at] ?? add(list, "div");
      tile.setAttribute("data-figure", column);
      tile.setAttribute("title", this.meanings[column] ?? "");
      write(tile.children[0] ?? add(tile, "dt"), title);
      write(tile.children[1] ?? add(tile, "dd"), proof.figures ? String(value(proof.figures, proof)) : "–");
    });
    const { game, one_star: one, two_stars: two, par, themes: names } = proof.figures ?? {};
    /** @type {string[]} */
    const chips = game === "same" ? [`★ ${one}`, `★★ ${two}`, `★★★ ${par}`] : (names?.split(" ") ?? []);
    themes.title = game === "same" ? "The scores that earn each star in the game." : this.meanings.themes;
    if (themes.textContent !== chips.join("")) (themes.replaceChildren(), chips.forEach((chip) => add(themes, "span", chip, "chip")));
    if (document.activeElement !== findInput("#depth") && findInput("#depth").valueAsNumber !== depth) findInput("#depth").valueAsNumber = depth;
    find("#kept").hidden = !(entry.draft?.outcome && isSound(entry.line));
    if (!find("#kept").hidden) drawThumbnail(part(document, "#kept canvas", HTMLCanvasElement), entry.line?.sketch);
  }
}

// Asks the engine about the open level at once, and about all others in the background.
// A draft becomes a line of the set here and nowhere else: once the checker has verified it.
import { causeOf, kindOf } from "../ports.mjs";
import { WIN_RATE, claimsOf, fieldOf, isSound, lineText, sketchOf } from "./entry.mjs";

/** @import { Cell, Move } from "../../shared/board.mjs" */
/** @import { Engine } from "../ports.mjs" */
/** @import { Entry, Figures, Line } from "./entry.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Sketch } from "./sketch.mjs" */
/**
 * What is known of one sketch so far: the results of `studio.inspect`, merged.
 * @typedef {object} Proof
 * @property {"searching" | "unreadable" | "empty" | "unfinished" | "still" | "none" | "solved" | "unknown"} state
 * @property {Cell[]} [floating]
 * @property {Cell[]} [runs]
 * @property {number[]} [gaps] Empty columns that a Same Game would close.
 * @property {number} [tooFew] So many moves are proven too few.
 * @property {{color: number, blocks: number}} [scarce]
 * @property {Figures} [figures]
 * @property {Move[]} [winning]
 * @property {Move[]} [decoys]
 * @property {Move[][]} [ideas]
 * @property {boolean | null} [optimal]
 * @property {boolean | null} [clearable]
 * @property {string} [claims]
 * @property {string} [pile]
 * @property {"verified" | "false" | "unverified"} [verdict] The checker's.
 * @property {string} [cause] Why the answer or the verdict is lacking.
 */

const USUAL_DEPTH = 5;
const USUAL_SECONDS = 10;
/** A few tenths of a second. */
const LINES_AT_ONCE = { mayan: 200, same: 30 };
const OUTCOMES = { empty: "Empty", unfinished: "Unfinished", still: "No move", none: "No solution", unknown: "Unknown", solved: "Not verified" };

export class Prover {
  /** @type {Proof} Always of the open level as it is now. */
  proof = { state: "searching" };
  /** The most moves to search. */
  depth = USUAL_DEPTH;
  seconds = USUAL_SECONDS;
  onChange = () => {};
  #chosenDepth = USUAL_DEPTH;
  /** @type {{entry: Entry, sketch?: Sketch, search: AbortController} | undefined} */
  #open;
  #isSurveying = false;

  /**
   * @param {Pack} pack
   * @param {Engine} engine
   */
  constructor(pack, engine) {
    this.pack = pack;
    this.engine = engine;
    pack.watch((change) => {
      if (change === "facts" || change === "proof") return;
      this.#follow();
      this.#survey();
    });
  }

  #follow() {
    const [{ entry, sketch }, open] = [this.pack, this.#open];
    if (entry === open?.entry) return;
    // A new name or lock on a verified line changes no answer.
    const isSameClaim = open && sketch === open.sketch && entry.line?.isVerified && !entry.draft && entry.line.figures === this.proof.figures;
    if (isSameClaim) return void (open.entry = entry);
    if (entry.key !== open?.entry.key) [this.depth, this.seconds] = [this.#chosenDepth, USUAL_SECONDS];
    this.depth = Math.max(this.depth, (entry.draft ? entry.draft.moves : entry.line?.moves) ?? 0);
    this.#restart();
  }

  /** @param {number} moves */
  searchUpTo(moves) {
    const { draft, line } = this.pack.entry;
    this.#chosenDepth = moves;
    this.depth = Math.max(moves, (!draft && line?.moves) || 0);
    if (draft) draft.moves = moves;
    this.#restart();
  }

  searchLonger() {
    this.seconds *= 6;
    this.#restart();
  }

  #restart() {
    const [{ entry, sketch }, search] = [this.pack, new AbortController()];
    this.#open?.search.abort();
    this.#open = { entry, sketch, search };
    this.proof = { state: sketch ? "searching" : "unreadable" };
    this.#examine(entry, { moves: this.depth, timeLimit: this.seconds }, search.signal, (proof) => {
      this.proof = proof;
      this.onChange();
    });
    this.onChange();
  }

  /**
   * @param {Entry} entry
   * @param {{moves: number, timeLimit: number}} budget
   * @param {AbortSignal | undefined} signal
   * @param {(proof: Proof) => void} show
   */
  async #examine(entry, budget, signal, show) {
    const [{ draft, line }, sketch] = [entry, sketchOf(entry)];
    if (!sketch) return;
    /** @type {Proof} */
    let proof = { state: "searching" };
    // A Same Game with no move has a true certificate, but is no level.
    const each = (/** @type {Partial<Proof>} */ part) => show((proof = draft && part.ideas?.[0]?.length === 0 ? { state: "still" } : { ...proof, ...part }));
    try {
      const claims = draft ? draft.claims : claimsOf(line);
      const fields = fieldOf(entry, WIN_RATE) === undefined ? undefined : { [WIN_RATE]: fieldOf(entry, WIN_RATE) };
      await this.engine.call("studio.inspect", { sketch, claims, fields, work: draft?.work, ...budget }, { signal, each });
      const text = draft ? proof.claims && lineText(entry, sketch, proof.claims) : isSound(line) && line?.text;
      if (text && !draft && line?.isVerified) {
        proof = { ...proof, verdict: "verified" };
      } else if (text) {
        const [{ verdict, reason }] = await this.engine.call("verify", { puzzle: JSON.parse(text), timeLimit: budget.timeLimit }, { signal });
        proof = { ...proof, verdict, cause: reason ?? undefined };
      }
      const { verdict, figures, pile } = proof;
      if (text && draft && verdict === "verified" && entry.draft === draft) {
        const moves = sketch.game === "mayan" ? figures?.moves : undefined;
        Object.assign(entry, { draft: undefined, line: { text, sketch, isCertificate: true, isVerified: true, id: figures?.id, pile, moves, figures } });
      } else if (text && !draft && line) {
        Object.assign(line, verdict === "false" ? { fault: proof.cause, figures: null } : { figures, isVerified: verdict === "verified" });
      }
    } catch (error) {
      if (signal?.aborted) return;
      const isSolved = proof.state === "solved";
      proof = { ...proof, state: isSolved ? "solved" : "unknown", verdict: isSolved ? "unverified" : undefined, cause: causeOf(error) };
    }
    if (draft) draft.outcome = OUTCOMES[/** @type {keyof OUTCOMES} */ (proof.state)] ?? OUTCOMES.unknown;
    if (!signal?.aborted) show(proof);
    this.pack.tell(draft && !entry.draft ? "proof" : "facts");
  }

  /** Proves the drafts that were left before their answer came, and measures the lines. */
  async #survey() {
    if (this.#isSurveying) return;
    this.#isSurveying = true;
    for (let goesOn = true; goesOn; ) {
      const { entries, entry: open, firstInSight } = this.pack;
      const inTurn = entries.slice(firstInSight).concat(entries.slice(0, firstInSight));
      const waiting = inTurn.find((entry) => entry !== open && entry.draft && !entry.draft.outcome);
      const lines = inTurn.flatMap(({ line }) => (line && isSound(line) && line.figures === undefined ? [line] : []));
      const moves = Math.max(this.#chosenDepth, waiting?.draft?.moves ?? 0);
      if (waiting) await this.#examine(waiting, { moves, timeLimit: USUAL_SECONDS }, undefined, () => {});
      else goesOn = lines.length > 0 && (await this.#measure(lines.slice(0, LINES_AT_ONCE[lines[0].sketch?.game ?? "same"])));
    }
    this.#isSurveying = false;
  }

  /**
   * @param {Line[]} lines
   * @returns {Promise<boolean>} Whether the engine answered.
   */
  async #measure(lines) {
    let done = 0;
    const each = (/** @type {Partial<Line>} */ facts) => {
      const line = lines[done++];
      if (line.figures === undefined) Object.assign(line, facts);
    };
    try {
      await this.engine.call("studio.measure", { lines: lines.map((line) => line.text), timeLimit: USUAL_SECONDS }, { each });
    } catch (error) {
      if (kindOf(error) === "unreachable") return false;
      // Only a line that had all the time is given up.
      if (done === 0) lines[0].figures ??= null;
    }
    this.pack.tell("facts");
    return true;
  }
}

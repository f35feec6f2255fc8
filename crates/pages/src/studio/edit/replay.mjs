// Steps through a solution on the large board, by the playable page's rules and with its motion.
import { FIRST_LABEL, tileName } from "../../shared/board.mjs";
import { add, plural } from "../../shared/dom.mjs";
import { animateMove, prefersStillness } from "../../play/motion.mjs";
import { clusterAt, playMayan, playSame } from "../../play/rules.mjs";
import { define, refreshButtons } from "../commands.mjs";
import { find, findInput, findSelect, write } from "../widgets.mjs";

/** @import { Move } from "../../shared/board.mjs" */
/** @import { Outcome } from "../../play/rules.mjs" */
/** @import { Sketch } from "../data/sketch.mjs" */
/** @import { Canvas } from "./canvas.mjs" */

/** @type {Record<number, string>} */
const WAYS = { 1: "right", [-1]: "left", 2: "up" };

export class Replay {
  onEnd = () => {};
  /** @type {{sketch: Sketch, ideas: Move[][]} | undefined} */
  #level;
  /** 0 is the drawing, n the board before move n, and the last the board at the end. */
  #step = 0;
  #showings = 0;
  #slider = findInput("#replay input");
  #choice = findSelect("#replay select");

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#slider.oninput = () => this.#goTo(this.#slider.valueAsNumber);
    this.#choice.onchange = () => this.#goTo(1);
    const nextIdea = () => {
      this.#choice.selectedIndex = (this.#choice.selectedIndex + Number(this.isShown)) % this.#choice.length;
      this.#goTo(1);
    };
    define("Prove", {
      step: { label: "Step through the solution", keys: ["."], when: () => this.#level && this.#step <= this.#moves.length, run: () => this.#goTo(this.#step + 1, true) },
      "step-back": { label: "Step back", keys: [","], when: () => this.isShown, run: () => this.#goTo(this.#step - 1) },
      idea: { label: "Next idea", keys: ["I"], when: () => this.#level, run: nextIdea },
      "end-replay": { label: "Back to drawing", keys: ["Escape"], run: () => this.end() },
    });
  }

  get isShown() {
    return this.#step > 0;
  }

  get #moves() {
    return this.#level?.ideas[this.#choice.selectedIndex] ?? [];
  }

  /**
   * @param {Sketch | undefined} sketch
   * @param {Move[][] | undefined} ideas
   */
  offer(sketch, ideas) {
    if (ideas === this.#level?.ideas) return;
    this.#level = sketch && ideas && { sketch, ideas };
    this.#choice.replaceChildren();
    ideas?.forEach((_, at) => add(this.#choice, "option", `Idea ${at + 1} of ${ideas.length}`));
    this.#slider.disabled = this.#choice.disabled = !ideas;
    this.#goTo(0);
  }

  /** @returns {boolean} Whether a solution was shown. */
  end() {
    return this.isShown && (this.#goTo(0), true);
  }

  /** @param {number} step */
  async #goTo(step, isAnimated = false) {
    const [showing, moves, sketch, wasShown] = [++this.#showings, this.#moves, this.#level?.sketch, this.isShown];
    this.#step = step;
    Object.assign(this.#slider, { max: moves.length + 1, value: step });
    this.canvas.svg.classList.toggle("replaying", this.isShown);
    refreshButtons();
    if (!sketch || step === 0) {
      write(find("#replay p"), "Step through the solution.");
      return wasShown ? this.onEnd() : undefined;
    }
    /** @type {Outcome[]} */
    const states = [{ board: sketch.columns, removals: [], points: 0 }];
    for (const move of moves.slice(0, step - 1)) {
      const { board } = states[states.length - 1];
      states.push((sketch.game === "same" ? playSame(board, move, sketch) : playMayan(board, move, Boolean(sketch.vertical))) ?? states[0]);
    }
    const [{ board, removals, points }, move] = [states[step - 1], moves[step - 1]];
    find("#replay p").textContent = this.#caption(sketch, states, move);
    if (isAnimated && step > 1 && !prefersStillness()) {
      await animateMove(this.canvas.stage(sketch, states[step - 2].board), moves[step - 2], removals, points);
      if (showing !== this.#showings) return;
    }
    const view = this.canvas.stage(sketch, board);
    if (!move) return;
    if (sketch.game === "same") view.spotlight(clusterAt(board, move));
    view.mark(sketch.game === "same" ? clusterAt(board, move) : [[move[0], move[1]]]);
    if (sketch.game === "mayan") view.arrow(move);
  }

  /**
   * @param {Sketch} sketch
   * @param {Outcome[]} states
   * @param {Move | undefined} move
   */
  #caption({ game }, states, move) {
    const [{ board }, count] = [states[states.length - 1], this.#moves.length];
    if (!move) return `${game === "same" && board.flat().length > 0 ? "Over" : "Cleared"} in ${plural(count, "move")}. Esc goes back to drawing.`;
    const [[x, y, g], start] = [move, `Move ${states.length} of ${count}:`];
    if (game === "mayan") return `${start} the ${tileName(board[x][y])} at ${x + FIRST_LABEL.mayan},${y + FIRST_LABEL.mayan} goes ${WAYS[g]}.`;
    return `${start} a group of ${clusterAt(board, move).length}, after ${plural(states.reduce((sum, state) => sum + state.points, 0), "point")}.`;
  }
}

// The screen on which a level is played.
import { BoardView, FIRST_LABEL } from "../shared/board.mjs";
import { part, plural } from "../shared/dom.mjs";
import { Stage } from "../shared/stage.mjs";
import { Attempt } from "./attempt.mjs";
import { Controls } from "./controls.mjs";
import { titleOf } from "./games.mjs";
import { hasNewRule, lesson, pointOut, teach } from "./lesson.mjs";
import { animateMove, celebrate, prefersStillness, showRounds } from "./motion.mjs";
import { narrate, roundsOf } from "./narration.mjs";
import { STONE } from "./rules.mjs";
import { announce, levelScreen, say, showTally, showVictory } from "./scoreboard.mjs";
import { recall } from "./storage.mjs";

/** @import { Move } from "../shared/board.mjs" */
/** @import { Level } from "./games.mjs" */

const stage = new Stage(levelScreen);
const boardElement = part(levelScreen, ".board", SVGSVGElement);
const onward = part(levelScreen, ".next", HTMLAnchorElement);
// It appears where the last move was clicked.
onward.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { u: ".undo", z: ".undo", y: ".redo", r: ".restart", h: ".ask", "?": ".rules", escape: ".to-map" };

export class LevelScreen {
  /** @type {object | undefined} Stands for the animation that is running. */
  #motion;
  /** What the last action did, for the status line. */
  #news = "";

  /**
   * @param {Level} level
   * @param {Level | undefined} next
   */
  constructor(level, next) {
    this.attempt = new Attempt(level);
    this.view = new BoardView(boardElement, level.board.length, this.attempt.game.rows(level), FIRST_LABEL[level.game]);
    this.controls = new Controls(this.view, level, { settle: () => this.#settle(), play: (move) => void this.#play(move) });
    part(levelScreen, "h1").textContent = titleOf(level);
    part(levelScreen, ".place").textContent = [level.chapter, level.name && `Level ${level.number}`].filter(Boolean).join(" · ");
    part(levelScreen, ".note").hidden = !level.note && !level.introduces;
    part(levelScreen, ".note strong").textContent = level.introduces ? `New: ${level.introduces}.` : "";
    part(levelScreen, ".note span").textContent = level.note ?? "";
    part(levelScreen, ".ask").hidden = level.tour === undefined;
    [onward.href, onward.textContent] = next ? [next.link, "Next level"] : ["#", "All levels"];
    this.#wireButtons();
    this.#show();
    stage.hold(this.view);
    this.view.reveal([0, 0]);
    (this.attempt.ending?.isWon ? onward : boardElement).focus({ preventScroll: true });
    if (hasNewRule(level)) this.#teach();
  }

  #wireButtons() {
    const actions = {
      ".undo": () => this.#travel(() => this.attempt.undo()),
      ".redo": () => this.#travel(() => this.attempt.redo()),
      ".restart": () => this.#travel(() => this.attempt.restart()),
      ".ask": () => this.#hint(),
      ".rules": () => this.#teach(),
    };
    Object.entries(actions).forEach(([button, action]) => (part(levelScreen, button).onclick = action));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    levelScreen.classList.add("keyed");
    const key = event.key.toLowerCase();
    if (lesson.open || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y")) return;
    const isChoosing = key === " " || key === "enter";
    // A key held a moment too long must not take a second group, nor leave a won level.
    if (isChoosing && event.repeat) return event.preventDefault();
    if (isChoosing && event.target instanceof HTMLElement && event.target.matches("a, button")) return;
    const shortcut = SHORTCUTS[key === "z" && event.shiftKey ? "y" : key];
    if (this.controls.key(event)) {
      if (document.activeElement !== onward) boardElement.focus({ preventScroll: true });
    } else if (shortcut) {
      part(levelScreen, shortcut).click();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Shows what another tab has done, and tells whether there was anything. */
  follow() {
    if (!this.attempt.follow()) return false;
    this.#news = "Brought up to date with another tab.";
    this.#show();
    return true;
  }

  /** @param {boolean} isWatched */
  watch(isWatched) {
    this.attempt.clock(isWatched && !lesson.open);
  }

  close() {
    this.#motion = undefined;
    this.watch(false);
    lesson.onclose = null;
    lesson.close();
  }

  #teach() {
    this.watch(false);
    lesson.onclose = () => this.watch(true);
    teach(this.attempt.level);
  }

  #settle() {
    if (this.#motion) this.#show();
    return this.attempt.ending ? undefined : this.attempt.state.board;
  }

  /** @param {Move} move */
  async #play(move) {
    // The move was meant for a board that is no longer there.
    if (this.follow()) return;
    const { attempt, view } = this;
    const { level, state: before } = attempt;
    if (!attempt.play(move)) {
      this.#show();
      return say(this.#whyNot(move));
    }
    const { brief, full } = narrate(level, before, attempt.state);
    const { removals } = attempt.state;
    const motion = (this.#motion = {});
    boardElement.ariaBusy = "true";
    view.markLayer.replaceChildren();
    showTally(attempt);
    say((this.#news = brief));
    announce(full);
    if (!prefersStillness()) await animateMove(view, move, removals, attempt.state.points - before.points);
    else if (level.game === "mayan") await showRounds(view, roundsOf(before.board, move, removals), () => this.#motion === motion);
    if (this.#motion === motion) this.#show();
  }

  /** @param {Move} move */
  #whyNot([x, y, g]) {
    const { level, state } = this.attempt;
    if (!state.board[x]?.[y]) return "";
    if (g === 0) return "A group takes two or more touching tiles that are alike.";
    if (g === 2 && !level.vertical) return "Tiles move left and right only.";
    if (g === 2 && !state.board[x][y + 1]) return "There is nothing above to swap with.";
    return g === 2 || state.board[x + g] ? "Those two are alike, so nothing would change." : "";
  }

  /** @param {() => void} change An undo, a redo or a restart. */
  #travel(change) {
    const wasOnward = document.activeElement === onward;
    this.attempt.follow();
    change();
    const { length } = this.attempt.state.moves;
    this.#news = length > 0 ? `After ${plural(length, "move")}.` : "";
    this.#show();
    if (wasOnward && !this.attempt.ending?.isWon) boardElement.focus({ preventScroll: true });
  }

  #hint() {
    const { attempt, view } = this;
    attempt.follow();
    this.#show();
    if (attempt.level.tour === undefined || attempt.ending?.isWon) return;
    const { move, words } = attempt.hint();
    say(words, move ? "" : "bad");
    if (!move) return;
    const [x, y, g] = move;
    if (g === 0) this.controls.moveCursor([x, y]);
    pointOut(view, attempt.state.board, move);
    view.reveal([x, y]);
  }

  /** Draws the level as it stands, at once. */
  #show() {
    const { attempt } = this;
    const { level, game, state, ending, timeline } = attempt;
    const isNewWin = this.#motion && ending?.isWon;
    this.#motion = undefined;
    boardElement.ariaBusy = "false";
    this.view.draw(state.board);
    this.controls.reset();
    showTally(attempt);
    showVictory(attempt);
    if (ending) {
      say(ending.words, ending.isWon ? "good" : "bad");
    } else if (level.game === "mayan" && level.tour && recall("warns") && attempt.adviser.movesAstray(timeline.states) > 0) {
      say(attempt.hint().words, "bad");
    } else if (state.moves.length === 0) {
      const left = timeline.earlier.at(-1)?.length;
      say(left ? `Back at the start. Undo brings back your game of ${plural(left, "move")}.` : game.opening(level));
    } else {
      say(this.#news);
    }
    if (isNewWin) onward.focus();
    if (isNewWin && !prefersStillness()) celebrate(this.view, [...new Set(level.board.flat())].filter((color) => color !== STONE));
  }
}

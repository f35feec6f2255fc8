// The screen of all levels. Only one page of them is in the document, so large packs stay quick.
import { BoardView } from "../shared/board.mjs";
import { add, part, plural } from "../shared/dom.mjs";
import { GAMES, titleOf } from "./games.mjs";
import { bestScore, resultOf, starsEarned } from "./progress.mjs";
import { drawStars } from "./stars.mjs";

/** @import { Level } from "./games.mjs" */

const LEVELS_PER_PAGE = 24;
/** A preview shows the bottom left of a board, up to so many cells each way. */
const PREVIEW_CELLS = 12;

export const mapScreen = part(document, "#map");

/**
 * @param {HTMLElement} list
 * @param {Level} level
 */
function addCard(list, level) {
  const game = GAMES[level.game];
  const { solved, hints, attempts } = resultOf(level);
  const card = Object.assign(add(add(list, "li"), "a", "", solved ? "card solved" : "card"), { href: level.link });
  card.append(part(document, "#preview", HTMLTemplateElement).content.cloneNode(true));
  const board = level.board.slice(0, PREVIEW_CELLS).map((column) => column.slice(0, PREVIEW_CELLS));
  new BoardView(part(card, ".board", SVGSVGElement), board.length, Math.min(game.rows(level), PREVIEW_CELLS)).draw(board);
  if (level.name) add(card, "span", String(level.number), "number");
  add(card, "strong", titleOf(level));
  add(card, "span", game.goal(level), "faint");
  if (level.introduces) add(card, "span", `New: ${level.introduces}`, "new");
  if (level.stars) {
    const earned = starsEarned(level);
    Object.assign(add(card, "span", drawStars(earned), "stars"), { role: "img", ariaLabel: plural(earned, "star") });
    if (bestScore(level) > -Infinity) add(card, "span", `Best ${bestScore(level)}`, "faint");
  }
  if (solved || attempts > 0) {
    const unaided = level.stars ? "✓" : "★";
    const [sign, meaning] = !solved ? ["…", "tried"] : hints > 0 ? ["✓", "solved with hints"] : [unaided, "solved"];
    Object.assign(add(card, "span", sign, "badge"), { role: "img", ariaLabel: meaning, title: meaning });
  }
}

/**
 * The runs of levels that share a chapter, or have none.
 * @param {Level[]} levels
 */
function chaptersOf(levels) {
  const starts = levels.flatMap(({ chapter }, at) => (at === 0 || chapter !== levels[at - 1].chapter ? [at] : []));
  return starts.map((from, at) => ({ name: levels[from].chapter, from, to: starts[at + 1] ?? levels.length }));
}

/**
 * A chapter is split only if no page can hold it.
 * @param {{from: number, to: number}[]} chapters
 */
function pagesOf(chapters) {
  /** @type {{from: number, to: number}[]} */
  const pages = [];
  for (const { from, to } of chapters) {
    const last = pages.at(-1);
    if (last && to - last.from <= LEVELS_PER_PAGE) last.to = to;
    else for (let at = from; at < to; at += LEVELS_PER_PAGE) pages.push({ from: at, to: Math.min(at + LEVELS_PER_PAGE, to) });
  }
  return pages;
}

/**
 * @param {Level[]} levels
 * @param {Level} [last] The level that the player has just left.
 * @param {boolean} [keepsPlace] Whether to stay on the page that shows, and leave the focus alone.
 */
export function showMap(levels, last, keepsPlace) {
  const isSolved = levels.map((level) => resultOf(level).solved);
  /** @type {(from: number, to: number) => number} */
  const solvedIn = (from, to) => isSolved.slice(from, to).filter(Boolean).length;
  const solved = solvedIn(0, levels.length);
  const open = levels.filter((_, index) => !isSolved[index]);
  const next = open.find((level) => level.number >= (last?.number ?? 0)) ?? open.at(0);

  part(mapScreen, ".count").textContent = next ? `${solved} of ${levels.length} solved` : "Every level is solved!";
  Object.assign(part(mapScreen, "progress"), { max: levels.length, value: solved });
  const words = solved > 0 ? `Continue with level ${next?.number}` : "Play";
  Object.assign(part(mapScreen, ".continue"), { hidden: !next, href: next?.link, textContent: words });

  const pages = part(mapScreen, "nav select", HTMLSelectElement);
  const shownPage = pages.selectedIndex;
  pages.replaceChildren();
  const chapters = chaptersOf(levels);
  const ranges = pagesOf(chapters);
  for (const { from, to } of ranges) {
    const names = [...new Set(levels.slice(from, to).flatMap(({ chapter }) => chapter ?? []))];
    add(pages, "option", `Levels ${from + 1}–${to}${names.length > 0 ? `: ${names.join(", ")}` : ""}${solvedIn(from, to) === to - from ? " ✓" : ""}`);
  }
  part(mapScreen, "nav").hidden = pages.length === 1;
  const list = part(mapScreen, "ol");
  /** @param {number} page */
  const turnTo = (page) => {
    pages.selectedIndex = (page + pages.length) % pages.length;
    list.replaceChildren();
    const shown = ranges[pages.selectedIndex];
    for (const { name, from, to } of chapters.filter(({ from, to }) => from < shown.to && to > shown.from)) {
      if (chapters.length > 1 || name) {
        const heading = add(list, "li", "", "chapter");
        add(heading, "h2", name ?? "More levels");
        add(heading, "span", `${solvedIn(from, to)} of ${to - from} solved`, "faint");
      }
      levels.slice(Math.max(from, shown.from), Math.min(to, shown.to)).forEach((level) => addCard(list, level));
    }
  };
  pages.onchange = () => turnTo(pages.selectedIndex);
  part(mapScreen, ".earlier").onclick = () => turnTo(pages.selectedIndex - 1);
  part(mapScreen, ".later").onclick = () => turnTo(pages.selectedIndex + 1);
  if (keepsPlace) return turnTo(shownPage);
  const index = ((last ?? next)?.number ?? 1) - 1;
  turnTo(ranges.findIndex(({ to }) => index < to));
  if (last) list.querySelectorAll("a")[index - ranges[pages.selectedIndex].from].focus();
}

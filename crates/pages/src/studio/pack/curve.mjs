// The rating of each level in order. A kind of mark is one path, however many levels have it.
import { add, part, plural } from "../../shared/dom.mjs";
import { isUnmeasured, textOf } from "../data/entry.mjs";
import { shape } from "../icons.mjs";
import { find, oncePerFrame, write } from "../widgets.mjs";
import { flagsOf } from "./standings.mjs";

/** @import { Pack } from "../data/pack.mjs" */
/** @import { Standing } from "./standings.mjs" */

/** @type {[kind: string, words: (count: number) => string, has: (standing: Standing) => unknown][]} */
const MARKS = [
  ["dip", (count) => plural(count, "dip"), (it) => it.isDip],
  ["repeat", (count) => plural(count, "repeated pile"), (it) => it.repeats !== undefined],
  ["unproven", (count) => `${count} unproven`, (it) => it.doubt],
  ["breach", (count) => `${count} at odds with a lesson`, (it) => it.breach],
  ["lesson", (count) => plural(count, "lesson"), (it) => it.lesson],
  ["played", () => "Players who failed", (it) => it.played],
];

/** In pixels. */
const LEAST_STEP = 3;

/**
 * Of each `size` levels that share a spot, the lowest and the highest that have a mark.
 * @param {Standing[]} standings
 * @param {(standing: Standing) => unknown} has
 * @param {number} size
 */
function thinned(standings, has, size) {
  const kept = new Set();
  for (let start = 0; start < standings.length && size > 0; start += size) {
    const marked = standings.slice(start, start + size).flatMap((it, at) => (has(it) ? [start + at] : []));
    marked.sort((one, other) => (standings[one].rating ?? 0) - (standings[other].rating ?? 0));
    [...marked.slice(0, 1), ...marked.slice(-1)].sort((one, other) => one - other).forEach((index) => kept.add(index));
  }
  return [...kept];
}

export class Curve {
  #figure = find("#curve");
  #svg = part(this.#figure, "svg", SVGSVGElement);
  /** @type {Standing[]} */
  #standings = [];
  #scale = { left: 0, step: 1 };

  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    const tip = part(this.#figure, "output");
    new ResizeObserver(oncePerFrame(() => this.#draw())).observe(this.#svg);
    this.#svg.onclick = (event) => pack.select(this.#indexAt(event));
    this.#svg.onpointerleave = () => (tip.hidden = true);
    this.#svg.onpointermove = (event) => {
      const [index, box] = [this.#indexAt(event), this.#figure.getBoundingClientRect()];
      Object.assign(tip, { hidden: false, textContent: this.#describe(index) });
      tip.style.left = `${Math.max(0, Math.min(event.clientX - box.left - tip.offsetWidth / 2, box.width - tip.offsetWidth))}px`;
    };
  }

  /** @param {MouseEvent} event */
  #indexAt({ clientX }) {
    const index = Math.floor((clientX - this.#svg.getBoundingClientRect().left - this.#scale.left) / this.#scale.step);
    return Math.max(0, Math.min(index, this.#standings.length - 1));
  }

  /** @param {number} index */
  #describe(index) {
    const [standing, entry] = [this.#standings[index], this.pack.entries[index]];
    if (!entry) return "";
    const seconds = standing.played && `median ${Math.round(standing.played.median_seconds)} s`;
    const facts = [standing.doubt ?? standing.rating?.toFixed(2), ...flagsOf(standing).map(([, words]) => words), seconds];
    return [`${index + 1} ${textOf(entry, "name")}`, textOf(entry, "chapter"), ...facts].filter(Boolean).join(" · ");
  }

  /** @param {Standing[]} standings */
  show(standings) {
    this.#standings = standings;
    this.#figure.classList.toggle("short", standings.length < 3);
    this.#draw();
    const waiting = this.pack.entries.filter(isUnmeasured).length;
    write(part(this.#figure, "strong"), `Rating of ${plural(standings.length, "level")}${waiting > 0 ? ` · measuring ${waiting}…` : ""}`);
    const legend = part(this.#figure, ".legend");
    MARKS.forEach(([kind, words, has], at) => {
      const [button, count] = [legend.children[at] ?? add(legend, "button", "", kind), standings.filter(has).length];
      const next = () => [standings.findIndex((it, index) => index > this.pack.index && has(it)), standings.findIndex(has)].find((index) => index >= 0);
      write(button, words(count));
      Object.assign(button, { hidden: count === 0, title: "Go to the next", onclick: () => this.pack.select(next() ?? 0) });
    });
  }

  #draw() {
    const [svg, standings, { width, height }] = [this.#svg, this.#standings, this.#svg.getBoundingClientRect()];
    const [isLarge, hasPlayers] = [height > 100, standings.some((it) => it.played)];
    const [left, right, top, floor] = isLarge ? [34, hasPlayers ? 44 : 10, 18, height - 36] : [4, 4, 8, height - 12];
    const step = (width - left - right) / Math.max(standings.length, 1);
    const ratings = standings.flatMap(({ rating }) => rating ?? []);
    const low = Math.floor(ratings.reduce((least, it) => Math.min(least, it), ratings[0] ?? 1));
    const high = Math.max(low + 1, Math.ceil(ratings.reduce((most, it) => Math.max(most, it), 0)));
    /** @type {(index: number) => number} */
    const xOf = (index) => left + (index + 0.5) * step;
    /** @type {(rating?: number) => number} An unproven level lies below the scale. */
    const yOf = (rating) => (rating === undefined ? floor + (isLarge ? 11 : 7) : floor - ((rating - low) / (high - low)) * (floor - top));
    /** @type {(kind: string, has: (standing: Standing) => unknown, mark: (at: string, standing: Standing, index: number) => string) => void} */
    const plot = (kind, has, mark) => {
      const indices = thinned(standings, has, Math.ceil(LEAST_STEP / step));
      const marks = indices.map((index) => mark(`${xOf(index).toFixed(1)} ${yOf(standings[index].rating).toFixed(1)}`, standings[index], index));
      shape(svg, "path", { class: kind, d: marks.join("").replace(/^L/, "M") });
    };
    this.#scale = { left, step };
    svg.replaceChildren();
    shape(svg, "rect", { class: "open", x: xOf(this.pack.index) - Math.min(Math.max(step, 3), 28) / 2, width: Math.min(Math.max(step, 3), 28), height: floor + 18, rx: 3 });
    if (isLarge) this.#drawAxes({ low, high, left, right: width - right, bottom: height - 4, xOf, yOf });
    if (isLarge && hasPlayers) [0, 50, 100].forEach((share) => shape(svg, "text", { x: width - 20, y: floor + 4 - (share / 100) * (floor - top) }).append(`${share}%`));
    this.#drawChapters(floor, isLarge);
    const [r, bar] = [Math.max(1.5, Math.min(isLarge ? 5 : 3, step / 2)), Math.min(step * 0.7, 22)];
    plot("played", (it) => it.played, (_, it, index) => `M${xOf(index) - bar / 2} ${floor}h${bar}v${-Math.max(2, (1 - it.played?.solve_rate) * (floor - top))}h${-bar}z`);
    plot("line", (it) => it.rating !== undefined, (at) => `L${at}`);
    if (step >= 6) plot("points", (it) => it.rating !== undefined, (at) => `M${at}h0`);
    plot("lesson", (it) => it.lesson && it.rating !== undefined, (at) => `M${at}m${-r} 0a${r} ${r} 0 1 0 0-0.01z`);
    plot("breach", MARKS[3][2], (at) => `M${at}m0 ${-r * 1.5}l${r * 1.5} ${r * 1.5}l${-r * 1.5} ${r * 1.5}l${-r * 1.5} ${-r * 1.5}z`);
    plot("repeat", (it) => it.repeats !== undefined && it.rating !== undefined, (at) => `M${at}m${-r - 1} ${-r - 1}h${2 * r + 2}v${2 * r + 2}h${-2 * r - 2}z`);
    plot("dip", MARKS[0][2], (at) => `M${at}m${-r} ${-r * 0.8}h${2 * r}l${-r} ${r * 1.9}z`);
    plot("unproven", MARKS[2][2], (at) => `M${at}m${-r * 0.8} ${-r * 0.8}l${r * 1.6} ${r * 1.6}m0 ${-r * 1.6}l${-r * 1.6} ${r * 1.6}`);
  }

  /**
   * @param {number} floor
   * @param {boolean} hasNames
   */
  #drawChapters(floor, hasNames) {
    const [{ left, step }, standings] = [this.#scale, this.#standings];
    const starts = standings.flatMap((it, index) => (it.opens ? [index] : []));
    starts.forEach((start, at) => {
      const [x, room] = [left + start * step, ((starts[at + 1] ?? standings.length) - start) * step];
      if (room < 2 * LEAST_STEP) return;
      shape(this.#svg, "path", { class: "border", d: `M${x} 0V${floor}` });
      // An inner picture cuts off a name that is too long.
      if (hasNames) shape(shape(this.#svg, "svg", { x: x + 5, width: room - 6, height: 16 }), "text", { class: "chapter", y: 11 }).append(standings[start].opens);
    });
  }

  /** @param {{low: number, high: number, left: number, right: number, bottom: number, xOf: (index: number) => number, yOf: (rating: number) => number}} frame */
  #drawAxes({ low, high, left, right, bottom, xOf, yOf }) {
    const [svg, count] = [this.#svg, this.#standings.length];
    for (let rating = low; rating <= high; rating += Math.ceil((high - low) / 6)) {
      shape(svg, "path", { class: "rule", d: `M${left} ${yOf(rating)}H${right}` });
      shape(svg, "text", { x: left - 14, y: yOf(rating) + 4 }).append(String(rating));
    }
    const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((it) => count / it <= (right - left) / 60) ?? 20_000;
    for (let level = every; level <= count; level += every) shape(svg, "text", { x: Math.min(xOf(level - 1), right - 8), y: bottom }).append(String(level));
  }
}

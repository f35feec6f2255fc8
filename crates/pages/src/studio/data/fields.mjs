// A line of JSON, field by field. The values stay text: parsing would respell `2.50`, and round a long number.

/** @import { Sketch } from "./sketch.mjs" */
/** @typedef {[name: string, json: string]} Field */

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]/g;
/** The fields of a level line that a sketch stands for, and those that a certificate adds. */
const RULES = { mayan: ["game", "board", "size", "vertical", "moves"], same: ["game", "board", "penalty", "scoring", "bonus"] };
const CLAIMS = {
  mayan: ["format", "id", "origin", "solution", "solutions"],
  same: ["format", "id", "origin", "solution", "score", "cleared", "greedy", "optimal", "clearable"],
};
/** In format 1 these are the user's. */
const POINTS = ["scoring", "bonus"];
const NAMES_A_BOARD = /^"(classic|move.the.box|panel|\d+ ?[x×] ?\d+( vertical)?)"$/i;

/** @param {string} object Valid JSON. */
export function splitFields(object) {
  /** @type {Field[]} */
  const fields = [];
  let [depth, start, colon] = [0, 0, -1];
  for (const { 0: token, index } of object.matchAll(TOKEN)) {
    if (depth === 1 && token === ":") colon = index;
    if (depth === 1 && ",}".includes(token) && colon > start) {
      fields.push([JSON.parse(object.slice(start, colon)), object.slice(colon + 1, index).trim()]);
    }
    depth += Number("{[".includes(token)) - Number("}]".includes(token));
    if (depth === 1 && "{,".includes(token)) start = index + 1;
  }
  return fields;
}

/** @param {Field[]} fields */
export const joinFields = (fields) => `{${fields.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join()}}`;

/**
 * Sets one field where it stands, or at the end. `undefined` takes it out.
 * @param {string} object
 * @param {string} name
 * @param {unknown} value
 */
export function withField(object, name, value) {
  const fields = splitFields(object);
  const [at, others] = [fields.findIndex(([known]) => known === name), fields.filter(([known]) => known !== name)];
  if (value !== undefined) others.splice(at < 0 ? others.length : at, 0, [name, JSON.stringify(value)]);
  return joinFields(others);
}

/**
 * A line as two objects: what is tilefall's, and what is the user's own.
 * @param {string} line
 * @param {Sketch["game"]} game
 */
export function divide(line, game) {
  const fields = splitFields(line);
  const format = Number(fields.find(([name]) => name === "format")?.[1]);
  const ours = [...RULES[game], ...(format ? CLAIMS[game] : [])].filter((name) => format !== 1 || !POINTS.includes(name));
  const [claims, own] = [true, false].map((isOurs) => joinFields(fields.filter(([name]) => ours.includes(name) === isOurs)));
  return { claims, own };
}

/**
 * A certificate with the user's fields after its own. As in `certify`, one whose name is taken gets
 * `level_` in front. One that names the board's size follows the board, or the line would be refused.
 * @param {string} claims
 * @param {string} own
 * @param {Sketch} sketch
 * @param {boolean} isResized
 */
export function compose(claims, own, sketch, isResized) {
  const ours = splitFields(claims);
  const taken = [...ours.map(([name]) => name), ...CLAIMS[sketch.game], ...RULES[sketch.game].filter((name) => !POINTS.includes(name))];
  const size = JSON.stringify(`${sketch.columns.length}x${sketch.height}${sketch.vertical ? " vertical" : ""}`);
  const sizeName = sketch.game === "mayan" ? "variant" : "size";
  /** @type {(field: Field) => Field} */
  const fitted = ([name, json]) => [
    taken.includes(name) ? `level_${name}` : name,
    isResized && name === sizeName && NAMES_A_BOARD.test(json) ? size : json,
  ];
  return joinFields([...ours, ...splitFields(own).map(fitted)]);
}

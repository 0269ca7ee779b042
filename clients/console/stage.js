// What every job shares: the board, the names and clocks beside it, and the ruling under it.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Marks } from "./board.js" */

import { Board } from "./board.js";
import { box, make } from "./dom.js";

/**
 * @typedef {{ message?: string, article?: string }} Sentence
 * @typedef {{ white?: number, black?: number, running?: v1.ColorJson }} Clocks In seconds.
 * @typedef {object} Scene
 * @property {string} fen
 * @property {v1.VariantJson} [variant]
 * @property {string} [ruleset]
 * @property {string} [timeControl] As it was typed.
 * @property {Marks} [marks]
 * @property {Clocks} [clocks]
 * @property {{ white?: string, black?: string }} [names]
 * @property {Sentence[]} says
 * @property {"good" | "bad"} [tone]
 */

export const board = new Board();
export const EMPTY = "8/8/8/8/8/8/8/8";
/** @type {Scene} */
export let scene = { fen: EMPTY, says: [] };

/** @param {string | undefined} duration */
export const seconds = (duration) => (duration === undefined ? undefined : parseFloat(duration));

/** @param {number} total */
function clockText(total) {
  const [hours, minutes, rest] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const tenths = total < 20 ? `.${Math.floor(total * 10 + 1e-6) % 10}` : "";
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}${tenths}`;
}

/** @param {Clocks} clocks */
export function showClocks(clocks) {
  for (const color of /** @type {const} */ (["white", "black"])) {
    const face = box(`${color}-side`).children[2];
    const left = clocks[color];
    face.textContent = left === undefined ? "" : clockText(Math.max(left, 0));
    face.classList.toggle("running", clocks.running === `COLOR_${color.toUpperCase()}`);
  }
}

/** @param {Sentence} sentence */
export const cited = ({ message = "", article }) => [message, ...(article ? [" ", make("cite", {}, article)] : [])];

/**
 * @param {v1.OutcomeJson | undefined} outcome
 * @returns {Sentence[]}
 */
export function ending(outcome) {
  if (!outcome?.result || outcome.result === "RESULT_ONGOING") return [];
  return [{ message: `${outcome.score}. ${outcome.message ?? ""}`, article: outcome.article }];
}

/** @param {Scene} next */
export function show(next) {
  scene = next;
  board.show(scene.fen, scene.marks ?? {});
  showClocks(scene.clocks ?? {});
  box("white-side").children[0].textContent = scene.names?.white || "White";
  box("black-side").children[0].textContent = scene.names?.black || "Black";
  box("ruling").className = scene.tone ?? "";
  box("ruling").replaceChildren(...scene.says.map((sentence) => make("p", {}, ...cited(sentence))));
  box("link").hidden = true;
}

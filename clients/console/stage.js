// What the jobs share: the board, the names and clocks beside it, and what is said about it. Each job has a scene of its
// own, and only that of the job in front is drawn.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { View } from "../board/board.js" */
/** @import { Parts } from "./address.js" */
/** @import { Clocks } from "./clocks.js" */
/** @import { Stepper } from "./stepper.js" */
/** @import { Sentence } from "./words.js" */

import { Board } from "../board/board.js";
import { rememberJob } from "./address.js";
import { clockText } from "./clocks.js";
import { box, make, on } from "./dom.js";
import { viewOf } from "./fen.js";
import { useStepper } from "./stepper.js";
import { SIDES, cited } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {string} [fen] Unset for an empty board.
 * @property {v1.VariantJson} [variant]
 * @property {View} [view] What the FEN does not say.
 * @property {(text: string, color: string) => void} [onMove]
 * @property {() => Clocks} [clocks]
 * @property {{ white?: string, black?: string }} [names]
 * @property {Sentence[]} says
 * @property {"good" | "bad"} [tone]
 * @property {HTMLElement[]} [choices] The buttons that answer what is said.
 * @property {Stepper} [stepper]
 * @property {Parts} [address] What a reload needs to show it again.
 * @property {Parts} [link] What "Copy link" gives, if not that.
 * @property {boolean} [isStale] An answer is on its way, to replace it.
 */

/** @type {Record<string, Scene>} */
const scenes = {};
let front = "";

export const jobInFront = () => front;
/** @returns {Scene} */
export const sceneInFront = () => scenes[front] ?? { says: [] };

const board = new Board(box("board"), (text, color) => sceneInFront().onMove?.(text, color), { COLOR_WHITE: box("white-pocket"), COLOR_BLACK: box("black-pocket") });

function drawClocks() {
  const clocks = sceneInFront().clocks?.() ?? {};
  for (const [side, color] of SIDES) {
    const [face, left] = [box(`${side}-clock`), clocks[side]];
    const text = left === undefined ? "" : clockText(Math.max(left, 0));
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("running", clocks.running === color);
  }
}

function draw() {
  const { fen = "", view, names, says, tone = "", choices = [], stepper, address, isStale = false } = sceneInFront();
  board.show({ ...viewOf(fen), ...view });
  drawClocks();
  for (const [side, color] of SIDES) box(`${side}-name`).textContent = names?.[side] || (color === "COLOR_WHITE" ? "White" : "Black");
  box("table").classList.toggle("stale", isStale);
  box("table").classList.toggle("empty", !fen);
  box("ruling").className = tone;
  box("ruling").replaceChildren(...says.map((sentence) => make("p", {}, ...cited(sentence))));
  if (box("choices").contains(document.activeElement)) board.focus();
  box("choices").replaceChildren(...choices);
  box("ruling").scrollTop = choices.length > 0 ? box("ruling").scrollHeight : 0; // The question comes last.
  box("link").hidden = true;
  useStepper(stepper);
  rememberJob({ job: front, ...address });
}

/**
 * @param {string} job
 * @param {Scene} scene
 */
export function show(job, scene) {
  scenes[job] = scene;
  if (job === front) draw();
}

/**
 * Dims the job's board while `work` finds its next scene, and empties it if that fails.
 * @param {string} job
 * @param {string} message
 * @param {AbortSignal} signal That of the work's calls.
 * @param {() => Promise<unknown>} work
 */
export async function replaceScene(job, message, signal, work) {
  show(job, { fen: scenes[job]?.fen, says: [{ message }], isStale: true });
  try {
    await work();
  } catch (error) {
    if (!signal.aborted) show(job, { says: [] });
    throw error;
  }
}

/** @param {string} job */
export function bringToFront(job) {
  front = job;
  draw();
}

export const focusBoard = () => board.focus();

on("flip", "click", () => board.turnTo(box("table").classList.toggle("flipped") ? "COLOR_BLACK" : "COLOR_WHITE"));
setInterval(drawClocks, 100);

// When each change of the game is sent: the user's entries, the tick at a flag, and one that has to be tried again.
/** @import * as v1 from "../typescript/src/index.js" */

import { rememberGame } from "./address.js";
import { Failure } from "./api.js";
import { report } from "./attempt.js";
import { box, find, on } from "./dom.js";
import { Match } from "./match.js";

const RETRY_MS = 2000;

export const match = new Match();
export const autoPress = find("auto-press", HTMLInputElement);

/** @type {(hasChanged: boolean) => void} */
let listener = () => undefined;
/** The last entry, if it was a move or a press whose call failed and may yet succeed. @type {(() => Promise<void>) | undefined} */
let unsent;
let nextTry = 0;

/** @param {typeof listener} draw Runs after each change, whether or not that succeeded. */
export function afterEachChange(draw) {
  listener = draw;
}

const remember = (keepsLast = false) => rememberGame(match.state, { kept: match.kept, presses: autoPress.checked }, keepsLast);

/**
 * @param {() => Promise<void>} work
 * @param {boolean} keepsLast Whether the Back button is to return to the game as it was.
 */
export async function change(work, keepsLast = false) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof DOMException)) listener(false); // The change that overtook it will draw.
    throw error;
  }
  unsent = undefined;
  remember(keepsLast);
  box("flag-error").replaceChildren();
  listener(true);
}

/** An entry does not wait its turn: the user may have made it again because nothing seemed to happen. */
export function checkIsFree() {
  if (!match.takesEntry) throw new Error("That was not entered, as Arbiter had not yet answered.");
}

/**
 * Gives the function that sends the event. It keeps its time, however often it is tried.
 * @param {v1.EventJson} event
 */
export function entryOf(event) {
  const [received, presses] = [new Date().toISOString(), autoPress.checked];
  return async function send() {
    checkIsFree();
    await change(() => match.enter(event, received, presses)).catch((error) => {
      unsent = (event.move || event.pressClock) && error instanceof Failure && error.mayPass ? send : undefined;
      throw error;
    });
  };
}

/** A move that failed may have been in time, so it goes before the tick. */
async function tickAtTheFlag() {
  const { flagTime } = match.game;
  if (!flagTime || match.isWaiting || Date.now() <= Math.max(Date.parse(flagTime), nextTry)) return;
  try {
    if (unsent) await unsent().then(() => box("error").replaceChildren());
    else await change(() => match.tick());
  } catch (error) {
    report(error instanceof Failure ? new Error(`The flag has not been ruled on. ${error.message} Trying again.`) : error, box("flag-error"));
  }
  if (match.game.flagTime === flagTime) nextTry = Date.now() + RETRY_MS;
}

on("auto-press", "change", () => match.state && remember());
setInterval(tickAtTheFlag, 100);

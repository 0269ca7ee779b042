// The game in progress, and the calls that change it. Arbiter stores nothing, so a call that fails or is abandoned has
// changed nothing.
/** @import * as v1 from "../typescript/src/index.js" */

import { Failure, call } from "./api.js";
import { Latest } from "./attempt.js";
import { SIDES } from "./words.js";

/**
 * @typedef {{ state: string, message: string }} Entry The token from before an entry, and what was said of that entry.
 * @typedef {object} Kept What a token does not hold.
 * @property {v1.RulingJson[]} rulings On the last entry.
 * @property {Entry[]} entries Those that can be undone, oldest first.
 * @typedef {Kept & { state?: string, game?: v1.GameJson }} Change
 */

const include = { moves: true, legalMoves: true, actions: true };
const MOST_UNDOS = 100;

/**
 * The side that has moved, and may still make another move in place of that one.
 * @param {v1.GameJson} game
 */
export const whoMayPutRight = (game) => SIDES.find(([side, color]) => color !== game.sideToMove && game[side]?.actions?.includes("move"))?.[1];

/**
 * All that an event can change, besides passing time.
 * @param {v1.GameJson} game
 */
const gistOf = ({ fen, outcome, incidents, drawOffer, movesOwed }) => JSON.stringify([fen, outcome, incidents, drawOffer, movesOwed]);

/**
 * @param {v1.GameJson} game
 * @param {AbortSignal} signal
 */
async function movesInPlaceOfLast(game, signal) {
  if (!whoMayPutRight(game)) return [];
  try {
    return (await call("ListLegalMoves", { position: { fen: game.moves?.at(-1)?.fenBefore, variant: game.variant } }, signal)).moves ?? [];
  } catch (error) {
    if (error instanceof Failure && !error.mayPass) return []; // An earlier illegal move has left no legal position.
    throw error;
  }
}

export class Match {
  state = "";
  /** @type {v1.GameJson} */
  game = {};
  /** @type {Kept} */
  kept = { rulings: [], entries: [] };
  /** The legal moves of whoever may put the last one right. @type {v1.MoveJson[]} */
  corrections = [];
  #calls = new Latest();
  /** The change that is on its way. @type {{ signal: AbortSignal, isTick: boolean } | undefined} */
  #pending;

  get isWaiting() {
    return this.#pending !== undefined;
  }

  /** Whether an entry can be made. It does not wait for a tick, as any event finds a fallen flag. */
  get takesEntry() {
    return this.state !== "" && (this.#pending?.isTick ?? true);
  }

  /** @param {v1.StartGameRequestJson} request */
  start(request) {
    return this.#change(async (signal) => {
      const { state, game, notes = [] } = await call("StartGame", { ...request, time: new Date().toISOString(), include }, signal);
      return { state, game, rulings: notes.map((message) => ({ message })), entries: [] };
    });
  }

  /**
   * @param {string} state
   * @param {Kept} kept
   */
  open(state, kept) {
    return this.#change(async (signal) => ({ ...(await this.#apply({ state }, signal)), ...kept }));
  }

  /**
   * @param {v1.EventJson} event
   * @param {string} received When the user made it.
   * @param {boolean} presses Whether a legal move is to be followed by its press.
   */
  enter(event, received, presses) {
    return this.#change(async (signal) => {
      let answer = await this.#apply({ state: this.state, events: [event], received }, signal);
      const rulings = answer.rulings ?? [];
      const [{ decision, message = "" }] = rulings;
      if (presses && event.move && decision === "DECISION_ACCEPTED" && answer.game?.awaitingPress === event.player) {
        answer = await this.#apply({ state: answer.state, events: [{ player: event.player, pressClock: {} }], received }, signal);
        rulings.push(...(answer.rulings ?? []).filter(({ code }) => code !== "RULING_CODE_MOVE_COMPLETED"));
      }
      const counts = decision !== "DECISION_REFUSED" || gistOf(answer.game ?? {}) !== gistOf(this.game);
      const entries = [...this.kept.entries, ...(counts ? [{ state: this.state, message }] : [])].slice(-MOST_UNDOS);
      return { ...answer, rulings, entries };
    });
  }

  undo() {
    const entries = [...this.kept.entries];
    const { state, message } = /** @type {Entry} */ (entries.pop());
    return this.#change(async (signal) => {
      const answer = await this.#apply({ state, supersedes: this.state }, signal);
      return { ...answer, rulings: [{ message: `Undone: “${message}”` }], entries };
    });
  }

  tick() {
    return this.#change(async (signal) => {
      const answer = await this.#apply({ state: this.state, events: [{ tick: {} }] }, signal);
      // An undo may be what brought the flag down, so its word stays.
      return { ...answer, ...this.kept, rulings: this.kept.rulings.filter(({ decision }) => !decision) };
    }, true);
  }

  /** Time alone opens some actions, such as the claims of the last two minutes. */
  async refreshActions() {
    const { game } = this;
    const request = { state: this.state, received: new Date().toISOString(), include: { actions: true } };
    const { white, black, arbiterActions } = (await call("ApplyEvents", request, undefined, false)).game ?? {};
    Object.assign(game, { white, black, arbiterActions });
  }

  /**
   * @param {v1.ApplyEventsRequestJson} request
   * @param {AbortSignal} signal
   */
  #apply(request, signal) {
    return call("ApplyEvents", { received: new Date().toISOString(), ...request, include }, signal);
  }

  /**
   * Abandons any change that is on its way. This one is made whole, or not at all.
   * @param {(signal: AbortSignal) => Promise<Change>} work
   */
  async #change(work, isTick = false) {
    const signal = this.#calls.next();
    this.#pending = { signal, isTick };
    try {
      const { state = "", game = {}, rulings, entries } = await work(signal);
      const corrections = await movesInPlaceOfLast(game, signal);
      Object.assign(this, { state, game, corrections, kept: { rulings, entries } });
    } finally {
      if (this.#pending?.signal === signal) this.#pending = undefined;
    }
  }
}

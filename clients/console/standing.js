// What is said under the board of a game: the rulings on the last entry, and how things now stand.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Sentence } from "./words.js" */

import { whoMayPutRight } from "./match.js";
import { ending, numbered, words } from "./words.js";

/** @type {Record<string, string>} */
const BREACHES = {
  BREACH_ILLEGAL_MOVE: "illegal move",
  BREACH_KING_TAKEN: "capture of the king",
  BREACH_UNREPLACED_PAWN: "pawn on the last rank",
  BREACH_PRESS_WITHOUT_MOVE: "press without a move",
  BREACH_TWO_HANDS: "move with two hands",
  BREACH_TOUCH_MOVE: "breach of touch-move",
};

/**
 * @param {v1.GameJson} game
 * @param {v1.RulingJson | undefined} ruling What it has just said is not said again.
 */
function openMatters(game, ruling) {
  const { flagged = [], irregularities = [], moves = [], drawOffer, takebackOffer } = game;
  const breaches = ruling?.decision === "DECISION_IRREGULAR" ? irregularities.slice(0, -1) : irregularities;
  return [
    ...flagged.map((color) => `${words(color)}'s flag is down.`),
    ...breaches.map(({ offender, breach = "", ply = 0 }) => {
      const move = breach !== "BREACH_PRESS_WITHOUT_MOVE" && moves[ply - 1];
      return `${words(offender)}'s ${BREACHES[breach]}${move ? ` (${numbered(move)})` : ""} stands so far.`;
    }),
    ...(irregularities.at(-1)?.breach === "BREACH_KING_TAKEN" ? ["The screen shows the board before the king was taken."] : []),
    ...(drawOffer && ruling?.code !== "RULING_CODE_DRAW_OFFERED" ? [`${words(drawOffer)} offers a draw.`] : []),
    ...(takebackOffer && ruling?.code !== "RULING_CODE_TAKEBACK_OFFERED" ? [`${words(takebackOffer)} asks for a takeback.`] : []),
  ];
}

/**
 * @param {v1.GameJson} game
 * @param {v1.RulingJson | undefined} ruling
 */
function whatIsNext(game, ruling) {
  const [mover, owed] = [words(game.sideToMove), (game.movesOwed ?? []).map(({ san }) => san)];
  if (game.stopped) return ruling?.code === "RULING_CODE_CLOCKS_STOPPED" ? [] : ["The clocks are stopped."];
  if (whoMayPutRight(game)) return ruling?.decision === "DECISION_IRREGULAR" ? [] : [`${words(whoMayPutRight(game))} may still put the move right.`];
  if (owed.length > 0) return ruling?.code === "RULING_CODE_TOUCH_OBLIGES" ? [] : [`${mover} must play ${owed.length > 1 ? "one of " : ""}${owed.join(", ")}.`];
  return [`${mover} to move.`];
}

/**
 * @param {v1.GameJson} game
 * @param {v1.RulingJson[]} rulings
 * @returns {Sentence[]}
 */
export function standing(game, rulings) {
  const { outcome, waiting } = game;
  const said = rulings.filter(({ message }) => message !== outcome?.message && message !== waiting?.message);
  if (game.phase === "PHASE_OVER") return [...said, ...ending(outcome)];
  const now = [...openMatters(game, rulings[0]), ...(waiting?.blocksPlay ? [] : whatIsNext(game, rulings[0]))].join(" ");
  const question = waiting ? [{ message: `For the arbiter: ${waiting.message}`, article: waiting.article }] : [];
  return [...said, ...(now ? [{ message: now }] : []), ...question];
}

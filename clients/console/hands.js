// What a hand may do on the board of a game, and the event that each gesture is.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { View } from "../board/board.js" */

import { viewOf } from "./fen.js";
import { whoMayPutRight } from "./match.js";
import { SIDES } from "./words.js";

/**
 * A move is put right from the position before it, but its piece is picked up where it now stands.
 * @param {v1.GameJson} game
 */
function displacement({ fen = "", lastMove: { origin = "", target = "" } = {} }) {
  const hasLeft = !viewOf(fen).pieces?.some(({ square }) => square === origin);
  return { origin, standsOn: hasLeft ? target : origin };
}

/**
 * @param {v1.GameJson} game
 * @param {v1.MoveJson[]} corrections The moves that could take the place of the last one.
 * @returns {View}
 */
export function handsOn(game, corrections) {
  const { origin, standsOn } = displacement(game);
  const { pieces = [] } = viewOf(game.fen ?? "");
  const isOf = (/** @type {string | undefined} */ color, /** @type {string} */ move) => pieces.some((piece) => piece.color === color && move.startsWith(piece.square ?? ""));
  const again = corrections.map(({ uci = "" }) => (uci.startsWith(origin) ? standsOn + uci.slice(2) : uci)).filter((move) => isOf(whoMayPutRight(game), move));
  return {
    ...viewOf(game.fen ?? "", [...(game.legalMoves ?? []).map(({ uci = "" }) => uci), ...again]),
    players: SIDES.filter(([side]) => game[side]?.actions?.includes("move")).map(([, color]) => color),
    anywhere: true,
  };
}

/**
 * @param {v1.GameJson} game
 * @param {string} text In UCI, by the board as it stands.
 * @param {string} color Of the piece that was moved.
 * @returns {v1.EventJson}
 */
export function eventOf(game, text, color) {
  const player = /** @type {v1.ColorJson} */ (color);
  const { origin, standsOn } = displacement(game);
  if (player !== whoMayPutRight(game) || !text.startsWith(standsOn)) return { player, move: { text } };
  return text.slice(2) === origin ? { player, retractMove: {} } : { player, move: { text: origin + text.slice(2) } };
}

/**
 * Whose a typed move is.
 * @param {v1.GameJson} game
 */
export const typist = (game) => whoMayPutRight(game) ?? game.sideToMove;

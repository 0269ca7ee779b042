// What a hand may do on the board of a game, and the event that each gesture is.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { View } from "../board/board.js" */

import { viewOf } from "./fen.js";
import { whoMayPutRight } from "./match.js";
import { isOverTheBoard } from "./setup.js";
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
  const view = viewOf(game.fen ?? "", [...(game.legalMoves ?? []).map(({ uci = "" }) => uci), ...again]);
  return {
    ...view,
    promotions: view.promotions + (isOverTheBoard(game.ruleset) ? "p" : ""),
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
  if (player !== whoMayPutRight(game)) return { player, move: { text } };
  if (text.startsWith(standsOn)) return text.slice(2) === origin ? { player, retractMove: {} } : { player, move: { text: origin + text.slice(2) } };
  // Only the rook of a castling stands where it did not before. To move it is to take that move back.
  const stoodThere = viewOf(game.moves?.at(-1)?.fenBefore ?? "").pieces?.some(({ square = "" }) => text.startsWith(square));
  return stoodThere ? { player, move: { text } } : { player, retractMove: {} };
}

/**
 * Whose a typed move may be. While one side may put its move right and the other may reply, it is theirs who alone has it as a legal move.
 * @param {v1.GameJson} game
 * @param {v1.MoveJson[]} corrections
 * @param {string} text
 */
export function authorsOf(game, corrections, text) {
  const mender = whoMayPutRight(game);
  if (!mender) return [game.sideToMove];
  const bare = (/** @type {string} */ move) => move.replace(/[-+#=x]/g, "");
  const isAmong = (/** @type {v1.MoveJson[]} */ moves) => moves.some(({ san = "", uci }) => bare(san) === bare(text) || uci === bare(text));
  const [mends, replies] = [isAmong(corrections), isAmong(game.legalMoves ?? [])];
  return mends === replies ? [mender, game.sideToMove] : [mends ? mender : game.sideToMove];
}

/**
 * The moves that name a piece for the pawn that the last move left on its last rank.
 * @param {v1.GameJson} game
 * @param {v1.MoveJson[]} corrections
 */
export const promotionsOwed = ({ lastMove }, corrections) => (lastMove?.illegal ? corrections.filter(({ uci = "" }) => uci[4] && uci.slice(0, 4) === lastMove.uci) : []);

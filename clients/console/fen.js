// Reads where the pieces stand in a FEN. Where they can go comes from Arbiter's lists of moves.
/** @import { View } from "../board/board.js" */

import { ROLES } from "../board/pieces.js";

/** @param {string} letter */
const kindOf = (letter) => ({ color: letter === letter.toLowerCase() ? "COLOR_BLACK" : "COLOR_WHITE", role: ROLES[letter.toLowerCase()] });

/**
 * @param {string} fen Empty for an empty board.
 * @param {string[]} moves In UCI.
 * @returns {View}
 */
export function viewOf(fen, moves = []) {
  const [placement, inHand = ""] = fen.split(" ")[0].split(/[[\]]/);
  const letters = placement.replace(/[/~]/g, "").replace(/\d/g, (count) => " ".repeat(Number(count)));
  const movesFrom = (/** @type {string} */ place) => moves.filter((move) => move.startsWith(place));
  const targetsFrom = (/** @type {string} */ place) => movesFrom(place).map((move) => move.slice(2, 4));
  return {
    pieces: [...letters].flatMap((letter, index) => {
      const square = "abcdefgh"[index % 8] + (8 - (index >> 3));
      return letter === " " ? [] : { ...kindOf(letter), square, targets: targetsFrom(square), promotes: movesFrom(square).some((move) => move[4]) };
    }),
    pockets: [...new Set(inHand)].map((letter) => ({ ...kindOf(letter), count: inHand.split(letter).length - 1, targets: targetsFrom(`${letter.toUpperCase()}@`) })),
    promotions: [..."qrbnk"].filter((letter) => moves.some((move) => move[4] === letter)).join(""),
  };
}

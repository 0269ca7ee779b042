// The API's values, in words.
/** @import * as v1 from "../typescript/src/index.js" */

import { make } from "./dom.js";

/** @typedef {{ message?: string, article?: string }} Sentence */

export const SIDES = /** @type {const} */ ([["white", "COLOR_WHITE"], ["black", "COLOR_BLACK"]]);

/**
 * "VARIANT_THREE_CHECK" becomes "Three check".
 * @param {string | undefined} value
 */
export function words(value = "") {
  const rest = value.slice(value.indexOf("_") + 1).replaceAll("_", " ");
  return rest.charAt(0) + rest.slice(1).toLowerCase();
}

/**
 * Such as "12… Nf6".
 * @param {{ number?: number, player?: string, san?: string, uci?: string, text?: string }} move
 */
export const numbered = ({ number, player, san, uci, text }) => `${number}${player === "COLOR_WHITE" ? "." : "…"} ${text ?? (san || uci)}`;

/**
 * As in a list of moves, where Black's need no number.
 * @param {v1.PlayedMoveJson & { text?: string }} move
 */
export const listed = (move) => (move.player === "COLOR_WHITE" || move.ply === 1 ? numbered(move) : (move.text ?? (move.san || move.uci) ?? ""));

/** @param {Sentence} sentence */
export const cited = ({ message = "", article }) => [message, ...(article ? [" ", make("cite", {}, article)] : [])];

/**
 * @param {v1.OutcomeJson | undefined} outcome
 * @returns {Sentence[]}
 */
export function ending(outcome) {
  if (!outcome?.result || outcome.result === "RESULT_ONGOING") return [];
  return [{ message: `${outcome.score === "*" ? "" : `${outcome.score}. `}${outcome.message ?? ""}`, article: outcome.article }];
}

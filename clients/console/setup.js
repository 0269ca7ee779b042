// The form for a new game, and the lists of variants and rulesets.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Parts } from "./address.js" */

import { call, loadEnums, valuesOf } from "./api.js";
import { find, on } from "./dom.js";
import { words } from "./words.js";

const fields = {
  fen: find("fen", HTMLInputElement),
  variant: find("variant", HTMLSelectElement),
  ruleset: find("ruleset", HTMLSelectElement),
  time: find("time-control", HTMLInputElement),
};

/** @type {Set<string | undefined>} */
let overTheBoard = new Set();

/** @param {string | undefined} ruleset */
export const isOverTheBoard = (ruleset) => overTheBoard.has(ruleset);

/** At a real board, White's clock runs from the start. */
function suggestWaiting() {
  find("wait", HTMLInputElement).checked = !isOverTheBoard(fields.ruleset.value);
}
on("ruleset", "change", suggestWaiting);

/** Does nothing once it has succeeded. */
export async function fillChoices() {
  if (fields.ruleset.length > 0) return;
  const [{ rulesets = [], descriptions = {} }] = await Promise.all([call("ListRulesets", {}), loadEnums()]);
  for (const select of [fields.variant, find("mate-variant", HTMLSelectElement)]) {
    select.replaceChildren(...valuesOf("Variant").map((variant) => new Option(words(variant), variant)));
  }
  overTheBoard = new Set(rulesets.filter(({ completion }) => completion !== "COMPLETION_ON_RECEIPT").map(({ name }) => name));
  const options = () => rulesets.map(({ name = "" }) => Object.assign(new Option(name), { title: descriptions[name] }));
  fields.ruleset.replaceChildren(...options());
  // Where none is named, a finding says if it would vanish under the ruleset of the site that wrote the game.
  find("review-ruleset", HTMLSelectElement).replaceChildren(new Option("The default", ""), ...options());
}

/**
 * @param {string} text A FEN, a Chess960 number, or nothing.
 * @param {string} variant
 * @returns {v1.PositionJson}
 */
export function positionOf(text, variant) {
  const given = text.trim();
  if (!/^\d+$/.test(given)) return { fen: given || undefined, variant: /** @type {v1.VariantJson} */ (variant) };
  if (variant !== "VARIANT_STANDARD" && variant !== "VARIANT_CHESS960") {
    throw new Error(`A number names a start in Chess960, but the variant is ${words(variant)}. Choose Chess960, or give a FEN.`);
  }
  return { chess960Number: Number(given), variant: "VARIANT_CHESS960" };
}

/** @returns {v1.StartGameRequestJson} */
export function gameInForm() {
  const shorthand = fields.time.value.trim();
  return {
    position: positionOf(fields.fen.value, fields.variant.value),
    ruleset: { name: fields.ruleset.value },
    ...(shorthand && { timeControl: { shorthand }, startClocksAfterFirstMoves: find("wait", HTMLInputElement).checked }),
  };
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} name
 * @param {string} value
 */
export function fillFromLink(field, name, value) {
  if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) {
    throw new Error(`The link names a ${name} that this server does not know: ${value}`);
  }
  field.value = value;
}

/**
 * False if the link describes no game.
 * @param {Parts} link
 */
export function fillForm(link) {
  const given = Object.entries(fields).filter(([name]) => link[name] !== undefined);
  if (given.length === 0) return false;
  find("setup-form", HTMLFormElement).reset();
  for (const [name, field] of given) fillFromLink(field, name, link[name] ?? "");
  suggestWaiting();
  return true;
}

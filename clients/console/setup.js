// The form that names a position and its rules, and the link that carries it.
/** @import * as v1 from "../typescript/src/index.js" */

import { call, listVariants } from "./api.js";
import { find, words } from "./dom.js";

const fields = {
  fen: find("fen", HTMLInputElement),
  variant: find("variant", HTMLSelectElement),
  ruleset: find("ruleset", HTMLSelectElement),
  time: find("time-control", HTMLInputElement),
};

export async function fillChoices() {
  const [variants, { rulesets = [], descriptions = {} }] = await Promise.all([listVariants(), call("ListRulesets", {})]);
  for (const select of [fields.variant, find("mate-variant", HTMLSelectElement)]) {
    select.append(...variants.map((variant) => new Option(words(variant), variant)));
  }
  for (const select of [fields.ruleset, find("review-ruleset", HTMLSelectElement)]) {
    select.append(...rulesets.map(({ name = "" }) => Object.assign(new Option(name), { title: descriptions[name] })));
  }
}

/** @returns {v1.PositionJson} */
export function position() {
  const text = fields.fen.value.trim();
  if (/^\d+$/.test(text)) return { chess960Number: Number(text), variant: "VARIANT_CHESS960" };
  return { fen: text || undefined, variant: /** @type {v1.VariantJson} */ (fields.variant.value) };
}

export const rules = () => ({ ruleset: fields.ruleset.value, timeControl: fields.time.value.trim() });

/**
 * It is all in the fragment, which a browser does not send to any server.
 * @param {string} job
 * @param {{ fen: string, variant?: string, ruleset?: string, timeControl?: string }} shown
 */
export function linkTo(job, { fen, variant = "VARIANT_STANDARD", ruleset = "online", timeControl = "" }) {
  const link = new URL(location.href);
  link.hash = String(new URLSearchParams({ job, fen, variant, ruleset, time: timeControl }));
  return link.href;
}

/** Fills in the form from the page's address, and gives the job that it names. */
export function followLink() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [name, field] of Object.entries(fields)) {
    const value = given.get(name);
    if (value === null) continue;
    const before = field.value;
    field.value = value;
    if (field.value === value) continue;
    field.value = before;
    throw new Error(`The link names a ${name} that this server does not know: ${value}`);
  }
  return given.get("job") ?? "play";
}

// Calls to Arbiter, each of which is listed as a curl command.
/** @import * as v1 from "../typescript/src/index.js" */

import { box, button, copy, make } from "./dom.js";

/**
 * @typedef {{
 *   StartGame: [v1.StartGameRequestJson, v1.StartGameResponseJson],
 *   ApplyEvents: [v1.ApplyEventsRequestJson, v1.ApplyEventsResponseJson],
 *   AnalyzeWinnability: [v1.AnalyzeWinnabilityRequestJson, v1.AnalyzeWinnabilityResponseJson],
 *   ListLegalMoves: [v1.ListLegalMovesRequestJson, v1.ListLegalMovesResponseJson],
 *   ListRulesets: [v1.ListRulesetsRequestJson, v1.ListRulesetsResponseJson],
 * }} Methods
 */

const MOST_LISTED = 30;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {string} path The method, with any query.
 * @param {string} type
 * @param {string | File} body
 */
async function post(path, type, body) {
  const url = new URL(`arbiter.v1.ArbiterService/${path}`, location.href).href;
  const data = typeof body === "string" ? `--data-raw ${quoted(body)}` : `--data-binary ${quoted(`@./${body.name}`)}`;
  const command = `curl ${quoted(url)} -H 'content-type: ${type}' ${data}`;
  const title = make("b", {}, path.split("?")[0]);
  const text = make("pre", { tabindex: "0" }, command);
  const control = button("Copy", () => copy(command, control, () => getSelection()?.selectAllChildren(text)), { class: "quiet" });
  const list = box("requests");
  list.prepend(make("li", {}, make("div", { class: "row" }, title, control), text));
  list.children[MOST_LISTED]?.remove();

  const response = await fetch(url, { method: "POST", headers: { "content-type": type }, body }).catch(() => {
    throw new Error("Arbiter cannot be reached, or the request was too large for it.");
  });
  title.after(make("span", { class: "hint grow" }, String(response.status)));
  if (response.ok) return response.json();
  const failure = await response.json().catch(() => ({}));
  if (failure.code === "resource_exhausted") throw new Error(`Too large for one call (${failure.message}). For a long PGN, use "arbiter review".`);
  throw new Error(failure.message ?? `The server answered ${response.status}.`);
}

/**
 * @template {keyof Methods} M
 * @param {M} method
 * @param {Methods[M][0]} request
 * @returns {Promise<Methods[M][1]>}
 */
export const call = (method, request) => post(method, "application/json", JSON.stringify(request));

/**
 * @param {string | File} pgn
 * @param {Record<string, string>} options
 * @returns {Promise<v1.ReviewGamesResponseJson[]>}
 */
export async function review(pgn, options) {
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  return (await post(`ReviewPgn?${query}`, "application/x-chess-pgn", pgn)).reviews;
}

/** @returns {Promise<string[]>} */
export async function listVariants() {
  const api = await (await fetch("openapi.json")).json();
  return api.components.schemas["arbiter.v1.Variant"].enum.slice(1);
}

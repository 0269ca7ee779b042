// Calls to Arbiter. Each has a timeout, and throws an AbortError once its signal is aborted.
/** @import * as v1 from "../typescript/src/index.js" */

import { listRequest } from "./requests.js";

/**
 * @typedef {{
 *   StartGame: [v1.StartGameRequestJson, v1.StartGameResponseJson],
 *   ApplyEvents: [v1.ApplyEventsRequestJson, v1.ApplyEventsResponseJson],
 *   AnalyzeWinnability: [v1.AnalyzeWinnabilityRequestJson, v1.AnalyzeWinnabilityResponseJson],
 *   ListLegalMoves: [v1.ListLegalMovesRequestJson, v1.ListLegalMovesResponseJson],
 *   BatchValidateMove: [v1.BatchValidateMoveRequestJson, v1.BatchValidateMoveResponseJson],
 *   ListRulesets: [v1.ListRulesetsRequestJson, v1.ListRulesetsResponseJson],
 * }} Methods
 */

const USUAL_SECONDS = 8;
const SEARCH_SECONDS = 60;
const SERVICE = "arbiter.v1.ArbiterService";

export class Failure extends Error {
  /**
   * @param {string} message
   * @param {boolean} mayPass The same call could succeed later.
   * @param {string} field The one at fault.
   */
  constructor(message, mayPass, field = "") {
    super(message);
    this.mayPass = mayPass;
    this.field = field;
  }
}

/** What the page calls the fields that a user fills in. @type {[RegExp, string][]} */
const LABELS = [[/(^position|\.fen$)/, "Position"], [/^time_control/, "Time control"], [/\.(text|move)$/, "Move"], [/^state$/, "Token"], [/encoding$/, "Encoding"], [/language$/, "Language"], [/^pgn$/, "PGN"]];

/**
 * @param {Response} response
 * @param {{ code?: string, message?: string }} body
 */
function failureIn({ status, headers }, { code, message = `The server answered ${status}.` }) {
  if (code === "resource_exhausted") return new Failure('That is too large for one call. For a long PGN, use the command "arbiter review".', false);
  const field = headers.get("arbiter-field") ?? "";
  const [, label = field] = LABELS.find(([pattern]) => pattern.test(field)) ?? [];
  return new Failure(message.replace(`${field}:`, `${label}:`), status !== 400 && code !== "unimplemented", field);
}

/**
 * @param {URL} url
 * @param {RequestInit} request
 * @param {number} seconds
 * @param {HTMLElement} [status] Where to say how it ended.
 */
async function ask(url, request, seconds, status) {
  const timeout = AbortSignal.timeout(seconds * 1000);
  let [response, text] = [Response.error(), ""];
  try {
    response = await fetch(url, { ...request, signal: AbortSignal.any([timeout, ...(request.signal ? [request.signal] : [])]) });
    text = await response.text();
  } catch {
    request.signal?.throwIfAborted();
    const tooLarge = request.body instanceof File ? ", or the file is too large for it" : "";
    throw new Failure(timeout.aborted ? `Arbiter did not answer within ${seconds} seconds.` : `Arbiter cannot be reached${tooLarge}.`, true);
  } finally {
    status?.classList.remove("pending");
    status?.append(String(response.status || "no answer"));
  }
  request.signal?.throwIfAborted();
  if (!response.headers.get("content-type")?.includes("json")) throw new Failure(`Something other than Arbiter answered, with status ${response.status}.`, true);
  if (!response.ok) throw failureIn(response, JSON.parse(text));
  return JSON.parse(text);
}

/**
 * @param {string} path The method, with any query.
 * @param {string} type
 * @param {string | File} body
 * @param {{ signal?: AbortSignal, seconds: number, isListed: boolean }} options
 */
function post(path, type, body, { signal, seconds, isListed }) {
  const url = new URL(`${SERVICE}/${path}`, location.href);
  return ask(url, { method: "POST", headers: { "content-type": type }, body, signal }, seconds, isListed ? listRequest(url, type, body) : undefined);
}

/**
 * @template {keyof Methods} M
 * @param {M} method
 * @param {Methods[M][0]} request
 * @param {AbortSignal} [signal]
 * @param {boolean} isListed False for a call that the user did not cause.
 * @returns {Promise<Methods[M][1]>}
 */
export function call(method, request, signal, isListed = true) {
  const seconds = method === "AnalyzeWinnability" ? SEARCH_SECONDS : USUAL_SECONDS;
  return post(method, "application/json", JSON.stringify(request), { signal, seconds, isListed });
}

/**
 * @param {string | File} pgn
 * @param {Record<string, string>} options
 * @param {AbortSignal} signal
 * @returns {Promise<v1.ReviewGamesResponseJson[]>}
 */
export async function review(pgn, options, signal) {
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  return (await post(`ReviewPgn?${query}`, "application/x-chess-pgn", pgn, { signal, seconds: SEARCH_SECONDS, isListed: true })).reviews;
}

/** @type {Record<string, { enum: string[] }>} */
let schemas = {};

export async function loadEnums() {
  ({ schemas } = (await ask(new URL("openapi.json", location.href), {}, USUAL_SECONDS)).components);
}

/**
 * All but the unspecified one, once they are loaded.
 * @param {string} name Such as "Variant".
 */
export const valuesOf = (name) => schemas[`arbiter.v1.${name}`].enum.slice(1);

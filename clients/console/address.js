// The page's address says what is shown, and holds the game in progress, so that a reload or a link brings them back.
// It is all in the fragment, which a browser does not send to any server.

/** @typedef {Record<string, string | undefined>} Parts */

/** @returns {Parts} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Parts} parts */
export function linkTo(parts) {
  const link = new URL(location.href);
  link.hash = String(new URLSearchParams(Object.entries(parts).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]))));
  return link.href;
}

/**
 * In base64's other alphabet, which needs no escapes. Arbiter reads both.
 * @param {string} token
 */
export const forLink = (token) => token.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** @param {Parts} parts Those of the job that is shown. */
export function rememberJob(parts) {
  const link = linkTo({ ...parts, game: readAddress().game });
  if (link !== location.href) history.replaceState(history.state, "", link);
}

/**
 * @param {string} token
 * @param {unknown} extras What a reload keeps and a link does not. It comes back as `history.state`.
 * @param {boolean} keepsLast Whether the Back button is to return to the game that was there.
 */
export function rememberGame(token, extras, keepsLast) {
  history[keepsLast ? "pushState" : "replaceState"](extras, "", linkTo({ ...readAddress(), game: forLink(token) }));
}

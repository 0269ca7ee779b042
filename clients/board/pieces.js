// The pieces' letters, names and pictures.

/** @typedef {{ color?: string, role?: string }} Kind As the API names them. */

// cm-chessboard's own pictures have other licences than its code.
export const SPRITE = new URL("pieces.svg", import.meta.url).href;

/** By their letters in FEN and UCI. @type {Record<string, string>} */
export const ROLES = { p: "ROLE_PAWN", n: "ROLE_KNIGHT", b: "ROLE_BISHOP", r: "ROLE_ROOK", q: "ROLE_QUEEN", k: "ROLE_KING" };

/** @param {string | undefined} color */
export const sideOf = (color) => (color === "COLOR_BLACK" ? "b" : "w");

/** @param {Kind} kind */
export const letterOf = ({ role }) => Object.keys(ROLES).find((letter) => ROLES[letter] === role) ?? "";

/**
 * As cm-chessboard and the sprite have it, such as "wn".
 * @param {Kind} kind
 */
export const codeOf = (kind) => sideOf(kind.color) + letterOf(kind);

/**
 * Such as "white knight".
 * @param {Kind} kind
 */
export const nameOf = ({ color, role }) => `${color} ${role}`.replace(/COLOR_|ROLE_/g, "").toLowerCase();

/** @param {Kind} kind */
export function pictureOf(kind) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 40 40");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#${codeOf(kind)}`); // cm-chessboard has put the sprite in the page.
  svg.append(use);
  return svg;
}

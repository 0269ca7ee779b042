// Finds a game's token in what was pasted.

const BASE64 = /^[\w+/-]{16,}={0,2}$/;

/**
 * It may be bare or quoted, in base64 or in a database's hexadecimal, and wrapped over lines. It may follow a label, be the `state` in
 * some JSON, or be in a link to the console.
 * @param {string} text
 */
export function tokenIn(text) {
  const given = text.trim();
  const named = /(?:^|[{,])\s*["']?state["']?\s*:\s*["']([^"']*)["']/.exec(given) ?? /^https?:\S*?[#&](?:token|game)=([\w-]+)/.exec(given);
  const bare = (named?.[1] ?? given.replace(/^(state|token)\s*[:=]\s*/i, "").replace(/^["'](.*)["'],?$/s, "$1"))
    .replace(/\s*\n\s*/g, "")
    .replace(/(?:\\u00|%)([\da-f]{2})|\\\//gi, (_, code) => (code ? String.fromCharCode(parseInt(code, 16)) : "/"));
  const hex = /^(?:\\x|0x)?((?:[\da-f]{2}){20,})$/i.exec(bare)?.[1];
  if (hex) return btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))));
  return BASE64.test(bare) ? bare : undefined;
}

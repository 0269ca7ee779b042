// A row of buttons each for White, Black and the arbiter.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Action } from "./actions.js" */

import { actionsOf } from "./actions.js";
import { box, button, once } from "./dom.js";
import { SIDES } from "./words.js";

const SENDERS = /** @type {const} */ ([...SIDES, ["arbiter", undefined]]);
const RANKS = ["urgent", "usual", "rare"];

/** What each row was drawn from. A row that has not changed is left alone, with the focus or a press in it. @type {Record<string, string>} */
const drawn = {};

/**
 * @param {HTMLElement} row
 * @param {boolean} isExpanded Whether its rare buttons show.
 */
function expand(row, isExpanded) {
  row.classList.toggle("expanded", isExpanded);
  row.querySelector(".more")?.setAttribute("aria-expanded", String(isExpanded));
}

/**
 * @param {v1.GameJson} game
 * @param {(action: Action, player: v1.ColorJson | undefined) => void} take
 */
export function drawSenders(game, take) {
  for (const [name, player] of SENDERS) {
    const row = box(`${name}-actions`);
    const actions = actionsOf(game, player).sort((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank));
    if (drawn[name] === JSON.stringify(actions)) continue;
    drawn[name] = JSON.stringify(actions);
    const hadFocus = row.contains(document.activeElement);
    const buttons = actions.map((action) => button(action.label, once(() => take(action, player)), { class: action.rank }));
    const more = button("More", () => expand(row, !row.classList.contains("expanded")), { class: "quiet more" });
    const firstRare = actions.findIndex(({ rank }) => rank === "rare");
    row.replaceChildren(...(firstRare < 0 ? buttons : buttons.toSpliced(firstRare, 0, more)));
    expand(row, row.classList.contains("expanded"));
    if (hadFocus) row.focus({ preventScroll: true });
  }
}

/** After an entry: puts the rare buttons away, and brings any urgent one into view. */
export function tidySenders() {
  for (const [name] of SENDERS) {
    const row = box(`${name}-actions`);
    if (row.querySelector(".rare:focus")) row.focus({ preventScroll: true });
    expand(row, false);
  }
  if (!box("play").hidden) box("panels").scrollTop = 0;
  box("senders").querySelector(".urgent")?.scrollIntoView({ block: "nearest" });
}

// Stepping through a line of moves: the list, the four buttons and the arrow keys.

import { attempt, box, button, make, on } from "./dom.js";

/** @type {Stepper | undefined} */
let current;

export class Stepper {
  ply = 0;
  #list;
  #buttons;
  #showPly;

  /**
   * @param {HTMLElement} list
   * @param {{ label: string, noted?: boolean }[]} moves
   * @param {(ply: number) => unknown} showPly
   */
  constructor(list, moves, showPly) {
    this.#list = list;
    this.#showPly = showPly;
    // The arrow keys reach each move, so Tab need not.
    this.#buttons = moves.map(({ label, noted }, i) => button(label, () => this.go(i + 1), { tabindex: "-1", class: noted ? "noted" : "" }));
    list.replaceChildren(...this.#buttons.map((each) => make("li", {}, each)));
  }

  /** @param {number} ply */
  go(ply) {
    const last = this.#buttons.length;
    this.ply = Math.max(0, Math.min(ply, last));
    useStepper(last > 0 ? this : undefined);
    this.#buttons.forEach((each, i) => (each.ariaCurrent = String(i + 1 === this.ply)));
    this.#list.scrollTop = (this.#buttons[this.ply - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    box("first").ariaDisabled = box("previous").ariaDisabled = String(this.ply === 0);
    box("next").ariaDisabled = box("last").ariaDisabled = String(this.ply === last);
    return this.#showPly(this.ply);
  }
}

/** @param {Stepper | undefined} stepper */
export function useStepper(stepper) {
  current = stepper;
  box("stepper").hidden = !stepper;
}

/** @param {{ ply?: number, number?: number, player?: string, san?: string, uci?: string }} move */
export function labelOf({ ply, number, player, san, uci }) {
  return (player === "COLOR_WHITE" ? `${number}. ` : ply === 1 ? `${number}… ` : "") + (san || uci);
}

for (const [id, key, step] of /** @type {const} */ ([
  ["first", "Home", -Infinity],
  ["previous", "ArrowLeft", -1],
  ["next", "ArrowRight", 1],
  ["last", "End", Infinity],
])) {
  const move = () => current?.go(current.ply + step);
  on(id, "click", move);
  document.addEventListener("keydown", (event) => {
    const isTaken = event.target instanceof Element && event.target.matches("input, textarea, select, [role=tab]");
    if (event.key !== key || !current || isTaken || event.altKey || event.metaKey) return;
    event.preventDefault();
    attempt(move);
  });
}

// Stepping through a line of moves: the list, the four buttons and the arrow keys.

import { attempt } from "./attempt.js";
import { box, button, make, on } from "./dom.js";

/** @type {Stepper | undefined} */
let current;

export class Stepper {
  ply = 0;
  last;
  #list;
  #buttons;
  #showPly;

  /**
   * @param {HTMLElement} list
   * @param {{ label: string, noted?: boolean }[]} moves
   * @param {(ply: number) => unknown} showPly
   */
  constructor(list, moves, showPly) {
    this.last = moves.length;
    this.#list = list;
    this.#showPly = showPly;
    // The arrow keys reach each move, so Tab need not.
    this.#buttons = moves.map(({ label, noted }, i) => button(label, () => attempt(() => this.go(i + 1)), { tabindex: "-1", class: noted ? "noted" : "" }));
    list.replaceChildren(...this.#buttons.map((each) => make("li", {}, each)));
  }

  /** @param {number} ply */
  go(ply) {
    this.#buttons[this.ply - 1]?.removeAttribute("aria-current");
    this.ply = Math.max(0, Math.min(ply, this.last));
    this.#buttons[this.ply - 1]?.setAttribute("aria-current", "true");
    this.#list.scrollTop = (this.#buttons[this.ply - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    return this.#showPly(this.ply);
  }
}

/**
 * Gives the four buttons and the keys to this stepper.
 * @param {Stepper | undefined} stepper
 */
export function useStepper(stepper) {
  current = stepper;
  box("first").ariaDisabled = box("previous").ariaDisabled = String(!stepper?.ply);
  box("next").ariaDisabled = box("last").ariaDisabled = String(stepper?.ply === stepper?.last);
}

for (const [id, key, step] of /** @type {const} */ ([
  ["first", "Home", -Infinity],
  ["previous", "ArrowLeft", -1],
  ["next", "ArrowRight", 1],
  ["last", "End", Infinity],
])) {
  const move = () => current && attempt(() => current?.go(current.ply + step));
  on(id, "click", move);
  document.addEventListener("keydown", (event) => {
    const isTaken = event.target instanceof Element && event.target.matches("input, textarea, select, [role=tab]");
    if (event.key !== key || !current || isTaken || event.altKey || event.metaKey) return;
    event.preventDefault();
    move();
  });
}

// The board for a keyboard and a screen reader: a button over each square, which says what is there. A pointer passes through.
/** @import { Marks, Piece } from "./drawing.js" */

import { nameOf } from "./pieces.js";

/** @type {Record<string, string>} */
const SPOKEN = { check: "in check", fault: "at fault", target: "can be reached", touched: "touched", owed: "a move is owed here", wall: "a wall", shut: "shut off" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const FROM_WHITES_SIDE = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
const FIRST_FOCUS = FROM_WHITES_SIDE.indexOf("e2");

export class Squares {
  #buttons = FROM_WHITES_SIDE.map(() => document.createElement("button"));
  #names = FROM_WHITES_SIDE;
  #takesInput = false;

  /**
   * @param {HTMLElement} board
   * @param {(square: string) => void} onChoose
   */
  constructor(board, onChoose) {
    const grid = Object.assign(document.createElement("div"), { className: "squares", role: "group" });
    grid.ariaLabel = "Chessboard. Arrow keys move; Enter picks a piece, and then its square.";
    this.#buttons.forEach((button, index) => {
      Object.assign(button, { type: "button", tabIndex: index === FIRST_FOCUS ? 0 : -1 });
      button.addEventListener("click", () => onChoose(this.#names[index]));
      button.addEventListener("keydown", (event) => this.#step(event, index));
      button.addEventListener("focus", () => this.#buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1)));
    });
    grid.append(...this.#buttons);
    board.append(grid);
  }

  /** @param {string} side "w" or "b", to be at the bottom from the next `describe`. */
  turnTo(side) {
    this.#names = side === "w" ? FROM_WHITES_SIDE : FROM_WHITES_SIDE.toReversed();
  }

  /**
   * @param {Piece[]} pieces
   * @param {Marks} marks
   * @param {boolean} takesInput Otherwise the arrow keys are left to the page.
   */
  describe(pieces, marks, takesInput) {
    this.#takesInput = takesInput;
    this.#buttons.forEach((button, index) => {
      const name = this.#names[index];
      const piece = pieces.find(({ square }) => square === name);
      const remarks = Object.keys(SPOKEN).filter((mark) => marks[mark]?.includes(name));
      button.ariaLabel = [name, piece ? nameOf(piece) : "empty", ...remarks.map((mark) => SPOKEN[mark])].join(", ");
      button.ariaPressed = takesInput ? String(marks.held?.includes(name)) : null;
    });
  }

  focus() {
    this.#buttons.find(({ tabIndex }) => tabIndex === 0)?.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #step(event, index) {
    const step = STEPS[event.key];
    if (!step || !this.#takesInput) return;
    event.preventDefault();
    if (Math.abs(step) === 8 || (index + step) >> 3 === index >> 3) this.#buttons[index + step]?.focus();
  }
}

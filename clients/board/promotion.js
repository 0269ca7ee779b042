// The dialog that asks what a pawn becomes. cm-chessboard's has room for four pieces, and antichess has five.

import { ROLES, nameOf, pictureOf } from "./pieces.js";

export class Promotion {
  #dialog = Object.assign(document.createElement("dialog"), { className: "promotion", ariaLabel: "Promote the pawn" });
  /** @type {((letter: string | undefined) => void) | undefined} */
  #onAnswer;

  /** @param {HTMLElement} board */
  constructor(board) {
    board.append(this.#dialog);
    this.#dialog.addEventListener("click", ({ target, detail }) => {
      if (detail > 1) return; // The rest of a double click on the pawn's square.
      const onAnswer = this.#onAnswer;
      this.close();
      onAnswer?.(/** @type {Element} */ (target).closest("button")?.value);
    });
  }

  /**
   * @param {string | undefined} color
   * @param {string} letters Those of the pieces to offer.
   * @param {(letter: string | undefined) => void} onAnswer Gets no letter for a click beside the pieces.
   */
  ask(color, letters, onAnswer) {
    this.#onAnswer = onAnswer;
    const buttons = [...letters].map((value) => {
      const kind = { color, role: ROLES[value] };
      const title = value === "p" ? "Leave it a pawn" : `Promote to a ${nameOf(kind)}`;
      const button = Object.assign(document.createElement("button"), { type: "button", value, title, ariaLabel: title });
      button.append(pictureOf(kind));
      return button;
    });
    this.#dialog.replaceChildren(...buttons);
    this.#dialog.show();
  }

  close() {
    this.#onAnswer = undefined;
    this.#dialog.close();
  }
}

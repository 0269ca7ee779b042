// Crazyhouse: the pieces in each side's hand. They can be clicked, or dragged to a square.

import { codeOf, nameOf, pictureOf } from "./pieces.js";

/** @typedef {{ color?: string, role?: string, count?: number, targets?: string[] }} InHand */

/**
 * What stands for a square, such as "wn@".
 * @param {InHand} piece
 */
export const placeOf = (piece) => `${codeOf(piece)}@`;

export class Pockets {
  #boxes;
  #pickUp;
  #drop;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #drawn = "";

  /**
   * @param {Record<string, HTMLElement>} boxes By color.
   * @param {(place: string) => boolean} pickUp False if that piece may not be moved.
   * @param {(square: string) => void} drop
   */
  constructor(boxes, pickUp, drop) {
    this.#boxes = boxes;
    this.#pickUp = pickUp;
    this.#drop = drop;
    for (const box of Object.values(boxes)) box.classList.add("arbiter-pocket");
  }

  /**
   * @param {InHand[]} pieces
   * @param {string | undefined} held
   */
  draw(pieces, held) {
    // A button that is made anew loses the focus, and any drag.
    const contents = pieces.map((piece) => placeOf(piece) + piece.count).join();
    if (contents !== this.#drawn) {
      this.#drawn = contents;
      this.#buttons.clear();
      for (const [color, box] of Object.entries(this.#boxes)) {
        box.replaceChildren(...pieces.filter((piece) => piece.color === color).map((piece) => this.#makeButton(piece)));
      }
    }
    for (const [place, button] of this.#buttons) button.ariaPressed = String(place === held);
  }

  /** @param {InHand} piece */
  #makeButton(piece) {
    const button = Object.assign(document.createElement("button"), { type: "button", ariaLabel: `${nameOf(piece)} in hand, ${piece.count}` });
    button.append(pictureOf(piece), String(piece.count));
    button.addEventListener("click", ({ detail }) => detail === 0 && this.#pickUp(placeOf(piece))); // By keyboard.
    button.addEventListener("pointerdown", (event) => event.button === 0 && this.#pickUp(placeOf(piece)) && this.#drag(piece, button, event));
    this.#buttons.set(placeOf(piece), button);
    return button;
  }

  /**
   * @param {InHand} piece
   * @param {HTMLElement} button
   * @param {PointerEvent} press
   */
  #drag(piece, button, press) {
    const picture = pictureOf(piece);
    picture.classList.add("arbiter-dragged");
    const dragging = new AbortController();
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      Object.assign(picture.style, { left: `${clientX}px`, top: `${clientY}px` });
      if (!picture.isConnected) document.body.append(picture);
    };
    /** @param {PointerEvent} event */
    const finish = ({ type, clientX, clientY }) => {
      dragging.abort();
      picture.remove();
      const square = document.elementFromPoint(clientX, clientY)?.getAttribute("data-square");
      if (square && type === "pointerup") this.#drop(square);
    };
    button.setPointerCapture(press.pointerId);
    addEventListener("pointermove", follow, { signal: dragging.signal });
    addEventListener("pointerup", finish, { signal: dragging.signal });
    addEventListener("pointercancel", finish, { signal: dragging.signal });
  }
}

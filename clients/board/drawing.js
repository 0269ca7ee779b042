// What the board looks like: pieces, marked squares and arrows, drawn by cm-chessboard.

import { Chessboard } from "./node_modules/cm-chessboard/src/Chessboard.js";
import { Arrows } from "./node_modules/cm-chessboard/src/extensions/arrows/Arrows.js";
import { Markers } from "./node_modules/cm-chessboard/src/extensions/markers/Markers.js";
import { Position } from "./node_modules/cm-chessboard/src/model/Position.js";
import { SPRITE, codeOf } from "./pieces.js";

/**
 * @typedef {{ square?: string, color?: string, role?: string, targets?: string[], promotes?: boolean }} Piece
 * @typedef {Record<string, (string | undefined)[] | undefined>} Marks Squares, by the class that they get in board.css.
 * @typedef {{ from?: string, to?: string, mark: string }} Arrow
 */

/** The marks that do not fill their square. @type {Record<string, string>} */
const SHAPES = { target: "dot", owed: "frame", shut: "hatching" };

export class Drawing {
  /** cm-chessboard's board. */
  widget;
  #bottom = "w";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.widget = new Chessboard(element, {
      style: { cssClass: "arbiter", pieces: { file: SPRITE }, animationDuration: 0 },
      extensions: [
        { class: Markers, props: { sprite: SPRITE, autoMarkers: null } },
        { class: Arrows, props: { sprite: SPRITE, slice: "arrow-head" } },
      ],
    });
    element.querySelector("svg")?.setAttribute("aria-hidden", "true");
  }

  /** @param {Piece[]} pieces Of two on one square, the later is drawn. */
  drawPieces(pieces) {
    const position = new Position();
    for (const piece of pieces) position.setPiece(piece.square, codeOf(piece));
    if (position.getFen() !== this.widget.getPosition()) void this.widget.setPosition(position.getFen());
  }

  /**
   * @param {Marks} marks
   * @param {Arrow[]} arrows
   */
  drawMarks(marks, arrows) {
    this.widget.removeMarkers();
    for (const [name, squares = []] of Object.entries(marks)) {
      const type = { class: name, slice: SHAPES[name] ?? "whole-square", position: name === "target" ? "above" : "below" };
      for (const square of new Set(squares)) if (square) this.widget.addMarker(type, square);
    }
    this.widget.removeArrows();
    for (const { from, to, mark } of arrows) if (from && to && from !== to) this.widget.addArrow({ class: mark }, from, to);
  }

  /** @param {string} side "w" or "b", to be at the bottom. */
  async turnTo(side) {
    this.#bottom = side;
    // The widget drops a turn that is asked for during another.
    while (!this.widget.boardTurning && this.widget.getOrientation() !== this.#bottom) await this.widget.setOrientation(this.#bottom);
  }
}

// A board on cm-chessboard, with our own pieces. It knows no chess: it shows Arbiter's `BoardView`, and lets a piece go
// only to its `targets`. A page maps "cm-chessboard/" to that package, and loads board.css with the package's
// chessboard.css and promotion-dialog.css.

import { Chessboard, INPUT_EVENT_TYPE } from "cm-chessboard/src/Chessboard.js";
import { Markers } from "cm-chessboard/src/extensions/markers/Markers.js";
import { PromotionDialog } from "cm-chessboard/src/extensions/promotion-dialog/PromotionDialog.js";
import { Position } from "cm-chessboard/src/model/Position.js";

/** @typedef {{ square?: string, color?: string, role?: string, targets?: string[], promotes?: boolean }} Piece */
/** @typedef {Record<string, (string | undefined)[]>} Marks Squares, by the class that they get. */

// The package's own pictures have other licences than its code.
const SPRITE = new URL("pieces.svg", import.meta.url).href;
/** @type {Record<string, string>} */
const LETTERS = { ROLE_PAWN: "p", ROLE_KNIGHT: "n", ROLE_BISHOP: "b", ROLE_ROOK: "r", ROLE_QUEEN: "q", ROLE_KING: "k" };

/** @param {string | undefined} color */
const sideOf = (color) => (color === "COLOR_BLACK" ? "b" : "w");

export class Board {
  #widget;
  #onMove;
  /** @type {Piece[]} */
  #pieces = [];
  /** @type {string | undefined} */
  #player;
  /** @type {Marks} */
  #marks = {};
  /** The square of the piece that the user holds. @type {string | undefined} */
  #held;
  /** The square of the pawn that the dialog last asked about. @type {string | undefined} */
  #promoting;

  /**
   * @param {HTMLElement} element
   * @param {(text: string) => void} onMove Gets the move as UCI. It stays on the board, which takes no other, until the next `show`.
   */
  constructor(element, onMove) {
    this.#onMove = onMove;
    this.#widget = new Chessboard(element, {
      style: { cssClass: "arbiter", pieces: { file: SPRITE }, animationDuration: 0 },
      extensions: [{ class: Markers, props: { sprite: SPRITE, autoMarkers: null } }, { class: PromotionDialog }],
    });
    this.#widget.enableMoveInput((/** @type {Input} */ input) => this.#handle(input));
  }

  /**
   * @param {Piece[]} pieces
   * @param {string | undefined} player The color whose pieces may be moved, if any.
   * @param {Marks} marks
   */
  show(pieces, player, marks) {
    [this.#pieces, this.#player, this.#marks] = [pieces, player, marks];
    if (this.#widget.isPromotionDialogShown() && !this.#movable(this.#promoting)) this.#widget.getExtension(PromotionDialog).setDisplayState("hidden");
    if (!this.#widget.isPromotionDialogShown()) this.#drawPieces();
    this.#drawMarks();
  }

  /** @param {string} color The one at the bottom. */
  turnTo(color) {
    if (this.#widget.getOrientation() !== sideOf(color)) void this.#widget.setOrientation(sideOf(color));
  }

  /** @param {string | undefined} square */
  #movable(square) {
    return this.#pieces.find((piece) => piece.square === square && piece.color === this.#player);
  }

  /**
   * @typedef {{ type: string, squareFrom: string, squareTo: string, legalMove?: boolean, animate?: boolean }} Input
   * @param {Input} input
   */
  #handle(input) {
    const { type, squareFrom: from, squareTo: to } = input;
    const piece = this.#movable(from);
    if (type === INPUT_EVENT_TYPE.movingOverSquare) return true;
    if (type === INPUT_EVENT_TYPE.validateMoveInput) {
      input.animate = false;
      return Boolean(piece?.targets?.includes(to));
    }
    this.#held = type === INPUT_EVENT_TYPE.moveInputStarted ? piece?.square : undefined;
    this.#drawMarks();
    if (type === INPUT_EVENT_TYPE.moveInputFinished && input.legalMove) this.#finish(from, to, piece);
    return Boolean(piece);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {Piece | undefined} piece
   */
  #finish(from, to, piece) {
    if (!piece?.promotes) return this.#play(from + to);
    this.#promoting = from;
    this.#widget.showPromotionDialog(to, sideOf(piece.color), (/** @type {{ piece?: string }} */ choice) => {
      if (choice.piece) this.#play(from + to + choice.piece[1]);
      else this.#drawPieces();
    });
  }

  /** @param {string} text */
  #play(text) {
    this.#player = undefined;
    this.#onMove(text);
  }

  #drawPieces() {
    const position = new Position();
    for (const { square, color, role = "" } of this.#pieces) position.setPiece(square, sideOf(color) + LETTERS[role]);
    if (position.getFen() !== this.#widget.getPosition()) void this.#widget.setPosition(position.getFen());
  }

  #drawMarks() {
    this.#widget.removeMarkers();
    for (const [name, squares] of Object.entries({ ...this.#marks, held: [this.#held] })) {
      for (const square of squares) if (square) this.#widget.addMarker({ class: name, slice: "whole-square" }, square);
    }
    for (const square of this.#movable(this.#held)?.targets ?? []) {
      this.#widget.addMarker({ class: "target", slice: "dot", position: "above" }, square);
    }
  }
}

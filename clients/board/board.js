// A board for the mouse, touch and the keyboard, on cm-chessboard. It knows no chess: it shows Arbiter's `BoardView`, and
// reports the moves that are made on it. A page serves this folder with its node_modules, and loads board.css.
/** @import { Arrow, Marks, Piece } from "./drawing.js" */
/** @import { InHand } from "./pockets.js" */

import { Drawing } from "./drawing.js";
import { INPUT_EVENT_TYPE } from "./node_modules/cm-chessboard/src/Chessboard.js";
import { ROLES, letterOf, sideOf } from "./pieces.js";
import { Pockets, placeOf } from "./pockets.js";
import { Promotion } from "./promotion.js";
import { Squares } from "./squares.js";

/**
 * @typedef {object} View
 * @property {Piece[]} [pieces]
 * @property {InHand[]} [pockets]
 * @property {string[]} [players] The colors whose pieces may be picked up.
 * @property {boolean} [anywhere] A piece may go beyond its `targets` too, to any square that no piece of its own color is on. A king may be dragged to its rook.
 * @property {string} [promotions] The letters of what a pawn may become, if not "qrbn". With "p" it may stay a pawn.
 * @property {(color: string) => void} [onBarred] Hears of a press on a piece that may not be picked up.
 * @property {(square: string) => void} [onSquare] With this no piece moves: the board only reports the square that is chosen.
 * @property {Marks} [marks]
 * @property {Arrow[]} [arrows]
 */

export class Board {
  #onMove;
  #drawing;
  #squares;
  #promotion;
  #pockets;
  /** @type {View} */
  #view = {};
  /** The place of the piece that the user has picked: a square, or one in a pocket. @type {string | undefined} */
  #held;

  /**
   * @param {HTMLElement} element
   * @param {(text: string, color: string) => void} onMove Gets the move as UCI. It stays on the board, which takes no other, until the next `show`.
   * @param {Record<string, HTMLElement>} pockets Where to show the pieces in hand, by color.
   */
  constructor(element, onMove, pockets = {}) {
    element.classList.add("arbiter-board");
    this.#onMove = onMove;
    this.#drawing = new Drawing(element);
    this.#squares = new Squares(element, (square) => this.#choose(square));
    this.#promotion = new Promotion(element);
    this.#pockets = new Pockets(pockets, (place) => this.#hold(place), (square) => this.#release(square));
    for (const type of ["mousedown", "touchstart"]) element.addEventListener(type, (event) => this.#press(event), { capture: true, passive: false });
    for (const each of [element, ...Object.values(pockets)]) each.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hold(undefined));
  }

  /** @param {View} view */
  show(view) {
    const role = this.#pieceAt(this.#held)?.role;
    this.#view = view;
    if (this.#held && this.#movable(this.#held)?.role !== role) this.#hold(undefined);
    // While the widget takes input, a finger on a piece does not scroll the page.
    const { widget } = this.#drawing;
    if (!view.players?.length) widget.disableMoveInput();
    else if (!widget.isMoveInputEnabled()) widget.enableMoveInput((/** @type {Input} */ input) => this.#followDrag(input));
    this.#drawing.drawPieces(view.pieces ?? []);
    this.#drawMarks();
  }

  /** @param {string} color The one at the bottom. */
  turnTo(color) {
    void this.#drawing.turnTo(sideOf(color));
    this.#squares.turnTo(sideOf(color));
    this.#drawMarks();
  }

  focus() {
    this.#squares.focus();
  }

  /**
   * @param {string | undefined} place
   * @returns {Piece | undefined}
   */
  #pieceAt(place) {
    return this.#view.pieces?.find(({ square }) => square === place) ?? this.#view.pockets?.find((piece) => placeOf(piece) === place);
  }

  /** @param {string | undefined} place */
  #movable(place) {
    const piece = this.#pieceAt(place);
    return !this.#view.onSquare && this.#view.players?.includes(piece?.color ?? "") ? piece : undefined;
  }

  /** @param {string} square */
  #mayGoTo(square, isDragged = false) {
    const [piece, there] = [this.#movable(this.#held), this.#pieceAt(square)];
    const castles = isDragged && piece?.role === ROLES.k && there?.role === ROLES.r;
    return piece && (piece.targets?.includes(square) || (this.#view.anywhere && (there?.color !== piece.color || castles)));
  }

  /**
   * Lets go of any piece, and picks up the one at `place`. False if there is none that may be moved.
   * @param {string | undefined} place
   */
  #hold(place) {
    this.#drawing.widget.cancelMoveInput();
    this.#promotion.close();
    this.#held = this.#movable(place) && place;
    this.#drawMarks();
    return Boolean(this.#held);
  }

  /**
   * The widget gets only the presses that may begin a drag.
   * @param {Event} event
   */
  #press(event) {
    const square = /** @type {Element} */ (event.target).getAttribute("data-square");
    if (!square || square === this.#held || (event instanceof MouseEvent && event.button !== 0)) return;
    if (!this.#view.onSquare && !this.#mayGoTo(square)) {
      this.#hold(undefined);
      return this.#reportIfBarred(square);
    }
    event.stopPropagation();
    event.preventDefault(); // Or a tap would come again as a click.
    this.#choose(square);
  }

  /**
   * @typedef {{ type: string, squareFrom: string, squareTo: string, reason?: string }} Input
   * @param {Input} input
   */
  #followDrag({ type, squareFrom, squareTo, reason }) {
    if (type === INPUT_EVENT_TYPE.moveInputStarted) return this.#hold(squareFrom);
    // A click that slides a little is a drag back to its own square, and keeps its piece.
    if (type === INPUT_EVENT_TYPE.moveInputCanceled && reason !== "draggedBack" && reason !== "canceled") queueMicrotask(() => this.#hold(undefined));
    // The widget is told no, and puts its piece back. The move is made after that, as for a click.
    if (type === INPUT_EVENT_TYPE.validateMoveInput) queueMicrotask(() => this.#release(squareTo));
    return false;
  }

  /** @param {string} square Clicked, or chosen by keyboard. */
  #choose(square) {
    if (this.#view.onSquare) this.#view.onSquare(square);
    else if (this.#mayGoTo(square)) this.#release(square);
    else if (!this.#hold(square === this.#held ? undefined : square)) this.#reportIfBarred(square);
  }

  /** @param {string} square */
  #reportIfBarred(square) {
    const color = this.#pieceAt(square)?.color;
    if (color && !this.#movable(square)) this.#view.onBarred?.(color);
  }

  /** @param {string} square */
  #release(square) {
    const piece = this.#movable(this.#held);
    if (!piece || !this.#mayGoTo(square, true)) return void this.#hold(undefined);
    this.#drawing.widget.cancelMoveInput();
    if (!piece.promotes || !piece.targets?.includes(square)) return this.#play(piece, square, "");
    this.#promotion.ask(piece.color, this.#view.promotions ?? "qrbn", (letter) => (letter ? this.#play(piece, square, letter.replace("p", "")) : this.#hold(undefined)));
  }

  /**
   * @param {Piece} piece
   * @param {string} square
   * @param {string} promotion
   */
  #play(piece, square, promotion) {
    const { pieces = [] } = this.#view;
    this.#view = { ...this.#view, players: [] };
    this.#held = undefined;
    this.#drawing.drawPieces([...pieces.filter((each) => !piece.square || each.square !== piece.square), { ...piece, square, role: ROLES[promotion] ?? piece.role }]);
    this.#drawMarks();
    this.#onMove((piece.square ?? `${letterOf(piece).toUpperCase()}@`) + square + promotion, piece.color ?? "");
  }

  #drawMarks() {
    const { pieces = [], pockets = [], players = [], arrows = [], onSquare } = this.#view;
    const piece = this.#movable(this.#held);
    const marks = { ...this.#view.marks, held: [piece?.square], target: piece?.targets };
    this.#drawing.drawMarks(marks, arrows);
    this.#squares.describe(pieces, marks, players.length > 0 || Boolean(onSquare));
    this.#pockets.draw(pockets, this.#held);
  }
}

// Draws a FEN, and reports the squares that the user picks. It does not know how anything moves.

import { box, make } from "./dom.js";

/** @typedef {Record<string, (string | undefined)[] | undefined>} Marks Squares, by the class that they get. */

const FILES = "abcdefgh";
/** @type {Record<string, string>} */
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** @type {Record<string, string>} */
const SPOKEN = { fault: "at fault", target: "can be reached", wall: "a wall", shut: "shut off", check: "in check" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

/** @param {string} letter */
const colorOf = (letter) => (letter === letter.toLowerCase() ? "black" : "white");
/** @param {string} letter */
const nameOf = (letter) => `${colorOf(letter)} ${NAMES[letter.toLowerCase()]}`;

/** @param {string} letter */
function picture(letter) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", colorOf(letter));
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `pieces.svg#${letter.toLowerCase()}`);
  svg.append(use);
  return svg;
}

export class Board {
  /** A square such as "e2", or a piece in hand such as "N@". @type {string | undefined} */
  picked;
  /** Unset while the board only shows. @type {((from: string, to: string) => void) | undefined} */
  onMove;
  /** @type {(from: string) => string[]} */
  targetsOf = () => [];

  #fen = "8/8/8/8/8/8/8/8";
  /** @type {Marks} */
  #marks = {};
  #flipped = false;
  #cells = Array.from({ length: 64 }, (_, i) => make("button", { type: "button", tabindex: i === 52 ? "0" : "-1" }));

  constructor() {
    box("board").append(...this.#cells);
    /** @type {HTMLElement | undefined} */
    let pressed;
    this.#cells.forEach((cell, index) => {
      cell.addEventListener("click", () => this.#pick(this.#squareAt(index)));
      cell.addEventListener("keydown", (event) => this.#press(event, index));
      cell.addEventListener("focus", () => this.#cells.forEach((each) => (each.tabIndex = each === cell ? 0 : -1)));
      cell.addEventListener("mousedown", () => (pressed = cell));
      cell.addEventListener("mouseup", () => {
        if (pressed === cell || !pressed?.dataset.piece) return;
        this.picked = undefined;
        this.onMove?.(pressed.dataset.square ?? "", this.#squareAt(index));
      });
    });
    document.addEventListener("mouseup", () => (pressed = undefined));
    this.#draw();
  }

  /**
   * @param {string} fen
   * @param {Marks} marks
   */
  show(fen, marks) {
    [this.#fen, this.#marks, this.picked] = [fen, marks, undefined];
    this.#draw();
  }

  flip() {
    this.#flipped = box("sides").classList.toggle("flipped");
    this.#draw();
  }

  /** @param {number} index */
  #squareAt(index) {
    const place = this.#flipped ? 63 - index : index;
    return FILES[place % 8] + (8 - (place >> 3));
  }

  /** @param {string} place */
  #pick(place) {
    if (!this.onMove) return;
    const from = this.picked;
    const isEmpty = this.#cells.some(({ dataset }) => dataset.square === place && !dataset.piece);
    const changesMind = this.targetsOf(place).length > 0 && !this.targetsOf(from ?? "").includes(place);
    const moves = from && from !== place && !changesMind && !place.endsWith("@");
    this.picked = moves || from === place || isEmpty ? undefined : place;
    this.#draw();
    if (moves) this.onMove(from, place);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #press(event, index) {
    if (event.key === "Escape" && this.picked) this.#pick(this.picked);
    const step = STEPS[event.key];
    if (!step || !this.onMove) return;
    event.preventDefault();
    if (Math.abs(step) === 8 || (index + step) >> 3 === index >> 3) this.#cells[index + step]?.focus();
  }

  #draw() {
    const [placement, inHand = ""] = this.#fen.split(" ")[0].split(/[[\]]/);
    const letters = placement.replace(/[/~]/g, "").replace(/\d/g, (count) => " ".repeat(Number(count)));
    const marks = { ...this.#marks, picked: [this.picked], target: this.targetsOf(this.picked ?? "") };
    this.#cells.forEach((cell, index) => {
      const square = this.#squareAt(index);
      const letter = letters[this.#flipped ? 63 - index : index].trim();
      const classes = Object.entries(marks).flatMap(([name, squares]) => (squares?.includes(square) ? name : []));
      cell.className = [...classes, (index + (index >> 3)) % 2 ? "dark" : ""].join(" ");
      cell.ariaLabel = [square, letter && nameOf(letter), ...classes.map((name) => SPOKEN[name])].filter(Boolean).join(", ");
      cell.ariaPressed = this.onMove ? String(square === this.picked) : null;
      if (cell.dataset.piece !== letter) cell.replaceChildren(letter && picture(letter));
      const label = (index >= 56 ? square[0] : "") + (index % 8 === 0 ? square[1] : "");
      Object.assign(cell.dataset, { square, label, piece: letter });
    });
    for (const color of ["white", "black"]) this.#drawPocket(color, [...inHand].filter((each) => colorOf(each) === color));
  }

  /**
   * @param {string} color
   * @param {string[]} letters
   */
  #drawPocket(color, letters) {
    const pocket = box(`${color}-side`).children[1];
    const focused = pocket.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
    pocket.replaceChildren();
    for (const letter of new Set(letters)) {
      const count = String(letters.filter((each) => each === letter).length);
      const held = make("button", { "aria-label": `${nameOf(letter)} in hand, ${count}` }, picture(letter), count);
      held.ariaPressed = String(this.picked === `${letter}@`);
      held.addEventListener("click", () => this.#pick(`${letter}@`));
      pocket.append(held);
      if (held.ariaLabel === focused) held.focus();
    }
  }
}

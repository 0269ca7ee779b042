// A game on the board. Arbiter rules on every entry, and says where each piece can go and which buttons there are.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Action } from "./actions.js" */
/** @import { Parts } from "./address.js" */
/** @import { Kept } from "./match.js" */

import { answersTo } from "./actions.js";
import { forLink } from "./address.js";
import { Failure } from "./api.js";
import { attempt } from "./attempt.js";
import { clocksNow } from "./clocks.js";
import { askDetails, openDialog } from "./details.js";
import { box, button, find, make, on, once } from "./dom.js";
import { afterEachChange, autoPress, change, checkIsFree, entryOf, match } from "./entries.js";
import { authorsOf, eventOf, handsOn, promotionsOwed } from "./hands.js";
import { whoMayPutRight } from "./match.js";
import { drawSenders, tidySenders } from "./senders.js";
import { fillForm, gameInForm, isOverTheBoard } from "./setup.js";
import { focusBoard, show } from "./stage.js";
import { standing } from "./standing.js";
import { SIDES, listed, words } from "./words.js";

const REFRESH_MS = 3000;

const typed = find("move", HTMLInputElement);
/**
 * What the page asks before it can make an entry: a square, or one of some buttons.
 * @typedef {{ message: string, onSquare?: (square: string) => void, buttons?: HTMLElement[] }} Prompt
 */
/** @type {Prompt | undefined} */
let prompt;

/** @param {v1.EventJson} event */
const enter = (event) => attempt(entryOf(event));

/** @param {Prompt | undefined} next */
function setPrompt(next) {
  prompt = next;
  draw();
}

/**
 * @param {Action} action
 * @param {v1.ColorJson | undefined} player
 */
function take({ label, event, square, form }, player) {
  if (event) enter({ player, ...event });
  if (form) askDetails(`${words(player) || "Arbiter"}: ${label.replace("…", "")}`, form.fields, (values) => entryOf({ player, ...form.event(values) })());
  if (!square) return;
  attempt(() => {
    checkIsFree();
    setPrompt({ message: square.prompt, onSquare: (name) => enter({ player, ...square.event(name) }) });
    focusBoard();
  });
}

/** @param {string} text */
function enterText(text) {
  const authors = authorsOf(match.game, match.corrections, text);
  if (authors.length === 1) return void enter({ player: authors[0], move: { text } });
  const labels = [`${words(authors[0])}'s, in place of the last`, `${words(authors[1])}'s reply`];
  const buttons = authors.map((player, i) => button(labels[i], once(() => enter({ player, move: { text } })), { class: "urgent" }));
  setPrompt({ message: `Whose move is ${text}?`, buttons });
  buttons[0].focus();
}

function undo() {
  checkIsFree();
  return change(() => match.undo());
}

/** The buttons that answer what is said. */
function choices() {
  if (prompt) return [...(prompt.buttons ?? []), button("Cancel", () => setPrompt(undefined))];
  const { game, kept, corrections } = match;
  const moves = [...(kept.rulings[0]?.violation?.candidates ?? []), ...promotionsOwed(game, corrections)];
  return [
    ...answersTo(game).map((answer) => button(answer.label, once(() => take(answer, undefined)), { class: "urgent" })),
    ...[...new Map(moves.map(({ san = "", uci = "" }) => [uci, san]))].map(([uci, san]) => button(san, once(() => enterText(uci)))),
  ];
}

/** @param {string} [barred] The color of a piece that the user has just tried to pick up in vain. */
function drawScene(barred) {
  const { state, game, kept, corrections } = match;
  const { violation, decision } = kept.rulings[0] ?? {};
  const marks = {
    last: [game.lastMove?.origin, game.lastMove?.target],
    check: [game.checkSquare],
    touched: game.touched,
    owed: game.movesOwed?.map(({ uci }) => uci?.slice(2, 4)),
    fault: violation?.squares,
  };
  const onBarred = (/** @type {string} */ color) => match.isWaiting || game.phase === "PHASE_OVER" || drawScene(color);
  const nameOf = (/** @type {(typeof SIDES)[number]} */ [side, color]) => words(color) + (game[side]?.checksGiven ? `, checks: ${game[side].checksGiven}` : "");
  show("play", {
    fen: game.fen,
    variant: game.variant,
    view: { ...handsOn(game, corrections), marks, onSquare: prompt?.onSquare, onBarred },
    onMove: (text, color) => enter(eventOf(game, text, color)),
    clocks: () => clocksNow(game),
    names: { white: nameOf(SIDES[0]), black: nameOf(SIDES[1]) },
    says: prompt ? [prompt] : [...standing(game, kept.rulings), ...(barred ? [{ message: `${words(barred)} cannot move now.` }] : [])],
    tone: prompt || !decision ? undefined : decision === "DECISION_ACCEPTED" ? "good" : "bad",
    choices: choices(),
    link: { game: forLink(state) },
  });
}

function draw() {
  const { state, game, kept } = match;
  if (!state) return;
  drawScene();
  drawSenders(game, take);
  typed.placeholder = whoMayPutRight(game) ? "Type a move" : `${words(game.sideToMove)}'s move`;
  box("undo").ariaDisabled = String(kept.entries.length === 0);
  box("undo").title = kept.entries.at(-1)?.message ?? "";
  box("terms").textContent = [game.ruleset, words(game.variant), words(game.category)].join(" · ");
  box("auto-press-choice").hidden = !game.clock || !isOverTheBoard(game.ruleset);
  box("played").replaceChildren(...(game.moves ?? []).map((move) => make("li", { class: move.illegal ? "noted" : "" }, listed(move))));
  box("played").scrollTop = box("played").scrollHeight;
  box("token").textContent = state;
}

async function refreshButtons() {
  if (!match.game.clock || match.game.phase === "PHASE_OVER" || match.isWaiting || document.hidden) return;
  await match.refreshActions().catch(() => undefined); // The next entry reports an outage.
  drawSenders(match.game, take);
}

/**
 * Opens the game that a link holds or describes. Otherwise, or if the link is wrong, the game on the board stays, or a first one starts.
 * @param {Parts} link
 * @param {{ kept: Kept, presses: boolean } | null} extras What the browser remembers of this address.
 */
export async function followLink(link, extras) {
  const carryOn = () => change(async () => void (match.state || (await match.start({ timeControl: { shorthand: "5+3" }, startClocksAfterFirstMoves: true }))));
  autoPress.checked = extras?.presses ?? autoPress.checked;
  try {
    const token = link.game;
    if (token) await change(() => match.open(token, extras?.kept ?? { rulings: [], entries: [] }));
    else if (fillForm(link)) await change(() => match.start(gameInForm()));
    else await carryOn();
  } catch (error) {
    // A link that may yet open stays in the address.
    if (!(error instanceof Failure ? error.mayPass : error instanceof DOMException)) await carryOn();
    throw error;
  }
}

afterEachChange((hasChanged) => {
  setPrompt(undefined);
  if (hasChanged) tidySenders();
});
on("new-game", "click", () =>
  openDialog("setup", async () => {
    await change(() => match.start(gameInForm()), true);
    box("error").replaceChildren();
  }),
);
on("undo", "click", once(() => match.kept.entries.length > 0 && attempt(undo)));
on("move-form", "submit", () => {
  const text = typed.value.trim();
  if (!text) return;
  typed.select(); // It stays if it cannot be entered, and the next key replaces it.
  attempt(() => {
    checkIsFree();
    typed.value = "";
    enterText(text);
  });
});
addEventListener("keydown", ({ key }) => key === "Escape" && prompt && setPrompt(undefined));
setInterval(refreshButtons, REFRESH_MS);

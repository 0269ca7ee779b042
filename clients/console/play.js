// A game on the board. Arbiter rules on every entry, and says where each piece can go and which buttons there are.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Action } from "./actions.js" */
/** @import { Parts } from "./address.js" */
/** @import { Kept } from "./match.js" */

import { answersTo } from "./actions.js";
import { forLink, rememberGame } from "./address.js";
import { Failure } from "./api.js";
import { attempt, report } from "./attempt.js";
import { clocksNow } from "./clocks.js";
import { askDetails, openDialog } from "./details.js";
import { box, button, find, make, on } from "./dom.js";
import { eventOf, handsOn, typist } from "./hands.js";
import { Match } from "./match.js";
import { drawSenders, tidySenders } from "./senders.js";
import { fillForm, gameInForm } from "./setup.js";
import { focusBoard, show } from "./stage.js";
import { standing } from "./standing.js";
import { listed, words } from "./words.js";

const TICK_RETRY_MS = 2000;
const REFRESH_MS = 3000;

const match = new Match();
const typed = find("move", HTMLInputElement);
/** Set while a button waits for its square. @type {{ prompt: string, onSquare: (square: string) => void } | undefined} */
let choosing;

/**
 * Runs a change of the game, and shows the game as it then is, whether or not that failed.
 * @param {() => Promise<void>} work
 */
async function change(work, keepsLast = false) {
  try {
    await work();
    rememberGame(match.state, match.kept, keepsLast);
    box("flag-error").replaceChildren();
  } finally {
    choosing = undefined;
    draw();
  }
  tidySenders();
}

/**
 * An entry that is made while another is on its way is dropped. One that is tried again keeps its time.
 * @param {v1.EventJson} event
 */
function entryOf(event) {
  const [received, presses] = [new Date().toISOString(), find("auto-press", HTMLInputElement).checked];
  return async () => match.takesEntry && change(() => match.enter(event, received, presses));
}

/** @param {v1.EventJson} event */
const enter = (event) => attempt(entryOf(event));

/**
 * @param {Action} action
 * @param {v1.ColorJson | undefined} player
 */
function take({ label, event, square, form }, player) {
  if (event) enter({ player, ...event });
  if (form) askDetails(`${words(player) || "Arbiter"}: ${label.replace("…", "")}`, form.fields, (values) => entryOf({ player, ...form.event(values) })());
  if (!square) return;
  choosing = { prompt: square.prompt, onSquare: (name) => enter({ player, ...square.event(name) }) };
  draw();
  focusBoard();
}

function stopChoosing() {
  if (!choosing) return;
  choosing = undefined;
  draw();
}

/** The buttons that answer what is said. */
function choices() {
  if (choosing) return [button("Cancel", stopChoosing)];
  const { game, kept } = match;
  const meant = (kept.rulings[0]?.violation?.candidates ?? []).map(({ san = "", uci }) => button(san, () => enter({ player: typist(game), move: { text: uci } })));
  return [...answersTo(game).map((answer) => button(answer.label, () => take(answer, undefined), { class: "urgent" })), ...meant];
}

function draw() {
  const { state, game, kept, corrections } = match;
  if (!state) return show("play", { says: [] });
  const { violation, decision } = kept.rulings[0] ?? {};
  const marks = {
    last: [game.lastMove?.origin, game.lastMove?.target],
    check: [game.checkSquare],
    touched: game.touched,
    owed: game.movesOwed?.map(({ uci }) => uci?.slice(2, 4)),
    fault: violation?.squares,
  };
  show("play", {
    fen: game.fen,
    variant: game.variant,
    view: { ...handsOn(game, corrections), marks, onSquare: choosing?.onSquare },
    onMove: (text, color) => enter(eventOf(game, text, color)),
    clocks: () => clocksNow(game),
    says: choosing ? [{ message: choosing.prompt }] : standing(game, kept.rulings),
    tone: choosing || !decision ? undefined : decision === "DECISION_ACCEPTED" ? "good" : "bad",
    choices: choices(),
    link: { game: forLink(state) },
  });
  drawSenders(game, take);
  typed.placeholder = `${words(typist(game))}'s move`;
  box("undo").ariaDisabled = String(kept.entries.length === 0);
  box("undo").title = kept.entries.at(-1)?.message ?? "";
  box("terms").textContent = [game.ruleset, words(game.variant), words(game.category)].join(" · ");
  box("auto-press-choice").hidden = !game.clock || ![game.white, game.black].some((side) => side?.actions?.some((name) => name === "press_clock" || name === "touch"));
  box("played").replaceChildren(...(game.moves ?? []).map((move) => make("li", { class: move.illegal ? "noted" : "" }, listed(move))));
  box("played").scrollTop = box("played").scrollHeight;
  box("token").textContent = state;
}

let nextTick = 0;

async function tickAtTheFlag() {
  const { flagTime } = match.game;
  if (!flagTime || match.isWaiting || Date.now() <= Math.max(Date.parse(flagTime), nextTick)) return;
  try {
    await change(() => match.tick());
  } catch (error) {
    report(error instanceof Failure ? new Error(`The flag has not been ruled on. ${error.message} Trying again.`) : error, box("flag-error"));
  }
  if (match.game.flagTime === flagTime) nextTick = Date.now() + TICK_RETRY_MS;
}

async function refreshButtons() {
  if (!match.game.clock || match.game.phase === "PHASE_OVER" || match.isWaiting || document.hidden) return;
  await match.refreshActions().catch(() => undefined); // The next entry reports an outage.
  drawSenders(match.game, take);
}

/**
 * Opens the game that a link holds or describes. Otherwise, or if the link is wrong, the game on the board stays, or a first one starts.
 * @param {Parts} link
 * @param {Kept | null} kept
 */
export async function followLink(link, kept) {
  const carryOn = () => change(async () => void (match.state || (await match.start({ timeControl: { shorthand: "5+3" }, startClocksAfterFirstMoves: true }))));
  try {
    const token = link.game;
    if (token) await change(() => match.open(token, kept ?? { rulings: [], entries: [] }));
    else if (fillForm(link)) await change(() => match.start(gameInForm()));
    else await carryOn();
  } catch (error) {
    // A link that may yet open stays in the address.
    if (!(error instanceof Failure ? error.mayPass : error instanceof DOMException)) await carryOn();
    throw error;
  }
}

on("new-game", "click", () =>
  openDialog("setup", async () => {
    await change(() => match.start(gameInForm()), true);
    box("error").replaceChildren();
  }),
);
on("undo", "click", ({ detail }) => detail > 1 || attempt(() => match.takesEntry && match.kept.entries.length > 0 && change(() => match.undo())));
on("move-form", "submit", () => {
  const text = typed.value.trim();
  if (!text || !match.takesEntry) return;
  const entry = entryOf({ player: typist(match.game), move: { text } });
  attempt(async () => {
    await entry();
    if (typed.value.trim() === text) typed.value = "";
  });
});
addEventListener("keydown", ({ key }) => key === "Escape" && stopChoosing());
setInterval(tickAtTheFlag, 100);
setInterval(refreshButtons, REFRESH_MS);

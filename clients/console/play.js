// A game on the board. Arbiter rules on every move, and says where each piece can go.
/** @import * as v1 from "../typescript/src/index.js" */

import { call } from "./api.js";
import { attempt, box, button, find, make, on, words } from "./dom.js";
import { position, rules } from "./setup.js";
import { board, ending, seconds, show, showClocks } from "./stage.js";
import { labelOf } from "./stepper.js";

const include = { board: true, moves: true, legalMoves: true };
/** @type {Record<string, string>} */
const LETTERS = { ROLE_PAWN: "P", ROLE_KNIGHT: "N", ROLE_BISHOP: "B", ROLE_ROOK: "R", ROLE_QUEEN: "Q" };

let state = "";
/** @type {v1.GameJson} */
let game = {};
/** @type {v1.RulingJson[]} */
let rulings = [];
let timeControlText = "";
let isShown = false;
/** The flag time that a tick was last sent for. @type {string | undefined} */
let ticked;
/** @type {Promise<unknown>} */
let lastCall = Promise.resolve();

/**
 * Each call needs the token of the one before.
 * @param {() => Promise<void>} work
 */
function inTurn(work) {
  const done = lastCall.then(work);
  lastCall = done.catch(() => undefined);
  return done;
}

/** @param {v1.EventJson} event */
async function apply(event) {
  const time = new Date(Math.max(Date.now(), Date.parse(game.time ?? "0"))).toISOString();
  const answer = await call("ApplyEvents", { state, events: [{ time, ...event }], include });
  [state, game] = [answer.state ?? "", answer.game ?? {}];
  return answer.rulings ?? [];
}

/** @param {v1.EventJson} event */
const send = (event) =>
  inTurn(async () => {
    rulings = await apply(event);
    draw();
  });

/** @param {string} text */
const playMove = (text) =>
  inTurn(async () => {
    const player = game.sideToMove;
    rulings = await apply({ player, move: { text } });
    const presses = rulings[0].decision !== "DECISION_REFUSED" && find("auto-press", HTMLInputElement).checked;
    if (presses && game.awaitingPress === player) {
      const [press] = await apply({ player, pressClock: {} });
      const { violation } = rulings[0];
      // What was said of putting the move right before the press no longer holds.
      if (violation) rulings = [{ ...rulings[0], message: violation.message, article: violation.article }, press];
    }
    draw();
  });

/** @param {v1.MoveJson[]} moves */
const offer = (moves) => moves.map(({ san = "", uci = "" }) => button(san, () => playMove(uci)));

/**
 * @param {string} from
 * @param {string} to
 */
function moveOnBoard(from, to) {
  const text = (from.endsWith("@") ? from.toUpperCase() : from) + to;
  const fitting = game.legalMoves?.filter(({ uci }) => uci?.startsWith(text)) ?? [];
  if (fitting.length <= 1) return attempt(() => playMove(text));
  const choices = offer(fitting);
  box("choices").replaceChildren(...choices);
  choices[0].focus();
}

/** @param {string} from */
function targetsOf(from) {
  const { pieces = [], pockets = [] } = game.board ?? {};
  const inHand = pockets.find(({ color, role = "" }) => {
    const letter = LETTERS[role];
    return `${color === "COLOR_WHITE" ? letter : letter.toLowerCase()}@` === from;
  });
  return (inHand ?? pieces.find(({ square }) => square === from))?.targets ?? [];
}

/** Between calls the running clock is counted down to Arbiter's `flagTime`. */
function clocksNow() {
  const { white, black, running } = game.clock ?? {};
  const toFlag = game.flagTime ? (Date.parse(game.flagTime) - Date.now()) / 1000 : Infinity;
  const read = (/** @type {v1.ClockFaceJson | undefined} */ face, /** @type {v1.ColorJson} */ color) =>
    face && Math.min(seconds(face.remaining) ?? 0, running === color ? toFlag : Infinity);
  return { white: read(white, "COLOR_WHITE"), black: read(black, "COLOR_BLACK"), running };
}

function draw() {
  if (!isShown || !game.fen) return;
  const { violation, decision } = rulings[0] ?? {};
  const over = ending(game.outcome);
  const said = rulings.filter(({ message }) => message !== game.outcome?.message);
  const next = game.waiting ?? { message: `${words(game.sideToMove ?? "")} to move.` };
  const claims = [
    ...(game.flagged ?? []).map((color) => `${words(color)}'s flag is down.`),
    ...(game.irregularities ?? []).map(({ offender = "", ply }) => `${words(offender)}'s breach at ply ${ply} stands so far.`),
  ].map((fact) => ({ message: `${fact} Send the event to claim it.` }));
  Object.assign(board, { onMove: moveOnBoard, targetsOf });
  show({
    fen: game.fen,
    variant: game.variant,
    ruleset: game.ruleset,
    timeControl: timeControlText,
    marks: { last: [game.lastMove?.origin, game.lastMove?.target], check: [game.checkSquare], fault: violation?.squares },
    clocks: clocksNow(),
    says: [...said, ...(over.length > 0 ? over : [...claims, next])],
    tone: !decision ? undefined : decision === "DECISION_ACCEPTED" ? "good" : "bad",
  });
  const answers = game.waiting?.answers?.map((answer) => button(words(answer), () => send({ decide: { answer } })));
  if (box("choices").contains(document.activeElement)) box("board").querySelector("button[tabindex='0']")?.closest("button")?.focus();
  box("choices").replaceChildren(...(answers ?? offer(violation?.candidates ?? [])));
  box("played").replaceChildren(...(game.moves ?? []).map((move) => make("li", {}, labelOf(move))));
  box("token").textContent = state;
}

function watchClocks() {
  if (isShown && game.clock) showClocks(clocksNow());
  if (!game.flagTime || game.flagTime === ticked || Date.now() <= Date.parse(game.flagTime)) return;
  ticked = game.flagTime;
  attempt(() => send({ tick: {} }));
}

const start = () =>
  inTurn(async () => {
    const { ruleset, timeControl } = rules();
    const answer = await call("StartGame", {
      position: position(),
      ruleset: { name: ruleset },
      time: new Date().toISOString(),
      include,
      ...(timeControl && {
        timeControl: { shorthand: timeControl },
        startClocksAfterFirstMoves: find("wait", HTMLInputElement).checked,
      }),
    });
    [state, game] = [answer.state ?? "", answer.game ?? {}];
    timeControlText = timeControl;
    rulings = (answer.notes ?? []).map((message) => ({ message }));
    draw();
  });

on("setup", "submit", start);
box("choices").addEventListener("keydown", ({ key }) => key === "Escape" && draw());
on("move-form", "submit", async () => {
  const input = find("move", HTMLInputElement);
  const text = input.value;
  input.value = "";
  await playMove(text);
});
on("event-form", "submit", () => {
  const player = /** @type {v1.ColorJson} */ (find("sender", HTMLSelectElement).value) || undefined;
  const name = find("event", HTMLSelectElement).value;
  return send({ player, [name]: name === "stopClocks" && player ? { purpose: "STOP_PURPOSE_FETCH_ARBITER" } : {} });
});
setInterval(watchClocks, 100);

export const play = {
  start,
  enter() {
    isShown = true;
    return game.fen ? draw() : start();
  },
  leave() {
    isShown = false;
    Object.assign(board, { onMove: undefined, targetsOf: () => [] });
  },
};

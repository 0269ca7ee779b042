// The buttons for each action that Arbiter says is open. Moves are made on the board, and one screen needs no premoves.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Field } from "./details.js" */

import { valuesOf } from "./api.js";
import { SIDES, numbered, words } from "./words.js";

/**
 * @typedef {"urgent" | "usual" | "rare"} Rank An urgent one answers something that has just happened.
 * @typedef {object} Action It has an `event`, or asks first for a square or for some fields.
 * @property {string} label
 * @property {Rank} rank
 * @property {v1.EventJson} [event]
 * @property {{ prompt: string, event: (square: string) => v1.EventJson }} [square]
 * @property {{ fields: Field[], event: (values: Record<string, string>) => v1.EventJson }} [form]
 * @typedef {Record<string, (game: v1.GameJson, player: v1.ColorJson | undefined) => Action[]>} Table By the action's name.
 */

/** @type {(rank: Rank, label: string, event: v1.EventJson) => Action[]} */
const plain = (rank, label, event) => [{ rank, label, event }];
/** @type {(rank: Rank, label: string, prompt: string, event: (square: string) => v1.EventJson) => Action[]} */
const onSquare = (rank, label, prompt, event) => [{ rank, label, square: { prompt, event } }];
/** The values are Arbiter's to check. @type {(label: string, fields: Field[], event: (values: Record<string, string>) => object) => Action[]} */
const asking = (label, fields, event) => [{ rank: "rare", label: `${label}…`, form: { fields, event } }];

/** @type {(values: string[]) => [string, string][]} */
const inWords = (values) => values.map((value) => [value, words(value)]);
const COLORS = SIDES.map(([, color]) => color);
/** @type {Field} */
const OFFENDER = { name: "offender", label: "By", options: inWords(COLORS) };
/** @type {[string, string][]} */
const EITHER_OR_BOTH = [...inWords(COLORS), [COLORS.join(), "Both"]];
/** @type {[string, string][]} */
const FAULTS = [["SETUP_FAULT_PIECES", "The pieces"], ["SETUP_FAULT_BOARD_REVERSED", "The board is the wrong way round"], ["SETUP_FAULT_COLORS_REVERSED", "The players have each other's colours"]];
/** @type {[string, string][]} */
const PENALTIES = [["", "The ruleset's own"], ["PENALTY_WARNING", "A warning"], ["PENALTY_ADD_TIME", "Time for the opponent"], ["PENALTY_REDUCE_TIME", "Time off the offender's clock"], ["PENALTY_LOSS", "Loss of the game"], ["PENALTY_BOTH_LOSE", "Both lose"]];
/** @type {[string, string][]} */
const RESULTS = [["RESULT_WHITE_WINS", "1-0"], ["RESULT_BLACK_WINS", "0-1"], ["RESULT_DRAW", "1/2-1/2"], ["RESULT_BOTH_LOSE", "0-0"], ["RESULT_HALF_TO_WHITE", "1/2-0"], ["RESULT_HALF_TO_BLACK", "0-1/2"], ["RESULT_CANCELLED", "Void"]];

/** @type {(name: string, label: string, placeholder: string) => Field} */
const timeField = (name, label, placeholder) => ({ name, label: `${label}, as m:ss or h:mm:ss`, placeholder, pattern: "\\d+(:[0-5]\\d){1,2}" });
/** @param {string | undefined} text */
const durationOf = (text) => text && `${text.split(":").reduce((total, part) => total * 60 + Number(part), 0)}s`;

/** @type {Table} */
const OF_ANYONE = {
  claim_illegal_move: (_, player) => plain("urgent", player ? "Claim an illegal move" : "Penalise the illegal move", { claimIllegalMove: {} }),
  claim_touch_move: (_, player) => plain("urgent", player ? "Claim touch-move" : "Enforce touch-move", { claimTouchMove: {} }),
  claim_flag: ({ flagged = [] }, player) => [
    ...plain("urgent", "Call the flag", { claimFlag: {} }),
    ...(flagged.length > 1 && !player ? plain("urgent", "Nobody saw which fell first", { claimFlag: { orderUnknown: true } }) : []),
  ],
  resume_clocks: (_, player) => plain(player ? "rare" : "urgent", "Restart the clocks", { resumeClocks: {} }),
  abort: () => plain("rare", "Abort the game", { abort: {} }),
  report_setup: () => asking("Report a wrong set-up", [{ name: "fault", label: "What is wrong", options: FAULTS }], (reportSetup) => ({ reportSetup })),
};

/** @type {Table} */
const OF_PLAYERS = {
  press_clock(game, player) {
    const { awaitingPress, actions } = game[player === "COLOR_WHITE" ? "white" : "black"] ?? {};
    if (awaitingPress || actions?.includes("retract_move")) return plain("urgent", "Press the clock", { pressClock: {} });
    return plain("rare", game.sideToMove === player ? "Press the clock without a move" : "Press the clock", { pressClock: {} });
  },
  retract_move: () => plain("urgent", "Put the move back", { retractMove: {} }),
  ...OF_ANYONE,
  claim_draw: ({ claimableDraws = [] }) =>
    // With fifty moves to claim, nearly any move may be declared.
    claimableDraws.slice(0, claimableDraws[0]?.move ? 3 : 1).flatMap(({ move }) => plain("urgent", `Claim a draw${move ? ` with ${move.san}` : ""}`, { claimDraw: { move: move?.uci } })),
  accept_draw: () => plain("urgent", "Accept the draw", { acceptDraw: {} }),
  decline_draw: ({ drawOffer }, player) => plain(drawOffer === player ? "usual" : "urgent", drawOffer === player ? "Withdraw the offer" : "Decline the draw", { declineDraw: {} }),
  accept_takeback: () => plain("urgent", "Allow the takeback", { acceptTakeback: {} }),
  decline_takeback: ({ takebackOffer }, player) =>
    plain(takebackOffer === player ? "usual" : "urgent", takebackOffer === player ? "Withdraw the request" : "Refuse the takeback", { declineTakeback: {} }),
  claim_abandonment: () => [...plain("urgent", "Claim the win", { claimAbandonment: {} }), ...plain("urgent", "Call it a draw", { claimAbandonment: { draw: true } })],
  touch: () => onSquare("usual", "Touch a piece", "Choose the piece that is touched.", (square) => ({ touch: { square } })),
  offer_draw: ({ drawOffer }) => plain(drawOffer ? "rare" : "usual", "Offer a draw", { offerDraw: {} }),
  resign: () => plain("usual", "Resign", { resign: {} }),
  adjust: () => [
    ...onSquare("rare", "Adjust a piece", "Choose the piece that is adjusted.", (square) => ({ adjust: { square } })),
    // Only a claim that would succeed is among the actions, but at a real board a wrong one is made too, and has its penalty.
    ...asking("Claim a draw, right or wrong", [{ name: "move", label: "With the move", placeholder: "None" }], (claimDraw) => ({ claimDraw })),
  ],
  offer_takeback: () => plain("rare", "Ask for a takeback", { offerTakeback: {} }),
  give_time: () => plain("rare", "Give 15 seconds", { giveTime: { amount: "15s" } }),
  berserk: () => plain("rare", "Go berserk", { berserk: {} }),
  claim_quickplay_draw: () => plain("rare", "Claim a draw in the last two minutes", { claimQuickplayDraw: {} }),
  request_increment: () => plain("rare", "Ask for five seconds a move", { requestIncrement: {} }),
  stop_clocks: () => [
    ...plain("rare", "Stop the clocks to call the arbiter", { stopClocks: { purpose: "STOP_PURPOSE_FETCH_ARBITER" } }),
    ...plain("rare", "Stop the clocks to fetch a piece", { stopClocks: { purpose: "STOP_PURPOSE_FETCH_PIECE" } }),
  ],
  abandon: () => plain("rare", "Leave the game", { abandon: {} }),
};

/** `decide` is not here: its answers stand beside the question. @type {Table} */
const OF_THE_ARBITER = {
  ...OF_ANYONE,
  stop_clocks: () => plain("usual", "Stop the clocks", { stopClocks: {} }),
  reopen: () => plain("usual", "Reopen the game", { reopen: {} }),
  report_touch: () =>
    COLORS.flatMap((offender) =>
      onSquare("rare", `Find that ${words(offender)} touched a piece`, "Choose the square on which it stood.", (square) => ({ reportTouch: { offender, squares: [square] } })),
    ),
  report_illegal_move: () =>
    asking("Find an illegal move that was not entered", [OFFENDER, { name: "text", label: "The move", placeholder: "Not known" }], (reportIllegalMove) => ({ reportIllegalMove })),
  report_flag: () => asking("Find a flag down", [{ name: "sides", label: "Whose", options: EITHER_OR_BOTH }], ({ sides }) => ({ reportFlag: { flagged: sides.split(",") } })),
  report_absence: () => asking("Find a player absent", [{ name: "sides", label: "Who", options: EITHER_OR_BOTH }], ({ sides }) => ({ reportAbsence: { absent: sides.split(",") } })),
  report_conduct: () =>
    asking(
      "Penalise misconduct",
      [OFFENDER, { name: "kind", label: "What", options: inWords(valuesOf("Misconduct")) }, { name: "penalty", label: "Penalty", options: PENALTIES }, timeField("amount", "Any time", "The ruleset's own")],
      (values) => ({ reportConduct: { ...values, amount: durationOf(values.amount) } }),
    ),
  report_spectator: () => plain("rare", "Send out a spectator", { reportSpectator: {} }),
  correct_clock: () =>
    asking("Set the clocks", SIDES.map(([side, color]) => timeField(side, words(color), "As it is")), ({ white, black }) => ({
      correctClock: { white: durationOf(white), black: durationOf(black) },
    })),
  correct_position({ moves = [] }) {
    /** @type {[string, string][]} */
    const options = moves.map((move, ply) => [String(ply), numbered(move)]);
    return [
      ...(moves.length > 0 ? asking("Go back", [{ name: "ply", label: "To before", options: options.reverse() }], ({ ply }) => ({ correctPosition: { ply: Number(ply) } })) : []),
      ...asking("Set up a position", [{ name: "fen", label: "Position (FEN)", isRequired: true }], (correctPosition) => ({ correctPosition })),
    ];
  },
  declare_result: () =>
    asking("Declare a result", [{ name: "result", label: "Result", options: RESULTS }, { name: "reason", label: "Reason", placeholder: "None" }], (declareResult) => ({ declareResult })),
};

/**
 * @param {v1.GameJson} game
 * @param {v1.ColorJson | undefined} player Unset for the arbiter.
 */
export function actionsOf(game, player) {
  const open = (player ? game[player === "COLOR_WHITE" ? "white" : "black"]?.actions : game.arbiterActions) ?? [];
  return Object.entries(player ? OF_PLAYERS : OF_THE_ARBITER).flatMap(([name, actions]) => (open.includes(name) ? actions(game, player) : []));
}

/** @type {Record<string, string>} */
const ANSWERS = {
  ANSWER_DECLARE_DRAW: "Declare a draw",
  ANSWER_REJECT: "Reject it",
  ANSWER_WATCH: "Watch the game first",
  ANSWER_REINSTATE: "Reinstate the position",
  ANSWER_LET_STAND: "Let the move stand",
  ANSWER_UPHOLD: "Uphold it",
};

/** @param {v1.GameJson} game */
export const answersTo = ({ waiting }) => (waiting?.answers ?? []).flatMap((answer) => plain("urgent", ANSWERS[answer], { decide: { answer } }));

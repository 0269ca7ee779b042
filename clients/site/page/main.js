// The page. It shows what Arbiter says of the game, and sends events. All that it works out is the countdown.

import { Board } from "../../board/board.js";
import { Connection } from "./connection.js";

/** @import { EventJson, GameJson } from "arbiter-client" */

/** @typedef {[action: string, label: string, event: EventJson]} Button */

/** These keep their places, so that none slides under a click. @type {Button[]} */
const USUAL = [
  ["offer_draw", "Offer a draw", { offerDraw: {} }],
  ["offer_takeback", "Ask for a takeback", { offerTakeback: {} }],
  ["give_time", "Give 15 seconds", { giveTime: { amount: "15s" } }],
  ["abort", "Abort", { abort: {} }],
  ["resign", "Resign", { resign: {} }],
];
/** These appear below them, when their actions are open. @type {Button[]} */
const OCCASIONAL = [
  ["accept_draw", "Accept the draw", { acceptDraw: {} }],
  ["decline_draw", "No draw", { declineDraw: {} }],
  ["withdraw_draw", "Withdraw the offer", { declineDraw: {} }],
  ["accept_takeback", "Allow the takeback", { acceptTakeback: {} }],
  ["decline_takeback", "No takeback", { declineTakeback: {} }],
  ["withdraw_takeback", "Withdraw the request", { declineTakeback: {} }],
  ["claim_abandonment", "Claim the win", { claimAbandonment: {} }],
  ["claim_abandonment", "Call it a draw", { claimAbandonment: { draw: true } }],
  ["claim_draw", "Claim a draw", { claimDraw: {} }],
  ["cancel_premove", "Cancel the premove", { premove: {} }],
];
const SIDES = /** @type {const} */ ([["white", "COLOR_WHITE", "White"], ["black", "COLOR_BLACK", "Black"]]);

/** @param {string} id */
const box = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string | undefined} color */
const nameOf = (color) => SIDES.find((side) => side[1] === color)?.[2];

/**
 * Setting the same text again would end a selection, and be read aloud again.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (box(id).textContent !== text) box(id).textContent = text;
}

/** @param {GameJson} game */
function statusOf(game) {
  if (game.phase === "PHASE_OVER") return `${game.outcome?.score?.replace("*", "")} ${game.outcome?.message}`;
  const draw = game.drawOffer && `${nameOf(game.drawOffer)} offers a draw.`;
  const takeback = game.takebackOffer && `${nameOf(game.takebackOffer)} asks for a takeback.`;
  return [`${nameOf(game.sideToMove)} to move.`, draw, takeback].filter(Boolean).join(" ");
}

/**
 * Arbiter's actions, and the page's own names for those that undo one's own offer or premove.
 * @param {GameJson} game
 * @param {(typeof SIDES)[number]} you
 */
function actionsOf(game, [side, color]) {
  /** @type {Record<string, string | false>} */
  const own = { decline_draw: game.drawOffer === color && "withdraw_draw", decline_takeback: game.takebackOffer === color && "withdraw_takeback" };
  return [...(game[side]?.actions ?? []).map((action) => own[action] || action), game.premove && "cancel_premove"];
}

/**
 * @param {GameJson} game
 * @param {"white" | "black"} side
 */
function absenceOf(game, side) {
  const seconds = Math.ceil((Date.parse(game[side]?.forfeitTime ?? "") - Date.parse(game.clock?.time ?? "")) / 1000);
  return game[side]?.disconnected ? ` has left${seconds > 0 ? `, and has ${seconds} s to return` : ""}` : "";
}

/** @param {number} seconds */
function face(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function lobby() {
  const form = /** @type {HTMLFormElement} */ (box("lobby"));
  form.hidden = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const settings = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const answer = await fetch(`/games?${settings}`, { method: "POST" }).catch(() => undefined);
    if (answer?.ok) location.search = `game=${await answer.text()}`;
    else write("refusal", `The game was not started: ${(await answer?.text()) ?? "the site cannot be reached"}`);
  };
}

/** @param {string} id */
function play(id) {
  box("game").hidden = false;
  /** @type {GameJson} */
  let game = {};
  /** @type {(typeof SIDES)[number] | undefined} */
  let you;
  let shownAt = 0;
  // When the countdown stopped: at a move that no game has shown yet, or because Arbiter is away.
  let stoppedAt = 0;

  const board = new Board(box("board"), (text) => {
    const ply = (game.ply ?? 0) + 1;
    const [first, ...then] = [game.premove ?? [], game.furtherPremoves ?? [], text].flat();
    const isMove = game.sideToMove === you?.[1];
    if (isMove) stoppedAt ||= performance.now();
    send(isMove ? { move: { text, ply } } : { premove: { text: first, then, ply: ply + 1 } });
  });

  const connection = new Connection(
    id,
    (message) => {
      if (message.you !== undefined) {
        you = SIDES[message.you - 1];
        box("buttons").removeAttribute("disabled");
        board.turnTo(you?.[1] ?? "COLOR_WHITE");
        box("table").classList.toggle("flipped", you?.[0] === "black");
      }
      const isRefusal = message.ruling?.decision === "DECISION_REFUSED" && message.ruling.code !== "RULING_CODE_WRONG_PLY";
      if (message.error || isRefusal) write("notice", message.error ?? message.ruling?.message ?? "");
      if (message.isAway && game.phase !== "PHASE_OVER") {
        stoppedAt ||= shownAt || performance.now();
        write("status", "Waiting for the referee. The clocks are stopped.");
      }
      if (message.game && connection.unanswered.length === 0) show(message.game);
    },
    (why, isFinal) => {
      write("status", why);
      box("buttons").setAttribute("disabled", ""); // Only moves are kept for the next connection.
      box("table").hidden = isFinal;
    },
  );

  /** @param {EventJson} event */
  function send(event) {
    write("notice", "");
    connection.send(event);
  }

  const [usual, occasional] = Object.entries({ usual: USUAL, occasional: OCCASIONAL }).map(([row, buttons]) =>
    buttons.map(([action, label, event]) => {
      const button = Object.assign(document.createElement("button"), { textContent: label, hidden: true, onclick: () => send(event) });
      return { action, button: box(row).appendChild(button) };
    }),
  );

  /** @param {GameJson} newest */
  function show(newest) {
    const hasChanged = newest.sequence !== game.sequence || !game.fen;
    [game, shownAt, stoppedAt] = [newest, performance.now(), 0];
    const actions = you ? actionsOf(game, you) : [];
    const [isOver, isWaiting] = [game.phase === "PHASE_OVER", actions.includes("premove") && game.sideToMove !== you?.[1]];
    for (const { action, button } of usual) [button.hidden, button.disabled] = [isOver || !you, !actions.includes(action)];
    for (const { action, button } of occasional) button.hidden = !actions.includes(action);
    for (const [side, , name] of SIDES) write(`${side}-name`, `${name}${you?.[0] === side ? " (you)" : ""}${isOver ? "" : absenceOf(game, side)}`);
    write("status", `${you ? "" : "You are watching. "}${statusOf(game)}`);
    board.show({
      pieces: (isWaiting ? game.premoveBoard : game.board)?.pieces,
      players: you && !isOver ? [you[1]] : [],
      marks: {
        last: [game.lastMove?.origin, game.lastMove?.target],
        check: [game.checkSquare],
        premove: [game.premove ?? [], game.furtherPremoves ?? []].flat().flatMap((text) => [text.slice(0, 2), text.slice(2, 4)]),
      },
    });
    if (!hasChanged) return;
    box("invitation").hidden = you?.[0] !== "white" || (game.ply ?? 0) > 1 || isOver;
    const moves = (game.moves ?? []).map(({ player, number, san }) => (player === "COLOR_WHITE" ? `${number}. ${san}` : `${san}`));
    box("moves").replaceChildren(...moves.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    box("record").hidden = !isOver;
    write("pgn", game.pgn ?? "");
    box("download").setAttribute("href", `data:application/x-chess-pgn,${encodeURIComponent(game.pgn ?? "")}`);
  }

  setInterval(() => {
    for (const [side, color] of game.clock ? SIDES : []) {
      const isRunning = game.clock?.running === color;
      const passed = isRunning ? ((stoppedAt || performance.now()) - shownAt) / 1000 : 0;
      write(`${side}-clock`, face(Math.max(parseFloat(game.clock?.[side]?.remaining ?? "0") - passed, 0)));
      box(`${side}-clock`).classList.toggle("running", isRunning && !stoppedAt);
    }
  }, 50);
}

const id = new URLSearchParams(location.search).get("game");
if (id) play(id);
else lobby();

// Who can still mate: the line to step through, or the walls and the squares shut off.
/** @import * as v1 from "../typescript/src/index.js" */

import { call } from "./api.js";
import { attempt, box, button, find, make, on, words } from "./dom.js";
import { EMPTY, show } from "./stage.js";
import { Stepper, useStepper } from "./stepper.js";

/** @type {Record<string, string>} */
const VERDICTS = { VERDICT_WINNABLE: "can mate.", VERDICT_UNWINNABLE: "cannot mate.", VERDICT_UNDETERMINED: "is undetermined." };
const LEGEND = { message: "Orange marks the walls. The losing king can never reach a hatched square." };

const fenField = find("mate-fen", HTMLInputElement);
const variantField = find("mate-variant", HTMLSelectElement);

/** @param {v1.PositionJson} position */
export function setQuestion({ fen = "", variant = "VARIANT_STANDARD" }) {
  [fenField.value, variantField.value] = [fen, variant];
}

/** Rises whenever an answer still on its way would be out of date. */
let turn = 0;

/**
 * @param {v1.PositionJson} start
 * @param {string} verdict
 * @param {v1.AnalyzeWinnabilityResponseJson} answer
 */
function showProof(start, verdict, { mateLine = [], walls, shutOff, reason }) {
  const moves = mateLine.map(({ uci = "" }) => uci);
  const fens = new Map([[0, start.fen]]);
  const labels = mateLine.map(({ san = "" }) => ({ label: san }));
  return new Stepper(box("mate-line"), labels, async (ply) => {
    const mine = ++turn;
    if (!fens.has(ply)) fens.set(ply, (await call("ListLegalMoves", { position: { ...start, moves: moves.slice(0, ply) } })).fen);
    if (mine !== turn) return;
    const step = { message: `Ply ${ply} of ${moves.length}: ${mateLine[ply - 1]?.san}` };
    show({
      fen: fens.get(ply) ?? "",
      variant: start.variant,
      marks: { wall: walls, shut: shutOff, last: moves[ply - 1]?.match(/[a-h][1-8]/g) ?? [] },
      says: [{ message: verdict }, ply > 0 ? step : shutOff ? LEGEND : { message: reason }],
    });
  }).go(0);
}

async function start() {
  const mine = ++turn;
  const asked = { fen: fenField.value.trim(), variant: /** @type {v1.VariantJson} */ (variantField.value) };
  useStepper(undefined);
  box("mate-line").replaceChildren();
  box("chances").replaceChildren();
  show({ fen: EMPTY, says: [] });
  const { fen = "", notes = [] } = await call("ListLegalMoves", { position: asked });
  if (mine !== turn) return;
  show({ fen, variant: asked.variant, says: [{ message: "Searching…" }] });
  const sides = await Promise.all(
    /** @type {const} */ (["COLOR_WHITE", "COLOR_BLACK"]).map(async (winner) => {
      const answer = await call("AnalyzeWinnability", { position: asked, winner });
      const verdict = `${words(winner)} ${VERDICTS[answer.verdict ?? ""]}`;
      return { answer, verdict, name: words(winner), prove: () => showProof({ ...asked, fen }, verdict, answer) };
    }),
  );
  if (mine !== turn) return;
  for (const { answer, verdict, name, prove } of sides) {
    const label = answer.mateLine ? `Show ${name}'s line` : `Show what stops ${name}`;
    const proof = answer.mateLine || answer.shutOff ? button(label, prove, { class: "quiet" }) : "";
    box("chances").append(make("p", {}, make("b", {}, verdict), ` ${answer.reason} `, proof));
  }
  box("chances").append(...notes.map((note) => make("p", { class: "hint" }, note)));
  await (sides.find(({ answer }) => answer.mateLine || answer.shutOff) ?? sides[0]).prove();
}

for (const example of box("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => {
    setQuestion({ fen: example.dataset.fen });
    attempt(start);
  });
}

on("ask", "submit", start);

export const mate = { enter: start, leave: () => void ++turn };

// Who can still mate: the line to step through, or the walls and the squares shut off.
/** @import * as v1 from "../typescript/src/index.js" */

import { call } from "./api.js";
import { Latest, attempt } from "./attempt.js";
import { box, button, find, make, on } from "./dom.js";
import { fillFromLink, positionOf } from "./setup.js";
import { replaceScene, show } from "./stage.js";
import { Stepper } from "./stepper.js";
import { SIDES, words } from "./words.js";

/** @type {Record<string, string>} */
const VERDICTS = { VERDICT_WINNABLE: "can", VERDICT_UNWINNABLE: "cannot", VERDICT_UNDETERMINED: "may or may not be able to" };
const LEGEND = { message: "Orange marks the walls. The losing king can never reach a hatched square." };

const fenField = find("mate-fen", HTMLInputElement);
const variantField = find("mate-variant", HTMLSelectElement);
const calls = new Latest();

/**
 * @param {{ fen: string, variant?: v1.VariantJson }} start
 * @param {string} verdict
 * @param {v1.AnalyzeWinnabilityResponseJson} answer
 */
function showProof(start, verdict, { mateLine = [], walls, shutOff, reason }) {
  const moves = mateLine.map(({ uci = "" }) => uci);
  const fens = new Map([[0, start.fen]]);
  const labels = mateLine.map(({ san = "" }) => ({ label: san }));
  const stepper = new Stepper(box("mate-line"), labels, async (ply) => {
    const signal = calls.next();
    const scene = { variant: start.variant, stepper, address: start };
    try {
      if (!fens.has(ply)) fens.set(ply, (await call("ListLegalMoves", { position: { ...start, moves: moves.slice(0, ply) } }, signal)).fen ?? "");
    } catch (error) {
      if (!signal.aborted) show("mate", { ...scene, says: [{ message: verdict }] });
      throw error;
    }
    const step = { message: `Ply ${ply} of ${moves.length}: ${mateLine[ply - 1]?.san}` };
    show("mate", {
      ...scene,
      fen: fens.get(ply),
      view: { marks: { wall: walls, shut: shutOff, last: moves[ply - 1]?.match(/[a-h][1-8]/g) ?? [] } },
      says: [{ message: verdict }, ply > 0 ? step : shutOff ? LEGEND : { message: reason }],
    });
  });
  return stepper.go(0);
}

/** Takes the verdict away, and gives the signal for the next. */
function forget() {
  box("mate-line").replaceChildren();
  box("chances").replaceChildren();
  return calls.next();
}

function ask() {
  const signal = forget();
  return replaceScene("mate", "Searching…", signal, async () => {
    const position = positionOf(fenField.value, variantField.value);
    const { fen = "", notes = [] } = await call("ListLegalMoves", { position }, signal);
    const start = { fen, variant: position.variant };
    show("mate", { ...start, says: [{ message: "Searching…" }], address: start });
    const goal = position.variant === "VARIANT_STANDARD" || position.variant === "VARIANT_CHESS960" ? "mate" : "win";
    const sides = await Promise.all(
      SIDES.map(async ([, winner]) => {
        const answer = await call("AnalyzeWinnability", { position, winner }, signal);
        const verdict = `${words(winner)} ${VERDICTS[answer.verdict ?? ""]} ${goal}.`;
        return { answer, verdict, name: words(winner), prove: () => showProof(start, verdict, answer) };
      }),
    );
    for (const { answer, verdict, name, prove } of sides) {
      const label = answer.mateLine ? `Show ${name}'s line` : `Show what stops ${name}`;
      const proof = answer.mateLine || answer.shutOff ? button(label, () => attempt(prove), { class: "quiet" }) : "";
      box("chances").append(make("p", {}, make("b", {}, verdict), answer.mateLine ? " " : ` ${answer.reason} `, proof));
    }
    box("chances").append(...notes.map((note) => make("p", { class: "hint" }, note)));
    await (sides.find(({ answer }) => answer.mateLine || answer.shutOff) ?? sides[0]).prove();
  });
}

/** @param {{ fen?: string, variant?: string }} position */
export function askAbout({ fen = "", variant = "VARIANT_STANDARD" }) {
  forget();
  show("mate", { says: [] });
  fenField.value = fen;
  fillFromLink(variantField, "variant", variant);
  return ask();
}

for (const example of box("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => attempt(() => askAbout({ fen: example.dataset.fen })));
}
on("ask", "submit", () => attempt(ask));
on("mate-variant", "change", () => attempt(ask));
on("mate-fen", "input", () => {
  forget();
  show("mate", { says: [{ message: "Press Ask for this position." }] });
});

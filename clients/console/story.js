// One recorded game, from a token or a review, to step through.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Clocks } from "./stage.js" */

import { box, button, make } from "./dom.js";
import { EMPTY, cited, ending, seconds, show } from "./stage.js";
import { Stepper, labelOf } from "./stepper.js";

/**
 * @typedef {{ ply: number, label: string, message: string, severity?: string }} Note
 * @typedef {object} Story
 * @property {string} [fen] At the end.
 * @property {v1.VariantJson} [variant]
 * @property {string} [ruleset]
 * @property {v1.PlayedMoveJson[]} moves
 * @property {v1.OutcomeJson} [outcome]
 * @property {Clocks} [lastClocks]
 * @property {Note[]} notes
 * @property {Record<string, string>} tags
 */

/**
 * @param {Story} story
 * @param {number} ply
 */
function showPly({ fen, variant, ruleset, moves, outcome, lastClocks, notes, tags }, ply) {
  const [move, isLast] = [moves[ply - 1], ply === moves.length];
  const reading = (/** @type {v1.ColorJson} */ color) => seconds(moves.slice(0, ply).findLast(({ player }) => player === color)?.remaining);
  const here = notes.filter((note) => note.ply === ply || (isLast && note.ply > ply));
  const played = move && `${move.number}${move.player === "COLOR_WHITE" ? "." : "…"} ${move.san || move.uci} ${move.comment ?? ""}`;
  show({
    fen: (isLast ? fen : moves[ply].fenBefore) ?? EMPTY,
    variant,
    ruleset,
    marks: { last: [move?.origin, move?.target] },
    clocks: (isLast && lastClocks) || { white: reading("COLOR_WHITE"), black: reading("COLOR_BLACK") },
    names: { white: tags.White, black: tags.Black },
    says: [{ message: played ?? "The start." }, ...here, ...(isLast ? ending(outcome) : [])],
    tone: here.some(({ severity }) => severity === "error") ? "bad" : undefined,
  });
}

/** @param {Story} story */
export function tell(story) {
  const noted = new Set(story.notes.filter(({ severity }) => severity).map(({ ply }) => ply));
  const labels = story.moves.map((move, i) => ({ label: labelOf(move), noted: noted.has(i + 1) }));
  const stepper = new Stepper(box("story-moves"), labels, (ply) => showPly(story, ply));
  const isBroken = story.notes.some(({ severity }) => severity === "error");
  const [result = { message: isBroken ? "The game could not be judged to its end." : "The game is not over." }] = ending(story.outcome);
  box("summary").replaceChildren(...cited(result));
  box("findings").replaceChildren(
    ...story.notes.map(({ ply, label, message, severity = "" }) => {
      const jump = ply > 0 ? button(`Go to ply ${ply}`, () => stepper.go(ply), { class: "quiet" }) : "";
      return make("li", { class: severity }, make("b", {}, label), ` ${message} `, jump);
    }),
  );
  box("tags").replaceChildren(...Object.entries(story.tags).sort().flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
  box("story").hidden = false;
  stepper.ply = story.moves.length;
  return stepper;
}

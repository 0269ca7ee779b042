// One recorded game, from a token or a review, to step through.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Parts } from "./address.js" */
/** @import { Scene } from "./stage.js" */

import { clocksAfter, clocksOn } from "./clocks.js";
import { box, button, make } from "./dom.js";
import { show } from "./stage.js";
import { Stepper } from "./stepper.js";
import { cited, ending, listed, numbered } from "./words.js";

/**
 * @typedef {object} Note
 * @property {number} [ply] Unset if it is about no place in the game.
 * @property {string} label
 * @property {string} message
 * @property {string[]} [candidates] The changes that would mend it.
 * @property {string} [severity] Of a finding: "error" or "warning".
 * @typedef {object} Story
 * @property {string} [fen] After the moves.
 * @property {v1.VariantJson} [variant]
 * @property {string} [ruleset]
 * @property {v1.PlayedMoveJson[]} moves
 * @property {v1.BadMoveJson} [badMove] It is one more step, on which nothing moves.
 * @property {v1.OutcomeJson} [outcome]
 * @property {v1.ClockJson} [clock] At the end.
 * @property {v1.IncidentJson[]} [incidents]
 * @property {Note[]} notes
 * @property {Record<string, string>} tags
 * @property {Parts} [address]
 */

/**
 * The finding, with any changes that might mend it, is in the list beside the board.
 * @param {v1.BadMoveJson} move
 * @returns {Scene}
 */
function sceneOfBadMove(move) {
  const { fenBefore, origin, target, violation } = move;
  return {
    fen: fenBefore,
    view: { marks: { fault: [target, ...(violation?.squares ?? [])] }, arrows: [{ from: origin, to: target, mark: "fault" }] },
    says: [{ message: `${numbered(move)} cannot be played.` }, ...(violation ? [violation] : [])],
    tone: "bad",
  };
}

/**
 * @param {Story} story
 * @param {number} ply
 * @returns {Scene}
 */
function sceneAfter({ fen, moves, badMove, outcome, notes }, ply) {
  const [move, isLast] = [moves[ply - 1], ply === moves.length];
  const here = notes.filter((note) => note.ply === ply);
  // Commands such as [%eval 0.3] are for programs, and a mended move's comment repeats its finding.
  const [repeated = ""] = here.flatMap(({ message }) => message.match(/Mended: .*/) ?? []);
  const remark = (move?.comment ?? "").replace(repeated, "").replace(/\[%[^\]]*\]/g, "").trim();
  const comment = remark && ` {${remark}}`;
  return {
    fen: isLast ? fen : moves[ply].fenBefore,
    view: { marks: { last: [move?.origin, move?.target] } },
    says: [{ message: move ? numbered(move) + comment : "The start." }, ...here, ...(isLast && !badMove ? ending(outcome) : [])],
    tone: here.some(({ severity }) => severity === "error") ? "bad" : undefined,
  };
}

/**
 * Opens at the first finding that is about a move, or else at the end.
 * @param {Story} story
 */
export function tell(story) {
  const { moves, badMove, notes, tags, variant, ruleset, address } = story;
  const steps = [...moves, ...(badMove ? [badMove] : [])];
  const findings = notes.filter(({ severity, ply }) => severity && steps[(ply ?? 0) - 1]);
  const labels = steps.map((move, i) => ({ label: listed(move), noted: findings.some(({ ply }) => ply === i + 1) }));
  const stepper = new Stepper(box("story-moves"), labels, (ply) => {
    const scene = ply > moves.length && badMove ? sceneOfBadMove(badMove) : sceneAfter(story, ply);
    const clocks = story.clock && ply === moves.length ? clocksOn(story.clock) : clocksAfter(story, ply);
    const link = address || !scene.fen ? undefined : { job: "play", fen: scene.fen, variant, ruleset: ruleset || undefined, time: "" };
    show("review", { ...scene, variant, clocks: () => clocks, names: { white: tags.White, black: tags.Black }, stepper, address, link });
  });
  const unended = !story.fen ? "The game was not judged." : badMove ? "The game could not be judged to its end." : "The game is not over.";
  const [result = { message: unended }] = ending(story.outcome);
  box("summary").replaceChildren(...cited(result));
  box("findings").replaceChildren(
    ...notes.map(({ ply, label, message, candidates, severity = "" }) => {
      const place = ply === 0 ? "the start" : ply && steps[ply - 1] && numbered(steps[ply - 1]);
      const link = place ? button(`Go to ${place}`, () => stepper.go(ply ?? 0), { class: "quiet" }) : "";
      const changes = candidates ? make("ul", {}, ...candidates.map((each) => make("li", {}, each))) : "";
      return make("li", { class: severity }, make("b", {}, label), " ", link, make("p", {}, message), changes);
    }),
  );
  box("tags").replaceChildren(...Object.entries(tags).sort().flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
  box("story").hidden = false;
  stepper.go(findings[0]?.ply ?? steps.length);
}

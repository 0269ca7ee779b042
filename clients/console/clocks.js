// What the two clock faces show between Arbiter's answers, and at each step of a recorded game.
/** @import * as v1 from "../typescript/src/index.js" */

import { SIDES } from "./words.js";

/** @typedef {{ white?: number, black?: number, running?: v1.ColorJson }} Clocks In seconds. */

/** The incidents whose `amount` is a clock's new time. Any other's is a change to it. */
const SETTINGS = ["KIND_CLOCK_CORRECTION", "KIND_RESUMED"];

/** @param {string | undefined} duration */
const seconds = (duration) => (duration === undefined ? undefined : parseFloat(duration));

/** @param {number} total In seconds. */
export function clockText(total) {
  const [hours, minutes, rest] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const tenths = total < 20 ? `.${Math.floor(total * 10 + 1e-6) % 10}` : "";
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(rest)}${tenths}`;
}

/**
 * @param {v1.ClockJson | undefined} clock
 * @returns {Clocks}
 */
export const clocksOn = (clock) => ({ white: seconds(clock?.white?.remaining), black: seconds(clock?.black?.remaining) });

/**
 * The running clock is counted down to Arbiter's `flagTime`. In an hourglass the other gains what it loses.
 * @param {v1.GameJson} game
 * @returns {Clocks}
 */
export function clocksNow({ clock, flagTime }) {
  const shown = { ...clocksOn(clock), running: clock?.running };
  if (!clock?.running || !flagTime) return shown;
  const [mover, other] = clock.running === "COLOR_WHITE" ? /** @type {const} */ (["white", "black"]) : /** @type {const} */ (["black", "white"]);
  const [had, otherHad] = [shown[mover] ?? 0, shown[other] ?? 0];
  const left = Math.min(had, Math.max((Date.parse(flagTime) - Date.now()) / 1000, 0));
  return { ...shown, [mover]: left, [other]: otherHad + (clock.timeControl?.periods?.[0].hourglass ? had - left : 0) };
}

/**
 * Each side's time after its last move up to `ply`, with the penalties, gifts and corrections since.
 * @param {{ moves: v1.PlayedMoveJson[], incidents?: v1.IncidentJson[], clock?: v1.ClockJson }} game
 * @param {number} ply
 * @returns {Clocks}
 */
export function clocksAfter({ moves, incidents = [], clock }, ply) {
  const { periods = [], blackPeriods = periods } = clock?.timeControl ?? {};
  return Object.fromEntries(
    SIDES.map(([side, color]) => {
      const move = moves.slice(0, ply).findLast(({ player }) => player === color);
      let left = seconds(move ? move.remaining : (side === "white" ? periods : blackPeriods)[0]?.time);
      for (const { kind = "", ply: after = 0, clock: whose, amount = "0s" } of incidents) {
        if (whose !== color || after < (move?.ply ?? 0) || after > ply) continue;
        if (SETTINGS.includes(kind)) left = parseFloat(amount);
        else if (left !== undefined) left += parseFloat(amount);
      }
      return [side, left];
    }),
  );
}

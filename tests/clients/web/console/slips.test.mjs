// SLIPS names a JSON file of games that each have one slip, with the move that should have been written.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { job } from "./user.mjs";

const cases = JSON.parse(readFileSync(process.env.SLIPS, "utf8"));

job("each finding's link lands on the move that was changed", async ({ page, drop, says }) => {
  await drop("slips.pgn", cases.map(({ pgn }) => pgn).join(""));
  await says(`${cases.length} mended`, "#tally");
  // From within the page, as a pointer would take minutes.
  const reached = await page.evaluate(async (count) => {
    const find = (selector) => document.querySelector(selector);
    const moves = [];
    while (moves.length < count) {
      while (find("#story").hidden) await new Promise((resolve) => setTimeout(resolve, 2));
      find("#last").click();
      [...document.querySelectorAll("#findings li")].find((item) => item.textContent.includes("Mended:")).querySelector("button").click();
      moves.push([find("#ruling p").textContent.split(" ", 2).join(" "), find("#story-moves [aria-current]").className]);
      find("#next-faulty").click();
    }
    return moves;
  }, cases.length);
  assert.deepEqual(reached, cases.map(({ move }) => [move, "noted"]));
}, ["desk"]);

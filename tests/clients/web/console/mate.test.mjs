// Asking the console who can mate.
import assert from "node:assert/strict";
import { job } from "./user.mjs";

job("a mating line, a ply at a time", async ({ page, tab, says, press, has, seesBoardAndRuling, shoot }) => {
  await tab("Who can mate?");
  await says("Black can mate", "#chances");
  await press("a knight against a pawn");
  await press("Show Black's line");
  await press("Next move");
  await says("Ply 1 of");
  await page.keyboard.press("End");
  await says(/Black can mate.*#/);
  await seesBoardAndRuling();
  await shoot("mate");
  await press("First position");
  await has("wp", "d2");
});

job("a blockade's verdict is cleared or asked again when the question changes", async ({ page, tab, says, press, marked, shoot }) => {
  await tab("Who can mate?");
  await press("a blockade");
  await says("White cannot mate");
  assert.ok((await marked("wall")).includes("d4"));
  assert.ok((await marked("shut")).includes("a1"));
  await shoot("blockade");
  await page.fill("#mate-fen", "4k3/8/8/8/8/8/8/4K3 b");
  assert.deepEqual([await page.textContent("#chances"), await marked("wall")], ["", []]);
  await press("Ask");
  await says("White cannot mate");
  await page.selectOption("#mate-variant", { label: "King of the hill" });
  await says("White can win", "#chances");
});

// Refereeing in the console, with the mouse or a finger alone.
import assert from "node:assert/strict";
import { job, post } from "./user.mjs";

const labelsIn = (row) => row.locator("button:not(.more)").allTextContents();

job("a whole game under fide", async (user) => {
  const { page, hit, button, press, move, square, act, says, marked, has, clocks, row, events, seesBoardAndRuling, shoot } = user;
  await hit(button("New game"));
  await page.selectOption("#ruleset", "fide");
  await press("Start game");

  await act("White", "Touch a piece");
  await square("g1");
  await says("White must play one of");
  assert.deepEqual([await marked("touched"), await marked("owed")], [["g1"], ["f3", "h3"]]);
  await shoot("touch");
  await move("e2e4");
  await act("Black", "Claim touch-move");
  await has("wp", "e2");
  assert.deepEqual(await marked("owed"), ["f3", "h3"]);
  await move("g1f3");

  await move("e7e4");
  await says("put right");
  await seesBoardAndRuling();
  await shoot("irregular");
  await square("e4");
  assert.deepEqual(await marked("target"), ["e5", "e6"]);
  await square("e5");
  await says("Black plays e5");
  assert.deepEqual(events.findLast((event) => event.move), { player: "COLOR_BLACK", move: { text: "e7e5" } });

  await move("f3f5");
  await act("White", "Press the clock");
  await act("Black", "Claim an illegal move");
  await has("wn", "f3");
  assert.match((await clocks())[1], /^(5:[3-5]|6:0)/);
  await seesBoardAndRuling();
  await shoot("claimed");
  await move("f3g1");

  await act("Black", "Report a wrong set-up…");
  await shoot("details");
  await press("Enter it");
  await says("For the arbiter");
  await seesBoardAndRuling();
  await shoot("question");
  await press("Reject it");

  await act("Black", "Resign");
  await says("1-0");
  assert.deepEqual(await labelsIn(row("Arbiter")), ["Reopen the game", "Declare a result…"]);
  await press("Undo");
  await says(/Undone.*Black to move/);

  await move("f8c5 f2f3 b8c6 g2g4 d8h4");
  await says(/0-1.*FIDE 5\.1\.1/);
  const { game } = await post("ApplyEvents", { state: await page.textContent("#token"), include: { moves: true } });
  assert.equal(game.moves.map(({ san }) => san).join(" "), "Nf3 e5 Ng1 Bc5 f3 Nc6 g4 Qh4#");
  assert.deepEqual(game.incidents.map(({ kind }) => kind), ["KIND_ILLEGAL_MOVE", "KIND_ENTRIES_STRUCK"]);
});

job("an illegal move is put right by typing, or put back by hand, in an untimed game too", async ({ page, start, move, says, has, events }) => {
  await start({ ruleset: "fide", time: "" });
  await move("e2e5 e5e2");
  await says("White must play one of");
  await move("e2e6");
  await page.fill("#move", "e4");
  await page.keyboard.press("Enter");
  await has("wp", "e4");
  assert.deepEqual(events.map(({ player, retractMove }) => [player, Boolean(retractMove)]), [false, true, false, false].map((is) => ["COLOR_WHITE", is]));
});

job("a move that is typed after an illegal one is its own side's, or the console asks", async ({ page, start, move, says, press }) => {
  const type = (text) => page.fill("#move", text).then(() => page.keyboard.press("Enter"));
  await start({ ruleset: "fide" });
  await move("e2e4 e7e5 g1g3");
  await type("d6");
  await says("2. g1g3d6", "#played");
  await move("b1b3");
  await type("a7a4");
  await press("Black's reply");
  await says("3. b1b3a7a4", "#played");
}, ["desk"]);

job("an illegal castling, a pawn left on the last rank, and a piece that may not move", async (user) => {
  const { start, move, drag, middle, square, says, press, has, seesBoardAndRuling, events } = user;
  await start({ ruleset: "fide", fen: "4k3/P7/8/8/8/8/7p/R3K3 w - - 0 1" });
  await square("h2");
  await says("Black cannot move now");
  await drag(await middle("e1"), await middle("a1"));
  await has("wr", "d1");
  await move("d1a1");
  await has("wk", "e1");
  await move("e1e2 e8e7 a7a8");
  await press("Leave it a pawn");
  await has("wp", "a8");
  await seesBoardAndRuling();
  await press("a8=N");
  await has("wn", "a8");
  assert.deepEqual(events.flatMap(({ move: made }) => made?.text ?? []), ["e1a1", "e1e2", "e8e7", "a7a8", "a7a8n"]);
});

job("an illegal mate is put to the arbiter, with the question in view", async ({ start, move, says, press, has, seesBoardAndRuling, shoot }) => {
  await start({ ruleset: "fide", fen: "6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 1" });
  await move("b1a8");
  await says("For the arbiter");
  await seesBoardAndRuling();
  await shoot("mated");
  await press("Reinstate the position");
  await has("wr", "b1");
});

job("the buttons are those of the open actions", async ({ start, move, act, row, says, press, has, shoot }) => {
  await move("e2e4 e7e5");
  await act("Black", "Offer a draw");
  assert.deepEqual((await labelsIn(row("White"))).slice(0, 3), ["Accept the draw", "Decline the draw", "Resign"]);
  assert.deepEqual(await labelsIn(row("Black")), ["Resign", "Offer a draw", "Ask for a takeback", "Give 15 seconds", "Leave the game"]);
  await shoot("offer");
  await act("White", "Decline the draw");
  await start({ ruleset: "fide" });
  await move("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
  await act("Black", "Claim a draw with Ng8");
  await says("1/2-1/2");
  assert.deepEqual(await labelsIn(row("White")), []);
  for (let times = 0; times < 2; times++) await press("Undo");
  await has("wn", "f3");
});

job("the arbiter's findings and corrections", async ({ page, start, move, square, act, press, says, clocks, has, shoot }) => {
  const enter = async (sender, label, values) => {
    await act(sender, label);
    for (const [name, value] of Object.entries(values)) {
      const field = page.locator(`#details [name=${name}]`);
      await (typeof value === "string" ? field.fill(value) : field.selectOption(value));
    }
    await press("Enter it");
  };
  await start({ ruleset: "fide", time: "90" });
  await move("e2e4 e7e5 g1f3");
  await act("Arbiter", "Find that White touched a piece");
  await square("b1");
  await has("wn", "g1");
  await act("Arbiter", "Stop the clocks");
  await enter("Arbiter", "Set the clocks…", { white: "1:00:00", black: "10:00" });
  await enter("Arbiter", "Penalise misconduct…", { kind: { label: "Distraction" }, penalty: { label: "Time for the opponent" }, amount: "0:30" });
  await enter("Arbiter", "Find an illegal move that was not entered…", {});
  assert.deepEqual(await clocks(), ["1:00:00", "12:30"]);
  await shoot("arbiter");
  await enter("Arbiter", "Go back…", { ply: { label: "1… e5" } });
  await has("bp", "e7");
  await enter("Arbiter", "Set up a position…", { fen: "junk" });
  await says("Position:", "#details-error");
  await page.fill("#details [name=fen]", "4k3/8/8/8/8/8/7r/R3K3 w - -");
  await press("Enter it");
  await act("Arbiter", "Restart the clocks");
  await enter("White", "Claim a draw, right or wrong…", {});
  assert.equal((await clocks())[1], "14:30");
  await press("Undo");
  assert.equal((await clocks())[1], "12:30");
  await enter("Arbiter", "Find a flag down…", { sides: { label: "Black" } });
  await says("1-0");
  await enter("Arbiter", "Declare a result…", { result: { label: "0-0" }, reason: "Both were late" });
  await says(/0-0.*Both were late/);
});

job("a flag over the board waits to be called", async ({ start, skip, says, act }) => {
  await start({ ruleset: "uschess", time: "5" });
  await skip(300);
  await says("White's flag is down");
  await act("Black", "Call the flag");
  await says("0-1");
});

job("a button that time alone brings appears by itself", async ({ start, skip, row }) => {
  await start({ ruleset: "fide", time: "90" });
  const claim = row("White").locator("button", { hasText: "in the last two minutes" });
  await row("White").getByText("Touch a piece").waitFor();
  assert.equal(await claim.count(), 0);
  await skip(88.5 * 60);
  await claim.waitFor({ state: "attached" });
}, ["desk"]);

// Moving pieces in the console.
import assert from "node:assert/strict";
import { job } from "./user.mjs";

const texts = (events) => events.map(({ move }) => move?.text);

job("a game by click, keyboard and text", async ({ page, square, says, marked, button, shoot }) => {
  await square("f2");
  assert.deepEqual(await marked("target"), ["f3", "f4"]);
  await square("f2");
  assert.deepEqual(await marked("held"), []);
  await square("f2");
  await shoot("start");
  await square("f3");
  await says("White plays f3");
  await button("e7, black pawn").focus();
  for (const key of ["Enter", "Escape", "Enter", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "e5, empty, can be reached");
  await page.keyboard.press("Enter");
  await says("Black plays e5");
  for (const [text, answer] of [["g4", "White plays g4"], ["Qh4", /0-1.*FIDE 5\.1\.1/]]) {
    await page.fill("#move", text);
    await page.keyboard.press("Enter");
    await says(answer);
  }
  await button("e1, white king, in check").waitFor();
});

job("a dragged piece follows the pointer, on a board turned either way", async ({ page, drag, middle, middleOf, says, press, has, events }) => {
  const to = await middle("f3");
  await drag(await middle("g1"), to, async () => {
    const at = await middleOf(page.locator(".cm-chessboard-draggable-piece"));
    assert.ok(Math.hypot(at[0] - to[0], at[1] - to[1]) < 3, `${at} is not ${to}`);
  });
  await says("White plays Nf3");
  await press("Flip");
  while ((await middle("h1"))[1] > (await middle("h8"))[1]);
  await has("bp", "d7");
  await drag(await middle("d7"), await middleOf(page.locator("#ruling")));
  await drag(await middle("d7"), await middle("d5"));
  await has("bp", "d5");
  assert.deepEqual(texts(events), ["g1f3", "d7d5"]);
});

job("an illegal move is explained and marked, with the board in view", async ({ start, move, says, marked, has, seesBoardAndRuling, page, shoot }) => {
  await start({ fen: "r3k2r/ppp2ppp/2nq1n2/3pp3/2b1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 8" });
  await page.locator("#requests-box").scrollIntoViewIfNeeded();
  await move("e1g1");
  await says("The king would cross f1, which the bishop on c4 attacks. FIDE 3.8.2.2");
  assert.deepEqual(await marked("fault"), ["c4", "f1"]);
  await has("wk", "e1");
  await seesBoardAndRuling();
  await shoot("illegal");
});

job("a click on another piece of one's own changes the pick, even to one that has no move", async ({ start, square, marked, events }) => {
  await start({ ruleset: "fide" });
  await square("b1");
  await square("a1");
  assert.deepEqual([await marked("held"), await marked("target"), events], [["a1"], [], []]);
});

job("a double click on a target, a promotion or a button is one event", async (user) => {
  const { start, square, twice, middle, middleOf, button, says, row, events, shoot } = user;
  await start({ fen: "7k/P6p/8/8/8/8/4P3/4K3 w - - 0 1" });
  await square("e2");
  await twice(...(await middle("e4")));
  await says("White plays e4");
  await user.move("h7h6 a7a8");
  await shoot("promotion");
  await twice(...(await middleOf(button("Promote to a white rook"))));
  await says("a8=R+");
  await twice(...(await middleOf(button("Offer a draw", row("White")))));
  await button("Accept the draw").waitFor();
  await user.settled();
  assert.deepEqual(texts(events), ["e2e4", "h7h6", "a7a8r", undefined]);
});

job("a promotion can be called off, is made by keyboard, and in antichess may be to a king", async ({ page, start, move, button, says, events }) => {
  await start({ fen: "8/P7/8/8/8/8/7p/8 w - - 0 1", variant: "Antichess" });
  await move("a7a8");
  await button("Promote to a white king").waitFor();
  await page.keyboard.press("Escape");
  await button("a7, white pawn").focus();
  for (const key of ["Enter", "ArrowUp", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await says("a8=K");
  assert.deepEqual([texts(events), await page.locator(":focus").getAttribute("aria-label")], [["a7a8k"], "a8, white king"]);
});

job("only the mover's pocket can be picked from, by click or by drag", async (user) => {
  const { start, square, hit, button, drag, middle, middleOf, says, events, shoot } = user;
  await start({ fen: "4k3/8/8/8/8/8/8/4K3[QRBNPPqrbnp] w - - 0 1", variant: "Crazyhouse" });
  await hit(button("black knight in hand, 1"));
  await square("c4");
  assert.deepEqual(events, []);
  await hit(button("white knight in hand, 1"));
  await shoot("crazyhouse");
  await square("c3");
  await says("N@c3");
  await drag(await middleOf(button("black pawn in hand, 1")), await middle("d5"));
  await says("Black plays");
  assert.deepEqual(texts(events), ["N@c3", "P@d5"]);
});

job("in Chess960 a king castles onto its own rook", async ({ start, move, says }) => {
  await start({ fen: "4k3/8/8/8/8/8/8/5KR1 w G - 0 1", variant: "Chess960" });
  await move("f1g1");
  await says("O-O");
});

job("a game that cannot start is explained, and the old one stays", async ({ start, says, hit, button, move, shoot }) => {
  await start({ fen: "8/8 w" });
  await says("Position:", "#setup-error");
  await hit(button("Cancel"));
  await start({ fen: "518", variant: "Atomic" });
  await says(/Chess960.*Atomic/, "#setup-error");
  await shoot("setup");
  await hit(button("Cancel"));
  await move("e2e4");
  await says("White plays e4");
});

job("in an hourglass both clocks move, until the flag", async ({ start, skip, says, clocks }) => {
  await start({ time: "*600", wait: false });
  await skip(125);
  await says(/^12:/, "#black-clock");
  assert.match((await clocks())[0], /^7:/);
  await skip(600);
  await says(/0-1.*FIDE 6\.9/);
  assert.deepEqual(await clocks(), ["0:00.0", "20:00"]);
});

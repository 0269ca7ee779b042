// Reviewing tokens and PGN in the console.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { MARKUP, job, post } from "./user.mjs";

const SOUND = "1. e4 e5 *";
const SLIPPED = "1. e4 e5 2. Nh3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 *";
const BROKEN = "1. e4 e5 2. Nf3 Nc6 3. Qh5 *";
const WRONG_RESULT = `1. f3 {[%clk 0:02:58]} e5 {[%clk 0:02:55] ${MARKUP}} 2. g4 {[%clk 0:02:41]} Qh4# {[%clk 0:02:50]} 1-0`;
const game = (white, moves) => `[White "${white}"]\n[Black "Other"]\n\n${moves}\n\n`;

const at = (second) => `2026-01-01T12:00:${second}Z`;
const [white, black] = ["COLOR_WHITE", "COLOR_BLACK"].map((player) => (second, action) => ({ time: at(second), player, ...action }));
const press = { pressClock: {} };
const penalised = await post("ApplyEvents", {
  state: (await post("StartGame", { ruleset: { name: "fide" }, timeControl: { shorthand: "90" }, time: at(10) })).state,
  events: [
    ...[white(15, { move: { text: "e2e5" } }), white(15, press), black(15, { claimIllegalMove: {} })],
    ...[white(15, { move: { text: "e4", comment: MARKUP } }), white(15, press), black(18, { move: { text: "e5" } }), black(18, press)],
    { time: at(18), reportConduct: { offender: "COLOR_BLACK", kind: "MISCONDUCT_DISTRACTION", penalty: "PENALTY_REDUCE_TIME", amount: "60s" } },
    ...[white(28, { move: { text: "Nf3" } }), white(28, press), black(30, { resign: {} })],
  ],
});

async function downloaded({ page, press: click }) {
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download the mended file")]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

job("a token's clocks show each penalty at its step", async ({ page, paste, says, press: click, clocks, seesBoardAndRuling, shoot }) => {
  await paste(penalised.state);
  await says(/1-0.*resign/);
  assert.deepEqual(await clocks(), ["1:29:45", "1:30:55"]);
  await click("Go to the start");
  await says("illegal move");
  assert.deepEqual(await clocks(), ["1:30:00", "1:32:00"]);
  await click("Next move");
  await says(MARKUP);
  await click("Go to 1… e5");
  assert.deepEqual(await clocks(), ["1:29:55", "1:30:57"]);
  await seesBoardAndRuling();
  await shoot("token");
  await page.reload();
  await says(/1-0.*resign/);
});

job("an illegal move that nobody claimed is marked in its token", async ({ page, paste, says }) => {
  const { state } = await post("StartGame", { ruleset: { name: "fide" }, time: at(10) });
  const events = [white(11, { move: { text: "g1g3" } }), black(12, { move: { text: "e5" } })];
  await paste((await post("ApplyEvents", { state, events })).state);
  await says(/1\. g1g3.*stayed on the board.*knight/);
  assert.deepEqual([await page.textContent("#story-moves .noted"), await page.textContent("#summary")], ["1. g1g3", "The game is not over."]);
}, ["desk"]);

job("a token is read however it was copied", async ({ page, paste, says }) => {
  const { state } = penalised;
  const forms = [
    `"state": "${state}",`,
    JSON.stringify(penalised, null, 2),
    JSON.stringify({ state }).replaceAll("/", "\\/").replace(/[=+]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
    `"${state}"\n`,
    `state=${encodeURIComponent(state)}`,
    state.replace(/.{60}/g, "$&\r\n"),
    `\\x${Buffer.from(state, "base64").toString("hex")}`,
  ];
  for (const text of forms) {
    await paste(text);
    await says(/1-0.*resign/);
  }
  await paste(page.url());
  await says(/1-0.*resign/);
}, ["desk"]);

job("a slip's finding and underline are on the move that was mended", async ({ page, paste, says, press: click, has, seesBoardAndRuling, shoot }) => {
  await paste(SLIPPED);
  await says("2. Nf3");
  await shoot("mended");
  await click("Last position");
  await click("Go to 2. Nf3");
  await has("wn", "f3");
  assert.deepEqual(await page.locator("#story-moves .noted").allTextContents(), ["2. Nf3"]);
  await click("a6");
  await seesBoardAndRuling();
});

job("a move that cannot be mended is shown on the board, with each candidate once", async ({ page, paste, says, press: click, marked, seesBoardAndRuling, shoot }) => {
  await paste(BROKEN);
  await click("First position");
  await click("Go to 3. Qh5");
  await says(/3\. Qh5 cannot be played.*f3.*FIDE/);
  assert.deepEqual([await marked("fault"), await page.locator("[data-arrow=d1h5]").count()], [["d1", "f3", "h5"], 1]);
  await seesBoardAndRuling();
  await shoot("unmended");
  const { candidates } = (await post("ReviewPgn", { pgn: btoa(BROKEN), options: { repair: true } })).reviews[0].findings[0];
  const text = await page.innerText("main");
  assert.ok(candidates.length > 1);
  for (const candidate of candidates) assert.equal(text.split(candidate).length, 2, candidate);
});

job("a file of 100 games has counts, a filter, and a way through its faulty games", async ({ page, drop, says, press: click, shoot }) => {
  const faults = { 7: SLIPPED, 20: BROKEN, 41: WRONG_RESULT, 90: BROKEN };
  await drop("round.pgn", Array.from({ length: 100 }, (_, i) => game(`Player ${i + 1}`, faults[i + 1] ?? SOUND)).join(""));
  await says("100 games: 2 with errors, 2 mended, 96 sound.", "#tally");
  await says("Player 7", "#white-name");
  assert.deepEqual((await page.locator("#groups button").allTextContents()).slice(4), ["Illegal move 3", "Wrong result 1"]);
  for (const [direction, number] of [["Next", 20], ["Next", 41], ["Previous", 20]]) {
    await click(`${direction} faulty game`);
    await says(`Player ${number}`, "#white-name");
  }
  await shoot("file");
  await click("Illegal move 3");
  assert.equal(await page.locator("#games option").count(), 3);
  await click("Next faulty game");
  await says("Player 90", "#white-name");
  await page.fill("#search", "player 41");
  await says("No game passes");
  await click("All 100");
  await says("Player 41", "#white-name");
});

job("a game's clocks and comments are shown as text, and the download loses nothing", async (user) => {
  const { page, drop, says, press: click, clocks } = user;
  await drop("round 1.pgn", `Played in the rain.\n\n${game(MARKUP, WRONG_RESULT)}${game("Second", BROKEN)}`);
  await says("should be 0-1", "#findings");
  await says(MARKUP, "#white-name");
  await click("e5");
  await says(MARKUP);
  assert.deepEqual([await clocks(), await page.locator("main img").count()], [["2:58", "2:55"], 0]);
  const { name, text } = await downloaded(user);
  assert.equal(name, "round 1-mended.pgn");
  assert.match(text, /^Played in the rain\..*\[Result "0-1"\].*0:02:41.*Second.*3\. Qh5 \*/s);
});

job("a Windows-1251 file is not given back until its encoding is named", async (user) => {
  const { page, drop, says, shoot } = user;
  const bytes = [...game("Хороший", SLIPPED)].map((letter) => letter.charCodeAt(0)).map((code) => (code > 0x400 ? code - 0x350 : code));
  await drop("club.pgn", bytes);
  await says("Give its encoding", "#error");
  assert.equal(await page.isVisible("#download"), false);
  await shoot("source");
  await page.fill("#encoding", "windows-1251");
  await user.press("Open");
  await says("Хороший", "#white-name");
  assert.match((await downloaded(user)).text, /\[White "Хороший"\].*2\. Nf3/s);
  await drop("other.pgn", game("Müller", SOUND) + game("Another", BROKEN));
  await says("Another", "#white-name");
  await page.fill("#search", "muller");
  await says("Müller", "#white-name");
});

job("a verdict is asked again when the ruleset or the language changes", async ({ page, paste, says, hit }) => {
  const options = () => hit(page.getByText("Source and options"));
  await paste(`${game("First", BROKEN)}[FEN "8/8/8/3k4/8/2n5/3P4/4K3 w - - 0 1"]\n[Termination "time forfeit"]\n\n0-1`);
  await page.selectOption("#games", { index: 1 });
  await says("0-1", "#summary");
  await options();
  await page.selectOption("#review-ruleset", "chesscom");
  await says("1/2-1/2", "#summary");
  await paste("1. e4 e5 2. Sf3 Sc6 3. Lb5 *");
  await says("2. Sf3 cannot be played");
  await options();
  await page.fill("#language", "de");
  await page.keyboard.press("Enter");
  await says("3. Bb5");
});

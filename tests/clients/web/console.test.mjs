// Each job of the console, in headless Chromium. CONSOLE is its URL. With SCREENSHOTS, pictures go to that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const url = process.env.CONSOLE;
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
after(() => browser.close());

const CASTLING = "4k3/8/8/8/8/8/5r2/4K2R w K - 0 1";
const MARKUP = "<img src=x onerror=alert(1)>";
const PGN = `[White "Sound"]\n\n1. e4 e5 *\n\n[White "${MARKUP}"]\n[Black "O'Hara"]\n[Result "1-0"]\n
1. f3 {[%clk 0:02:58]} e5 {[%clk 0:02:55] ${MARKUP}} 2. g4 {[%clk 0:02:41]} Qh4# {[%clk 0:02:50]} 1-0\n`;

/** Runs `job` on a fresh page, which must raise no error and ask no other origin for anything. */
function job(name, run, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1200, height: 860 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
    await page.goto(url);
    const square = (name) => page.locator(`[data-square=${name}]`);
    const says = (text, where = "#ruling") => page.locator(where, { hasText: text }).waitFor();
    const press = (label) => page.getByRole("button", { name: label, exact: true }).click();
    await says("White to move");
    await run({
      page,
      square,
      says,
      press,
      tab: (label) => page.getByRole("tab", { name: label }).click(),
      marked: (mark) => page.locator(`#board .${mark}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.square).sort()),
      clocks: () => page.locator(".clock").allTextContents(),
      async move(from, to) {
        await square(from).click();
        await square(to).click();
      },
      async start({ fen = "", variant = "Standard", ruleset = "online", time = "5+3" }) {
        await page.fill("#fen", fen);
        await page.selectOption("#variant", { label: variant });
        await page.selectOption("#ruleset", ruleset);
        await page.fill("#time-control", time);
        const token = await page.textContent("#token");
        await press("Start game");
        await page.locator("#token", { hasNotText: token }).waitFor({ state: "attached" });
      },
      shoot: (file) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${file}.png`, fullPage: true }),
    });
    assert.deepEqual(faults, []);
    await context.close();
  });
}

job("a game by click, drag, keyboard and text", async ({ page, square, says, press, marked }) => {
  await square("f2").click();
  assert.deepEqual(await marked("target"), ["f3", "f4"]);
  await square("f3").click();
  await says("White plays f3");
  await square("e7").dragTo(square("e5"));
  await says("Black plays e5");
  await square("g2").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await says("White plays g4");
  await page.fill("#move", "Qh4");
  await press("Play move");
  await says(/0-1.*FIDE 5\.1\.1/);
  assert.deepEqual(await marked("check"), ["e1"]);
});

job("an illegal move lights its squares, with the sentence and the article", async ({ start, move, says, marked, shoot }) => {
  await start({ fen: "r3k2r/ppp2ppp/2nq1n2/3pp3/2b1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 8" });
  await move("e1", "g1");
  await says("The king would cross f1, which the bishop on c4 attacks. FIDE 3.8.2.2");
  assert.deepEqual(await marked("fault"), ["c4", "f1"]);
  await shoot("play");
});

job("a bad FEN is explained, and the game stays", async ({ page, press, says, move }) => {
  await page.fill("#fen", "8/8 w");
  await press("Start game");
  await says("position.fen", "#error");
  await move("e2", "e4");
  await says("White plays e4");
});

job("the clocks run, and a flag falls", async ({ page, start, says, clocks }) => {
  await page.uncheck("#wait");
  await start({ time: "2 seconds" });
  await says(/0-1.*FIDE 6\.9/);
  assert.deepEqual(await clocks(), ["0:02.0", "0:00.0"]);
});

job("over the board, an illegal move stands until it is claimed", async ({ page, start, move, says, press, clocks }) => {
  await page.uncheck("#wait");
  await start({ ruleset: "fide", time: "90" });
  await move("e2", "e5");
  await says(/Send the event to claim it.*Black to move/);
  assert.doesNotMatch(await page.textContent("#ruling"), /until the press/);
  await page.selectOption("#sender", "Black");
  await page.selectOption("#event", "claimIllegalMove");
  await press("Send event");
  await says("White to move");
  assert.match((await clocks())[0], /^1:3[12]:/);
});

job("a drop and a promotion in a variant", async ({ start, square, move, says, press }) => {
  await start({ fen: "4k3/P7/8/8/8/8/8/4K3[n] w - - 0 1", variant: "Crazyhouse" });
  await move("a7", "a8");
  await press("a8=R+");
  await says("Black to move");
  await press("black knight in hand, 1");
  await square("c8").click();
  await says("N@c8");
});

job("a mating line, a ply at a time", async ({ page, tab, says, press, square }) => {
  await tab("Who can mate?");
  await says("Black can mate", "#chances");
  await press("a knight against a pawn");
  await page.locator("[data-square=c3][data-piece=n]").waitFor();
  await press("Show Black's line");
  await press("Next move");
  await says("Ply 1 of");
  await page.keyboard.press("End");
  await says(/Black can mate.*#/);
  await press("First position");
  await page.locator("#ruling", { hasNotText: "Ply" }).waitFor();
  assert.equal(await square("d2").getAttribute("aria-label"), "d2, white pawn");
});

job("a blockade's walls and the squares shut off", async ({ page, tab, says, press, marked, shoot }) => {
  await tab("Who can mate?");
  await press("a blockade");
  await says("White cannot mate");
  assert.ok((await marked("wall")).includes("d4"));
  assert.ok((await marked("shut")).includes("a1"));
  await shoot("blockade");
  await page.fill("#mate-fen", "junk");
  await press("Ask");
  await says("position.fen", "#error");
  assert.deepEqual([await page.textContent("#ruling"), await page.inputValue("#fen")], ["", ""]);
});

job("a token's game, with its clocks and rulings", async ({ page, tab, says, press, clocks }) => {
  const post = async (method, data) => (await page.request.post(`${url}arbiter.v1.ArbiterService/${method}`, { data })).json();
  const at = (second) => `2026-01-01T12:00:${second}Z`;
  const started = await post("StartGame", { timeControl: { shorthand: "1+0" }, time: at(10) });
  const events = [
    { time: at(15), player: "COLOR_WHITE", move: { text: "e4", comment: MARKUP } },
    { time: at(17), player: "COLOR_WHITE", giveTime: { amount: "15s" } },
    { time: at(18), player: "COLOR_BLACK", move: { text: "e5" } },
    { time: at(28), player: "COLOR_WHITE", resign: {} },
  ];
  await tab("Review");
  await page.fill("#pasted", `"${(await post("ApplyEvents", { state: started.state, events })).state}"\n`);
  await press("Open");
  await says(/0-1.*resign/);
  assert.deepEqual(await clocks(), ["1:12", "0:45"]);
  await says("Gift", "#findings");
  await press("Go to ply 1");
  await says(MARKUP);
  assert.equal((await clocks())[1], "0:55");
});

job("a dropped PGN, its findings and the mended file", async ({ page, says, press, clocks, shoot }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "round 1.pgn"));
    return transfer;
  }, PGN);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await says("should be 0-1", "#findings");
  await says(MARKUP, "#white-side");
  await press("e5");
  await says(MARKUP);
  assert.deepEqual(await clocks(), ["2:55", "2:58"]);
  assert.equal(await page.locator("main img").count(), 0);
  await shoot("review");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download the mended file")]);
  assert.equal(download.suggestedFilename(), "round 1-mended.pgn");
  assert.match(readFileSync(await download.path(), "utf8"), /e5 \*\n\n\[Event.*\[Result "0-1"\]/s);
  await page.selectOption("#games", { index: 0 });
  await says("Sound", "#white-side");
});

job("a game in another language", async ({ page, tab, says, press }) => {
  await tab("Review");
  await page.fill("#pasted", "1. e4 e5 2. Sf3 Sc6 3. Lb5 *");
  await press("Open");
  await says("could not be judged", "#summary");
  await page.fill("#language", "de");
  await press("Open");
  await says("3. Bb5");
});

job("each request is a curl command that works", async ({ page, tab, says, press }) => {
  await tab("Review");
  await page.fill("#pasted", PGN);
  await press("Open");
  await says("O'Hara", "#black-side");
  await page.getByRole("button", { name: "Copy", exact: true }).nth(1).click();
  await says("Copied", "#requests");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(JSON.parse(execFileSync("bash", ["-c", command], { stdio: "pipe" })).reviews[1].tags.Black, "O'Hara");
});

job("a link opens the position and its rules", async ({ page, start, move, says, press }) => {
  await start({ fen: CASTLING, variant: "King of the hill", ruleset: "lichess" });
  await move("e1", "f2");
  await says("Kxf2");
  await page.selectOption("#ruleset", "fide"); // The link has the game's rules, not the form's.
  await press("Copy link");
  const other = await page.context().newPage();
  await other.goto(await page.inputValue("#link"));
  await other.locator("[data-square=f2][data-piece=K]").waitFor();
  assert.deepEqual([await other.inputValue("#variant"), await other.inputValue("#ruleset")], ["VARIANT_KING_OF_THE_HILL", "lichess"]);
});

job("on a phone", async ({ page, square, says, tab, press, shoot }) => {
  const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  await square("g1").tap();
  await square("g3").tap();
  await says("FIDE 3.6");
  await fits();
  await shoot("phone");
  await tab("Review");
  await page.fill("#pasted", PGN);
  await press("Open");
  await says("should be 0-1", "#findings");
  await fits();
}, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

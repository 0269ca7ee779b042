// Reloading the console, and following links to it.
import assert from "node:assert/strict";
import { job, url } from "./user.mjs";

job("a game goes on after a reload, with its clocks and its undo", async ({ page, start, move, says, tab, press, has, clocks }) => {
  await start({ ruleset: "fide", time: "90" });
  await move("e2e4 e7e5 g1g3");
  await page.uncheck("#auto-press");
  await page.reload();
  await says("put right");
  assert.equal(await page.isChecked("#auto-press"), false);
  await tab("Review");
  await page.reload();
  await says("Paste a token");
  await tab("Play");
  await has("wn", "g3");
  assert.match((await clocks())[0], /^1:(29|30):/);
  await press("Undo");
  await move("g1f3");
  await says("1. e4e52. Nf3", "#played");
});

job("a link opens the same game, and Back returns from a new one", async ({ page, start, move, press, visit, says }) => {
  await start({ fen: "4k3/8/8/8/8/8/5r2/4K2R w K - 0 1", variant: "King of the hill", ruleset: "lichess" });
  await move("e1f2");
  await press("Copy link");
  await visit(await page.inputValue("#link"));
  await says("lichess · King of the hill", "#terms");
  await move("e8e7");
  await says("1. Kxf2Ke7", "#played");
  await start({});
  await says("online", "#terms");
  await page.goBack();
  await says("1. Kxf2", "#played");
});

job("a link may name a position and its rules, or ask who can mate", async ({ page, has, says }) => {
  await page.goto(`${url}index.html#job=play&fen=4k3/8/8/8/8/8/8/R3K3+w&variant=VARIANT_THREE_CHECK&ruleset=lichess&time=`);
  await says("lichess · Three check · Untimed", "#terms");
  await page.goto(`${url}#job=mate&fen=4k3/8/8/8/8/8/8/Q3K3+w`);
  await says("Black cannot mate", "#chances");
  await page.reload();
  await says("Black cannot mate", "#chances");
  await has("wq", "a1");
}, ["desk"]);

job("a wrong link gets a message, and a page that works", async ({ page, visit, says, move, has }) => {
  for (const [fragment, message] of [["job=x", "tab"], ["fen=junk", "Position:"], ["ruleset=x", "ruleset"], ["game=AAAA", "Token:"]]) {
    await visit(`${url}#${fragment}`);
    await says(message, "#error");
    await move("e2e4");
    await says("White plays e4");
  }
  await page.goto(`${url}#job=play&fen=junk`);
  await says("Position:", "#error");
  await page.reload();
  await has("wp", "e4");
  await page.goto(`${url}#job=mate&fen=junk`);
  await says("Position:", "#error");
  assert.equal(await page.inputValue("#mate-fen"), "junk");
}, ["phone"]);

job("a reload during an outage does not lose the game", async ({ page, move, says, press, has }) => {
  await move("d2d4");
  await page.route("**/ApplyEvents", (route) => route.abort());
  for (let times = 0; times < 2; times++) {
    await page.reload();
    await says("cannot be reached", "#error");
  }
  await page.unroute("**/ApplyEvents");
  await press("Try again");
  await has("wp", "d4");
}, ["desk"]);

// The console when calls are slow, or fail.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { job } from "./user.mjs";

const unavailable = (route) => route.fulfill({ status: 503, json: { code: "unavailable", message: "Overloaded." } });

/** Holds the next such call back, and gives the function that lets it through. */
async function hold(page, pattern) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(pattern, (route) => promise.then(() => route.continue()), { times: 1 });
  return resolve;
}

job("the call at a flag times out, is reported, and is made again", async ({ page, start, skip, says }) => {
  await page.evaluate(() => {
    const { timeout } = AbortSignal;
    AbortSignal.timeout = (ms) => timeout.call(AbortSignal, globalThis.isHurried ? ms / 20 : ms);
  });
  await page.route("**/ApplyEvents", (route) => (route.request().postData().includes("tick") ? undefined : route.continue()));
  await start({ wait: false });
  await page.evaluate(() => (globalThis.isHurried = true));
  await skip(300);
  await says(/The flag has not been ruled on.*did not answer/, "#flag-error");
  await page.evaluate(() => (globalThis.isHurried = false));
  await page.unroute("**/ApplyEvents");
  await says(/0-1.*FIDE 6\.9/);
  assert.equal(await page.textContent("#flag-error"), "");
}, ["phone"]);

job("an entry does not wait behind a hanging call at the flag", async ({ page, start, skip, act, says }) => {
  await page.route("**/ApplyEvents", (route) => (route.request().postData().includes("tick") ? undefined : route.continue()));
  const ticked = page.waitForRequest((request) => request.postData()?.includes("tick"));
  await start({ wait: false });
  await skip(300);
  await ticked;
  await act("Black", "Resign");
  await says(/0-1.*FIDE 6\.9/);
  assert.equal(await page.textContent("#flag-error"), "");
}, ["desk"]);

job("a move that fails is taken off the board, and is tried again with its own time", async ({ page, move, says, press, has, seesBoardAndRuling, shoot }) => {
  const times = [];
  page.on("request", (request) => request.postData()?.includes("e2e4") && times.push(request.postDataJSON().received));
  await page.route("**/ApplyEvents", unavailable);
  await move("e2e4");
  await says("Overloaded", "#error");
  await has("wp", "e2");
  await seesBoardAndRuling();
  await shoot("failure");
  await page.unroute("**/ApplyEvents");
  await press("Try again");
  await says("White plays e4");
  assert.deepEqual([times, await page.textContent("#error")], [[times[0], times[0]], ""]);
});

job("a move that was made in time does not lose because its call failed", async ({ page, start, move, skip, says }) => {
  await start({ wait: false });
  await page.route("**/ApplyEvents", unavailable);
  await move("e2e4");
  await skip(300);
  await says("The flag has not been ruled on", "#flag-error");
  await page.unroute("**/ApplyEvents");
  await says("1. e4", "#played");
}, ["desk"]);

job("nothing more is sent while a move is on its way", async ({ page, square, hit, button, row, says, events }) => {
  await page.route("**/ApplyEvents", (route) => (route.request().postDataJSON().events ? held.promise : Promise.resolve()).then(() => route.continue()));
  const held = Promise.withResolvers();
  for (const name of ["e2", "e4", "d2", "d4"]) await square(name);
  await hit(button("Resign", row("White")));
  await says("Waiting for Arbiter", "#waiting");
  held.resolve();
  await says("White plays e4");
  await says("That was not entered", "#error");
  assert.equal(events.length, 1);
});

job("the last file that was dropped is the one that is shown", async ({ page, drop, says, settled }) => {
  const release = await hold(page, "**/ReviewPgn?*");
  await drop("large.pgn", '[White "First"]\n\n1. e4 *\n\n'.repeat(50));
  await drop("small.pgn", '[White "Second"]\n\n1. d4 *');
  await says("Second", "#white-name");
  release();
  await settled();
  assert.deepEqual([await page.textContent("#tally"), await page.textContent("#white-name"), await page.textContent("#error")], ["1 game: 1 sound.", "Second", ""]);
}, ["desk"]);

job("an older verdict does not replace a newer one", async ({ page, tab, hit, button, says, settled }) => {
  const release = await hold(page, "**/AnalyzeWinnability");
  await tab("Who can mate?");
  await says("Searching");
  await hit(button("a blockade"));
  await says("White cannot mate");
  release();
  await settled();
  assert.doesNotMatch(await page.textContent("#chances"), /can mate\./);
}, ["phone"]);

job("a failure leaves no earlier result in its place", async ({ page, tab, paste, press, says }) => {
  const pieces = page.locator("#board g[data-piece]").first();
  await paste("1. e4 e5 1-0\n\n1. d4 d5 0-1\n\n");
  await says("1… e5");
  await page.route("**/ReviewPgn?*", unavailable);
  await page.selectOption("#games", { index: 1 });
  await says("Overloaded", "#error");
  await pieces.waitFor({ state: "detached" });
  assert.deepEqual([await page.isVisible("#story"), await page.textContent("#ruling")], [false, ""]);
  await page.unroute("**/ReviewPgn?*");
  await press("Try again");
  await says("1… d5");
  await page.route("**/ReviewPgn?*", (route) => route.abort());
  await paste("1. c4 *");
  await says("cannot be reached", "#error");
  for (const id of ["#story", "#tally", "#download"]) assert.equal(await page.isVisible(id), false, id);

  await tab("Who can mate?");
  await press("a blockade");
  await says("White cannot mate");
  await page.route("**/AnalyzeWinnability", unavailable);
  await press("Ask");
  await says("Overloaded", "#error");
  assert.deepEqual([await page.textContent("#chances"), await page.textContent("#ruling")], ["", ""]);
});

job("each request is a curl command that works", async ({ page, paste, says, hit }) => {
  await paste(`[Black "O'Hara"]\n\n1. e4 *`);
  await says("O'Hara", "#black-name");
  await hit(page.getByText("Requests, as curl"));
  await hit(page.getByRole("button", { name: "Copy", exact: true }).nth(1));
  await says("Copied", "#requests");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(JSON.parse(execFileSync("bash", ["-c", command], { stdio: "pipe" })).reviews[0].tags.Black, "O'Hara");
}, ["desk"]);

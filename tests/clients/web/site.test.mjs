// The example site, in headless Chromium. SITE is the command that runs it, as JSON. With SCREENSHOTS, pictures go to that folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const GAP_SECONDS = 4;
const [program, ...words] = JSON.parse(process.env.SITE);
const site = spawn(program, words, { env: { ...process.env, SITE_RESTART_MS: GAP_SECONDS * 1000 }, stdio: ["ignore", "pipe", "inherit"] });
const log = [];
createInterface({ input: site.stdout }).on("line", (line) => log.push(line));
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
after(() => Promise.all([browser.close(), site.kill()]));

async function until(condition) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(20)) if (condition()) return condition();
  assert.fail(`never: ${condition}`);
}

const url = (await until(() => log.find((line) => line.startsWith("Open ")))).slice(5);
const pidOf = (name) => Number(/\d+(?=\.$)/.exec(log.findLast((line) => line.startsWith(`${name} is process`)))[0]);
const endings = () => log.filter((line) => line.startsWith("A game has ended"));

/** A tab, with every message that it got. */
async function tab(context, address, faults) {
  const page = await context.newPage();
  const frames = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(JSON.parse(payload))));
  await page.goto(address);
  const game = () => frames.findLast((frame) => frame.game)?.game ?? {};
  // The board takes no input until it has drawn the last change, and only the tab in front draws at full speed.
  const drawn = async () => {
    await page.bringToFront();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    });
  };
  const middle = async (name) => {
    const { x, y, width } = await page.evaluate((at) => document.querySelector(`rect[data-square=${at}]`).getBoundingClientRect().toJSON(), name);
    return [x + width / 2, y + width / 2];
  };
  return {
    page,
    frames,
    game,
    seconds: (side) => parseFloat(game().clock[side].remaining),
    says: (text, where = "#status") => page.locator(where, { hasText: text }).waitFor(),
    press: (name) => page.bringToFront().then(() => page.getByRole("button", { name, exact: true }).click()),
    has: (piece, at) => page.locator(`g[data-piece=${piece}][data-square=${at}]`).waitFor(),
    playsBlack: async () => {
      await page.locator("#black-name", { hasText: "Black (you)" }).waitFor();
      while ((await middle("h1"))[1] > (await middle("h8"))[1]) await drawn(); // The board turns.
    },
    drag: async (move) => {
      await drawn();
      await page.mouse.move(...(await middle(move.slice(0, 2))));
      await page.mouse.down();
      await page.mouse.move(...(await middle(move.slice(2))), { steps: 2 });
      await page.mouse.up();
    },
    click: async (move) => {
      await drawn();
      for (const name of [move.slice(0, 2), move.slice(2)]) await page.mouse.click(...(await middle(name)));
    },
    picture: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }),
  };
}

/** Runs `story` on a new game, with two tabs of one browser. The game must end, and be announced once. */
function game(name, time, wait, story) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1000, height: 720 } });
    const [faults, ended] = [[], endings().length];
    const white = await tab(context, url, faults);
    await white.page.getByLabel("Time control").fill(time);
    await white.page.getByLabel("Seconds to wait").fill(wait);
    await white.press("Start a game");
    await white.says("White (you)", "#white-name");
    const visit = () => tab(context, white.page.url(), faults);
    const black = await visit();
    await black.playsBlack();
    const play = async (moves) => {
      for (const move of moves.split(" ")) {
        const ply = Math.max(white.game().ply ?? 0, black.game().ply ?? 0);
        const [mover, side] = ply % 2 ? [black, "Black"] : [white, "White"];
        await mover.page.waitForFunction((count) => document.querySelectorAll("#moves li").length === count, ply, { polling: 20 });
        await mover.says(`${side} to move`);
        await (ply % 2 ? mover.drag(move) : mover.click(move));
        await until(() => white.game().ply > ply && black.game().ply > ply);
      }
    };
    await story({ white, black, visit, play });
    await until(() => endings().length > ended);
    await context.close();
    assert.deepEqual([faults, endings().length], [[], ended + 1]);
  });
}

game("to mate, with a takeback, an offer, a premove, a promotion and a spectator", "5+3", "30", async ({ white, black, visit, play }) => {
  const spectator = await visit();
  await spectator.says("You are watching");
  await play("e2e4 d7d5 a2a3");
  await white.press("Ask for a takeback");
  await black.press("Allow the takeback");
  await until(() => white.game().ply === 2 && black.game().ply === 2);
  await black.press("Offer a draw");
  await white.says("Black offers a draw");
  await black.says("Withdraw the offer", "button:visible");
  await white.picture("offer");
  await white.press("No draw");
  await black.click("c7c6");
  await until(() => black.game().premove === "c7c6");
  await black.picture("premove");
  await play("e4d5");
  await spectator.has("bp", "c6");
  await play("d5c6 h7h6 c6b7 h6h5");
  await white.says("White to move");
  await white.click("b7a8");
  await white.press("Promote to a white knight");
  await black.has("wn", "a8");
  await black.page.reload();
  await black.playsBlack();
  await play("e7e5 f1c4 a7a6 d1f3 a6a5 f3f7");
  for (const each of [white, black, spectator]) await each.says("1-0 Black is checkmated");
  await spectator.says(/bxa8=N.*Qxf7#.*1-0/s, "#pgn");
  await white.picture("mate");
  assert.equal(await spectator.page.locator("#panel").getByRole("button").count(), 0);
  for (const { frames } of [white, spectator]) assert(frames.every(({ game }) => !game?.premove && !game?.state));
});

game("to a flag", "3s+0", "30", async ({ white, black, play }) => {
  await play("e2e4 e7e5");
  for (const each of [white, black]) await each.says(/^0-1 .*(time|flag)/);
  await black.says("0:00.0", "#white-clock");
});

game("to a claim, after a tab is closed", "5+0", "1", async ({ white, black, play }) => {
  await play("e2e4 e7e5 g1f3");
  assert.equal(await white.page.getByRole("button", { name: "Claim the win" }).count(), 0);
  await black.page.close();
  await white.says("Black has left", "#black-name");
  await white.press("Claim the win");
  await white.says("1-0");
  assert.equal(white.game().outcome.termination, "TERMINATION_ABANDONED");
});

game("past a reload while Arbiter is away, which is no leaving", "5+0", "1", async ({ white, black, play }) => {
  await play("e2e4 e7e5 g1f3");
  await black.page.bringToFront();
  process.kill(pidOf("Arbiter"), "SIGKILL");
  for (let times = 0; times < 3; times++) await black.page.reload();
  await white.says("Waiting for the referee");
  await black.playsBlack();
  await sleep(2000);
  assert(!white.game().black.disconnected);
  await white.press("Resign");
});

game("past an outage in which nothing is sent", "5+0", "30", async ({ white, play }) => {
  await play("e2e4 e7e5");
  const [before, began, dead] = [white.seconds("white"), Date.now(), pidOf("Arbiter")];
  process.kill(dead, "SIGKILL");
  await white.says("Waiting for the referee");
  await until(() => pidOf("Arbiter") !== dead);
  await white.press("Resign"); // As soon as it could get through.
  await white.says("0-1");
  const [passed, charged] = [(Date.now() - began) / 1000, before - white.seconds("white")];
  assert(charged < passed - GAP_SECONDS + 1.5, `${charged} s charged in ${passed} s`);
});

game("through the death of each of the site's processes, and of Arbiter", "5+0", "30", async ({ white, black, play }) => {
  /** White moves during the gap. The move arrives, and the two clocks together lose less than the gap. */
  async function across(move, ply, begin, end) {
    await white.says("White to move");
    const total = ({ seconds }) => seconds("white") + seconds("black");
    const [before, began] = [total(white), Date.now()];
    process.kill(...begin);
    await white.click(move);
    await end();
    await until(() => black.game().ply === ply);
    const [passed, charged] = [(Date.now() - began) / 1000, before - total(black)];
    // The clocks that were read before may have been a second old.
    assert(passed > GAP_SECONDS && charged < passed - GAP_SECONDS + 2.5, `${charged} s charged in ${passed} s`);
    await until(() => !black.game().white.disconnected && !black.game().black.disconnected);
  }

  await play("e2e4 e7e5");
  const first = pidOf("Site 1");
  process.kill(first, "SIGKILL");
  await until(() => pidOf("Site 1") !== first);
  await play("g1f3 b8c6");
  // Both tabs are now on the other process. It dies with the move unread.
  const second = pidOf("Site 2");
  await across("f1b5", 5, [second, "SIGSTOP"], () => sleep(GAP_SECONDS * 1000).then(() => process.kill(second, "SIGKILL")));
  await play("a7a6");
  await across("b5a4", 7, [pidOf("Arbiter"), "SIGKILL"], () => undefined);
  await play("g8f6");
  await white.press("Resign");
  await black.says(/Nf3.*Nc6.*Bb5.*a6.*Ba4.*Nf6.*0-1/s, "#pgn");
});

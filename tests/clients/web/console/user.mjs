// A user of the console, in headless Chromium. CONSOLE is its URL. With SCREENSHOTS, pictures go to that folder.
import assert from "node:assert/strict";
import process from "node:process";
import { after, describe, test } from "node:test";
import { chromium } from "playwright-core";

export const url = process.env.CONSOLE;
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
after(() => browser.close());

const DEVICES = {
  desk: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
};

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Calls Arbiter directly. */
export async function post(method, request) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
  return (await fetch(`${url}arbiter.v1.ArbiterService/${method}`, options)).json();
}

/** What a user can do and see on `page`: with a finger on the phone, and otherwise with the mouse. */
function userOf(page, device) {
  const isTouch = device === "phone";
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  let lastTap = { at: [0, 0], time: 0 };
  /** A quick tap near the last one would be a double tap. */
  async function tap(locator) {
    const at = await locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
    if (Math.hypot(at[0] - lastTap.at[0], at[1] - lastTap.at[1]) < 50) await page.waitForTimeout(Math.max(lastTap.time + 450 - Date.now(), 0));
    await locator.tap();
    lastTap = { at, time: Date.now() };
  }
  const hit = (locator) => (isTouch ? tap(locator) : locator.click());
  const middle = (square) =>
    page.evaluate((name) => {
      const { x, y, width } = document.querySelector(`rect[data-square=${name}]`).getBoundingClientRect();
      return [x + width / 2, y + width / 2];
    }, square);
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const settled = () => page.locator(".pending").first().waitFor({ state: "detached" });
  /** The events that the page has sent. */
  const events = [];
  page.on("request", (request) => request.url().endsWith("ApplyEvents") && events.push(...(request.postDataJSON().events ?? [])));

  const user = {
    page,
    isTouch,
    events,
    button,
    hit,
    middle,
    middleOf,
    settled,
    /** Loads the page anew, with nothing remembered. */
    visit: (address) => page.goto(`${url}console/icon.svg`).then(() => page.goto(address)),
    says: (text, where = "#ruling") => page.locator(where, { hasText: text }).waitFor(),
    press: (name) => hit(button(name)).then(settled),
    tab: (name) => hit(page.getByRole("tab", { name })),
    row: (sender) => page.getByRole("group", { name: sender, exact: true }),
    /** Presses a button of White's, Black's or the arbiter's, under "More" if need be. */
    async act(sender, name) {
      const row = user.row(sender);
      if (!(await button(name, row).isVisible())) await hit(button("More", row));
      await hit(button(name, row));
      await settled();
    },
    async square(name) {
      await (isTouch ? page.touchscreen.tap(...(await middle(name))) : page.mouse.click(...(await middle(name))));
    },
    /** Such as "e2e4 e7e5". */
    async move(moves) {
      for (const move of moves.split(" ")) {
        for (const name of [move.slice(0, 2), move.slice(2)]) await user.square(name);
        await settled();
      }
    },
    /** Calls `meanwhile` before it lets go. */
    async drag([x, y], [toX, toY], meanwhile = () => undefined) {
      const screen = isTouch && (await page.context().newCDPSession(page));
      const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await (isTouch ? touch("touchStart", { x, y }) : page.mouse.move(x, y).then(() => page.mouse.down()));
      for (const part of [0.5, 0.8, 1]) {
        const point = { x: x + (toX - x) * part, y: y + (toY - y) * part };
        await (isTouch ? touch("touchMove", point) : page.mouse.move(point.x, point.y));
      }
      await meanwhile();
      await (isTouch ? touch("touchEnd") : page.mouse.up());
      await settled();
    },
    async twice(x, y) {
      if (!isTouch) return page.mouse.dblclick(x, y, { delay: 60 });
      const screen = await page.context().newCDPSession(page);
      const now = Date.now() / 1000;
      for (const [i, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints: i % 2 ? [] : [{ x, y }], timestamp: now + i * 0.05 });
      }
    },
    /** Puts the page's clock forward, until it is next loaded. */
    skip: (seconds) =>
      page.evaluate((ms) => {
        const Earlier = Date;
        globalThis.Date = class extends Earlier {
          static now = () => Earlier.now() + ms;
          constructor(...parts) {
            super(...(parts.length > 0 ? parts : [Earlier.now() + ms]));
          }
        };
      }, seconds * 1000),
    has: (piece, square) => page.locator(`g[data-piece=${piece}][data-square=${square}]`).waitFor(),
    marked: (mark) => page.locator(`#board .marker.${mark}`).evaluateAll((marks) => marks.map((each) => each.parentNode.dataset.square).sort()),
    /** White's, then Black's. */
    clocks: () => Promise.all(["#white-clock", "#black-clock"].map((id) => page.textContent(id))),
    async start({ fen = "", variant = "Standard", ruleset = "online", time = "5+3", wait }) {
      await hit(button("New game"));
      await page.fill("#fen", fen);
      await page.selectOption("#variant", { label: variant });
      await page.selectOption("#ruleset", ruleset);
      await page.fill("#time-control", time);
      if (wait !== undefined) await page.setChecked("#wait", wait);
      await user.press("Start game");
    },
    async paste(text) {
      await user.tab("Review");
      if (!(await page.isVisible("#pasted"))) await hit(page.getByText("Source and options"));
      await page.fill("#pasted", text);
      await user.press("Open");
    },
    /** `contents` is text, or an array of bytes. */
    async drop(name, contents) {
      const dataTransfer = await page.evaluateHandle(([fileName, data]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([typeof data === "string" ? data : new Uint8Array(data)], fileName));
        return transfer;
      }, [name, contents]);
      await page.dispatchEvent("body", "drop", { dataTransfer });
    },
    /** The whole board, and all that is said about it, must be on the screen and uncovered. */
    async seesBoardAndRuling() {
      const hidden = await page.evaluate(() =>
        ["board", "ruling"].filter((id) => {
          const element = document.getElementById(id);
          const { left, top, right, bottom } = element.getBoundingClientRect();
          const corners = [[left + 6, top + 6], [right - 6, bottom - 6]];
          return element.scrollHeight > element.clientHeight + 1 || !corners.every((at) => element.contains(document.elementFromPoint(...at)));
        }),
      );
      assert.deepEqual(hidden, []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
    },
    async shoot(name) {
      if (!process.env.SCREENSHOTS) return;
      await page.waitForTimeout(150);
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${device}.png` });
    },
  };
  return user;
}

/** A tab, which jobs share because it is slow to open, and the faults that its pages have shown. */
async function openTab(device) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...DEVICES[device] });
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("dialog", (dialog) => faults.push(dialog.message()));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  context.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
  return { page: await context.newPage(), faults };
}
const tabs = {};

/** Runs `story` on a freshly loaded console, on each device. The page must raise no error and ask no other origin for anything. */
export function job(name, story, devices = Object.keys(DEVICES)) {
  describe(name, { concurrency: true }, () => {
    for (const device of devices) {
      test(device, async () => {
        const { page, faults } = (tabs[device] ??= await openTab(device));
        await page.unrouteAll({ behavior: "ignoreErrors" });
        page.removeAllListeners("request");
        const user = userOf(page, device);
        await user.visit(url);
        await user.says("White to move");
        await story(user);
        assert.deepEqual(faults.splice(0), []);
      });
    }
  });
}

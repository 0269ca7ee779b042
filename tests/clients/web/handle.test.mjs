// What only the TypeScript handle has. ARBITER is the server's address.
import assert from "node:assert/strict";
import process from "node:process";
import { after, test } from "node:test";
import { Color, Result, RulingCode, connect } from "arbiter-client";

const client = connect(process.env.ARBITER);
after(() => client.close());

const START_MS = Date.UTC(2100, 0, 1);
const newGame = () => client.newGame({ timeControl: { shorthand: "1+0", lagPerMove: { seconds: 1n } }, time: { seconds: BigInt(START_MS / 1000) } });

test("a measured time need not be whole", async () => {
  const table = await newGame();
  await table.move(Color.WHITE, "e4", { lag: 12.3456789, received: START_MS + 1000.1234567 });
  await table.giveTime(Color.WHITE, 500 / 3);
  assert.deepEqual([table.timeLeft(Color.WHITE), table.timeLeft(Color.BLACK)], [59_012, 60_167]);
});

test("a move's options may come with its fields, or after them", async () => {
  const [table, signal] = [await newGame(), AbortSignal.abort()];
  await assert.rejects(table.move(Color.WHITE, "e4", { signal }), { code: 1 });
  await assert.rejects(table.move(Color.WHITE, "e4", { ply: 1 }, { signal }), { code: 1 });
  assert.equal(table.game.ply, 0);
});

test("an action's other fields come with its options", async () => {
  const table = await newGame();
  assert.equal((await table.premove(Color.BLACK, ["e5"], { ply: 4 })).code, RulingCode.WRONG_PLY);
  await table.declareResult(Result.DRAW, { reason: "The hall is on fire", received: START_MS });
  assert.match(table.game.outcome.message, /on fire/);
});

test("only White and Black have clocks", async () => {
  const table = await newGame();
  assert.throws(() => table.timeLeft("COLOR_WHITE"), { field: "player" });
});

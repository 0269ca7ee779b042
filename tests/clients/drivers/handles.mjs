// The driver's `Handle` lines.
import { setTimeout as sleep } from "node:timers/promises";
import { fromJsonString, toJson } from "@bufbuild/protobuf";
import { ArbiterError, ConflictError, EventSchema, Result, RulingSchema, StartGameRequestSchema, connect } from "arbiter-client";

const tables = {};
let client, row;

const store = {
  load: () => row.state,
  async save(state, game, expected) {
    await sleep(Math.max(row.delay, 0));
    if (row.delay < 0 || expected !== row.sequence) return false;
    Object.assign(row, { state, sequence: game.sequence });
    return true;
  },
};

const SET_UP = {
  async new(name, rest, address) {
    client = connect(address);
    tables[name] = await client.newGame(fromJsonString(StartGameRequestSchema, rest));
    row = { state: tables[name].state, sequence: 0n, delay: 0 };
  },
  open: async (name) => (tables[name] = await client.openGame(row.state, { store })),
  stored: (name) => (tables[name] = client.storedGame(store)),
  store: (_, rest) => (row.delay = Number(rest)),
  close: () => client.close(),
  cancel: () => client.closeNow(),
};

async function play(table, method, player, rest, options) {
  if (method === "view") return JSON.parse(await table.view(player || undefined));
  const [text, lag] = rest.split(" ");
  const more = {
    move: () => [text],
    excuse: () => [options.received],
    forward: () => [rest],
    send: () => [[fromJsonString(EventSchema, rest)]],
    premove: () => [rest.split(" ").filter(Boolean)],
    giveTime: () => [Number(rest)],
    declareResult: () => [Result.DRAW],
  };
  const details = { move: lag && { lag: Number(lag) }, claimAbandonment: { draw: rest === "draw" }, declareResult: { reason: rest } };
  const ruled = await table[method](...(player ? [player] : []), ...(more[method]?.() ?? []), { ...details[method], ...options });
  return toJson(RulingSchema, method === "send" ? ruled[0] : ruled);
}

export async function runHandle(address, text) {
  const [line, name, method, player, received, timeout, ...words] = text.split(" ");
  const options = { ...(Number(received) && { received: new Date(Number(received)) }), ...(Number(timeout) && { deadline: Date.now() + Number(timeout) }) };
  try {
    const rest = words.join(" ");
    const answer = method in SET_UP ? void (await SET_UP[method](name, rest, address)) : await play(tables[name], method, Number(player), rest, options);
    const table = tables[name];
    return [Number(line), { answer, game: JSON.parse(table.json()), flagTime: Number(table.flagTime ?? 0), left: [1, 2].map((color) => table.timeLeft(color) ?? 0) }];
  } catch (error) {
    if (error instanceof ConflictError) return [Number(line), { error: { code: 10 } }];
    if (!(error instanceof ArbiterError)) throw error;
    return [Number(line), { error: { code: error.code, field: error.field, reason: error.reason } }];
  }
}

// Validates the moves of a file of [FEN, SAN, FEN after]. Usage: node node_caller.mjs FILE HOST:PORT
// tests/bench/clients.py describes the lines that it reads.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { connect } from "arbiter-client";
import { Chess } from "chess.js";

const all = JSON.parse(readFileSync(process.argv[2], "utf8"));
const clients = { batched: connect(process.argv[3]), unbatched: connect(process.argv[3], undefined, { batching: false }) };

for await (const line of createInterface({ input: process.stdin })) {
  const [way, atOnce, count] = line.split(" ").map((word, i) => (i ? Number(word) : word));
  const [cpu, wall] = [process.cpuUsage(), performance.now()];
  const play = async (_, first) => {
    for (let i = first; i < count; i += atOnce) {
      const [fen, move, after] = all[i % all.length];
      const reached = way === "library" ? new Chess(fen).move(move).after : (await clients[way].validateMove({ position: { fen }, move })).fen;
      assert(reached === after);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, play));
  const { user, system } = process.cpuUsage(cpu);
  process.stdout.write(`${count} ${(user + system) / 1e6} ${(performance.now() - wall) / 1e3}\n`);
}

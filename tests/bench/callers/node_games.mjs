// Plays the games of a file of [moves as SAN, the last FEN, whether that ends it].
// Usage: node node_games.mjs FILE HOST:PORT
// tests/bench/clients.py describes the lines that it reads. After each move both ways read its SAN, the FEN, whether
// the game is over, and whether the position has come three times.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";
import { Result, connect } from "arbiter-client";
import { Chess } from "chess.js";

const all = JSON.parse(readFileSync(process.argv[2], "utf8"));
const client = connect(process.argv[3]);
const start = () => client.newGame({ timeControl: { shorthand: "5+3" } });
const started = [];

function inProcess([moves, lastFen, ends]) {
  const board = new Chess();
  let fen, isOver;
  for (const text of moves) {
    const move = board.move(text);
    fen = move.after;
    isOver = board.isGameOver(); // That includes the third repetition.
    assert(move.san === text);
  }
  assert(fen === lastFen && isOver === ends);
}

async function through([moves, lastFen, ends]) {
  const table = started.pop() ?? (await start());
  let fen, isOver;
  for (let ply = 0; ply < moves.length; ply++) {
    const { move } = await table.move(1 + (ply % 2), moves[ply]);
    const { game } = table;
    fen = game.fen;
    isOver = game.outcome.result !== Result.ONGOING || game.claimableDraws.length > 0;
    assert(move.san === moves[ply]);
  }
  assert(fen === lastFen && isOver === ends);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [way, atOnce, count] = line.split(" ").map((word, i) => (i ? Number(word) : word));
  const games = all.slice(0, count).sort(([a], [b]) => b.length - a.length); // So that the last end together.
  const [cpu, wall] = [process.cpuUsage(), performance.now()];
  const waiting = games.values();
  const play = async () => {
    for (const game of waiting) await through(game);
  };
  if (way === "library") games.forEach(inProcess);
  else if (way === "start") started.push(...(await Promise.all(games.map(start))));
  else await Promise.all(Array.from({ length: atOnce }, play));
  const { user, system } = process.cpuUsage(cpu);
  const moves = games.reduce((sum, [own]) => sum + own.length, 0);
  process.stdout.write(`${moves} ${(user + system) / 1e6} ${(performance.now() - wall) / 1e3}\n`);
}

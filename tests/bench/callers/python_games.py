"""Plays the games of a file of [moves as SAN, the last FEN, whether that ends it].

Usage: python_games.py FILE HOST:PORT
tests/bench/clients.py describes the lines that it reads. After each move both ways read its SAN, the FEN, whether the
game is over, and whether the position has come three times.
"""

import asyncio
import json
import sys
import time
from pathlib import Path

import chess

from arbiter.aio import Client
from arbiter.v1.game_pb2 import StartGameRequest
from arbiter.v1.rules_pb2 import RESULT_ONGOING

GAMES = json.loads(Path(sys.argv[1]).read_text())
START = StartGameRequest(time_control={"shorthand": "5+3"})


def in_process(games):
    for moves, *end in games:
        board = chess.Board()
        for text in moves:
            san, fen = board.san_and_push(board.parse_san(text)), board.fen()
            is_over, can_claim = board.outcome() is not None, board.is_repetition()
            assert san == text
        assert [fen, is_over, can_claim] == [*end, False]


async def through(client, games, started):
    for moves, *end in games:
        table = started.pop() if started else await client.new_game(START)
        for ply, text in enumerate(moves):
            ruling = await table.move(1 + ply % 2, text)
            game = table.game
            san, fen = ruling.move.san, game.fen
            is_over, can_claim = game.outcome.result != RESULT_ONGOING, bool(game.claimable_draws)
            assert san == text
        assert [fen, is_over, can_claim] == [*end, False]


async def main():
    started = []
    async with Client(sys.argv[2]) as client:
        while line := await asyncio.to_thread(sys.stdin.readline):
            way, at_once, count = line.split()
            games = sorted(GAMES[: int(count)], key=lambda game: -len(game[0]))  # So that the last end together.
            cpu, wall = time.process_time(), time.perf_counter()
            if way == "library":
                in_process(games)
            elif way == "start":
                started += [await client.new_game(START) for _ in games]
            else:
                waiting = iter(games)
                await asyncio.gather(*(through(client, waiting, started) for _ in range(int(at_once))))
            spent = time.process_time() - cpu, time.perf_counter() - wall
            print(sum(len(moves) for moves, *_ in games), *spent, flush=True)


asyncio.run(main())

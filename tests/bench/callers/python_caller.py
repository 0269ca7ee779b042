"""Validates the moves of a file of [FEN, SAN, FEN after]. Usage: python_caller.py FILE HOST:PORT

tests/bench/clients.py describes the lines that it reads."""

import asyncio
import json
import sys
import time
from pathlib import Path

import chess

from arbiter.aio import Client
from arbiter.v1.board_pb2 import ValidateMoveRequest

CASES = json.loads(Path(sys.argv[1]).read_text())


def in_process(cases):
    for fen, text, after in cases:
        board = chess.Board(fen)
        move = board.parse_san(text)
        assert move.uci() and board.san_and_push(move) == text and board.fen() == after


async def through(client, cases):
    for fen, text, after in cases:
        request = ValidateMoveRequest(move=text)
        request.position.fen = fen
        answer = await client.ValidateMove(request)
        assert answer.legal and answer.fen == after


async def main():
    async with Client(sys.argv[2]) as batched, Client(sys.argv[2], batching=False) as unbatched:
        while line := await asyncio.to_thread(sys.stdin.readline):
            way, at_once, count = line.split()
            cases, at_once = (CASES * 20)[: int(count)], int(at_once)
            cpu, wall = time.process_time(), time.perf_counter()
            if way == "library":
                in_process(cases)
            else:
                client = batched if way == "batched" else unbatched
                await asyncio.gather(*(through(client, cases[i::at_once]) for i in range(at_once)))
            print(len(cases), time.process_time() - cpu, time.perf_counter() - wall, flush=True)


asyncio.run(main())

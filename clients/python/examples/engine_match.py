"""Plays two UCI engines against each other, once with each colour, and prints the PGN.

Usage: python engine_match.py HOST:PORT ENGINE ENGINE [TIME_CONTROL [OPENING_MOVE...]]
"""

import asyncio
import contextlib
import re
import sys
import time

from arbiter.aio import Client
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, Position
from arbiter.v1.clock_pb2 import TimeControl
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import Game, Include, Resume, StartGameRequest
from arbiter.v1.rules_pb2 import RESULT_DRAW, RESULT_ONGOING, Ruleset

MOST_PLIES = 160


class Engine:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process

    async def ask(self, commands: str, answer: str) -> str:
        """All that it prints, up to the line that starts with `answer`."""
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{commands}\n".encode())
        printed = ""
        while line := (await self.process.stdout.readline()).decode(errors="replace"):
            printed += line
            if line.startswith(answer):
                return printed
        raise EOFError

    async def think(self, game: Game) -> Event:
        clock, increment = game.clock, game.clock.time_control.periods[0].increment.ToMilliseconds()
        position = f"position fen {game.start_fen} moves {' '.join(move.uci for move in game.moves)}"
        go = f"go wtime {clock.white.remaining.ToMilliseconds()} btime {clock.black.remaining.ToMilliseconds()}"
        try:
            async with asyncio.timeout(game.flag_time.ToNanoseconds() / 1e9 - time.time()):
                printed = await self.ask(f"{position}\n{go} winc {increment} binc {increment}", "bestmove")
        except TimeoutError:
            return Event(time=game.flag_time, tick=Event.Plain())
        except (EOFError, OSError):
            return Event(player=game.side_to_move, abandon=Event.Plain())
        scores = re.findall(r"\bdepth (\d+) .*score (\w+ \S+)", printed)
        comment = "depth {}, {}".format(*scores[-1]) if scores else ""
        text = "".join(printed.splitlines()[-1].split()[1:2])[:64]
        return Event(player=game.side_to_move, move=Event.MakeMove(text=text, comment=comment))


async def play(client: Client, white: str, black: str, control: str, opening: list[str]) -> str:
    pipe = asyncio.subprocess.PIPE
    engines = {
        color: Engine(await asyncio.create_subprocess_exec(command, stdin=pipe, stdout=pipe))
        for color, command in ((COLOR_WHITE, white), (COLOR_BLACK, black))
    }
    try:
        for engine in engines.values():
            with contextlib.suppress(EOFError, OSError):  # One that has crashed loses on its move.
                await engine.ask("uci\nucinewgame\nisready", "readyok")
        include = Include(moves=True, pgn=True, pgn_tags={"Event": "Engine match", "White": white, "Black": black})
        start = StartGameRequest(
            ruleset=Ruleset(name="engine"),
            time_control=TimeControl(pgn=control),
            position=Position(moves=opening),
            resume=Resume(book=True),
            include=include,
        )
        start.time_control.margin.FromMilliseconds(100)
        table = await client.new_game(start)
        while table.game.outcome.result == RESULT_ONGOING:
            if table.game.ply < MOST_PLIES:
                await table.send(await engines[table.game.side_to_move].think(table.game))
            else:
                await table.send(Event(declare_result=Event.DeclareResult(result=RESULT_DRAW, reason="the move limit")))
        return str(table.game.pgn)
    finally:
        for engine in engines.values():
            with contextlib.suppress(ProcessLookupError):
                engine.process.kill()
            await engine.process.wait()


async def main(address: str, first: str, second: str, control: str = "10+0.1", *opening: str) -> None:
    async with Client(address) as client:
        for white, black in ((first, second), (second, first)):
            print(await play(client, white, black, control, list(opening)), end="", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

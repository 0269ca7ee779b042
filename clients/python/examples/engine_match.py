"""Plays two UCI engines against each other, once with each colour, and prints the PGN."""

import argparse
import asyncio
import contextlib
import os
import re
import signal
import time

from arbiter import ArbiterError
from arbiter.aio import Client
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, Position
from arbiter.v1.clock_pb2 import TimeControl
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import Adjudication, Game, Include, Resume, StartGameRequest
from arbiter.v1.rules_pb2 import RESULT_ONGOING, Ruleset

SCORE = re.compile(r"info depth (\d{1,4}) (?:.{0,200} )?score (cp|mate) (-?\d{1,9})\b")
# An engine that has died, or that prints a line without end.
BROKEN = (EOFError, OSError, ValueError)


class Engine:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.score: re.Match[str] | None = None

    async def ask(self, commands: str, answer: str, seconds: float) -> list[str]:
        """The words of the first line that starts with `answer`."""
        assert self.process.stdin
        assert self.process.stdout
        self.score = None
        self.process.stdin.write(f"{commands}\n".encode())
        async with asyncio.timeout(seconds):
            while line := (await self.process.stdout.readline()).decode("ascii", "backslashreplace"):
                if line.split()[:1] == [answer]:
                    return line.split()
                if " multipv " not in line or " multipv 1 " in line:
                    self.score = SCORE.match(line) or self.score
        raise EOFError

    async def gets_ready(self, seconds: float) -> bool:
        with contextlib.suppress(*BROKEN):
            await self.ask("uci", "uciok", seconds)
            await self.ask("ucinewgame\nisready", "readyok", seconds)
            return True
        return False

    async def think(self, game: Game, options: argparse.Namespace) -> Event:
        timed, began = game.HasField("clock"), time.time()
        position = f"position fen {game.start_fen} moves {' '.join(move.uci for move in game.moves)}"
        limit = time_limit(game) if timed else f"depth {options.depth}"
        seconds = game.flag_time.ToNanoseconds() / 1e9 - began if timed else options.patience
        try:
            words = await self.ask(f"{position}\ngo {limit}", "bestmove", seconds)
        except BROKEN as failure:
            if timed and isinstance(failure, TimeoutError):
                return Event(time=game.flag_time, tick=Event.Plain())
            return Event(player=game.side_to_move, abandon=Event.Plain())
        move = Event.MakeMove(text="".join(words[1:2])[:16], comment=f"{time.time() - began:.3f}s")
        if self.score:
            depth, value = self.score[1], int(self.score[3])
            if self.score[2] == "cp":
                move.score.centipawns, shown = value, f"{value / 100:+.2f}"
            else:  # Runners count a mate in plies.
                move.score.mate_in, shown = value, f"+M{2 * value - 1}" if value > 0 else f"-M{-2 * value}"
            move.comment = f"{shown}/{depth} {move.comment}"
        return Event(player=game.side_to_move, move=move)

    async def end(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        await self.process.communicate()


def time_limit(game: Game) -> str:
    """The clocks in the words of UCI's "go"."""
    clock, period = game.clock, game.clock.time_control.periods[0]
    if period.per_move:
        return f"movetime {period.time.ToMilliseconds()}"
    increment = period.increment.ToMilliseconds()
    times = f"wtime {clock.white.remaining.ToMilliseconds()} btime {clock.black.remaining.ToMilliseconds()}"
    made = (clock.white if game.side_to_move == COLOR_WHITE else clock.black).moves
    to_go = f" movestogo {period.moves - made % period.moves}" if period.moves else ""
    return f"{times} winc {increment} binc {increment}{to_go}"


def start_request(white: str, black: str, options: argparse.Namespace) -> StartGameRequest:
    adjudication = Adjudication(max_moves=options.max_moves)
    if options.draw:
        adjudication.draw.from_move, adjudication.draw.moves, adjudication.draw.centipawns = options.draw
    if options.resign:
        adjudication.resign.moves, adjudication.resign.centipawns = options.resign
        adjudication.resign.two_sided = options.two_sided
    start = StartGameRequest(
        ruleset=Ruleset(name=options.ruleset),
        time_control=TimeControl(pgn=options.control),
        position=Position(moves=options.opening),
        resume=Resume(book=True),
        adjudication=adjudication,
        include=Include(moves=True, pgn=True, pgn_tags={"Event": "Engine match", "White": white, "Black": black}),
    )
    if options.control not in ("inf", "-"):
        start.time_control.margin.FromMilliseconds(options.margin)
    return start


async def play(client: Client, white: str, black: str, options: argparse.Namespace) -> str:
    async with contextlib.AsyncExitStack() as stack:
        engines, pipe = {}, asyncio.subprocess.PIPE
        for color, command in ((COLOR_WHITE, white), (COLOR_BLACK, black)):
            process = await asyncio.create_subprocess_exec(command, stdin=pipe, stdout=pipe, start_new_session=True)
            engines[color] = Engine(process)
            stack.push_async_callback(engines[color].end)
        ready = await asyncio.gather(*(engine.gets_ready(options.patience) for engine in engines.values()))
        table = await client.new_game(start_request(white, black, options))
        for color, is_ready in zip(engines, ready, strict=True):
            if not is_ready:
                await table.send(Event(player=color, abandon=Event.Plain()))
        while table.game.outcome.result == RESULT_ONGOING:
            await table.send(await engines[table.game.side_to_move].think(table.game, options))
        return str(table.game.pgn)


async def main(options: argparse.Namespace) -> None:
    async with Client(options.server) as client:
        for white, black in (options.engines, reversed(options.engines)):
            print(await play(client, white, black, options), end="", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("server", help="HOST:PORT")
    add("engines", nargs=2, metavar="engine", help="a program")
    add("control", nargs="?", default="10+0.1", help='in seconds, or "inf" for none')
    add("opening", nargs="*", default=[], help="the book's moves")
    add("--ruleset", default="engine", choices=["engine", "cutechess", "fastchess"], help="whose customs to follow")
    add("--draw", type=int, nargs=3, metavar=("FROM_MOVE", "MOVES", "CENTIPAWNS"), help="draw on level scores")
    add("--resign", type=int, nargs=2, metavar=("MOVES", "CENTIPAWNS"), help="lose on low scores")
    add("--two-sided", action="store_true", help="with --resign: the other engine must agree")
    add("--max-moves", type=int, default=80, help="draw after so many moves; 0 for never")
    add("--margin", type=int, default=100, help="the milliseconds by which a move may be late")
    add("--depth", type=int, default=8, help="of each search in an untimed game")
    add("--patience", type=float, default=10, help="the seconds to get ready, and for a move in an untimed game")
    try:
        asyncio.run(main(parser.parse_intermixed_args()))
    except (ArbiterError, OSError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")

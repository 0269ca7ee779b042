"""The client packages, beside a library in the caller's own process and beside themselves with batching off.

A caller reads lines of "WAY AT_ONCE COUNT", where WAY is library, batched or unbatched. For each it makes that many
moves, or plays that many games, and prints the number of moves, its own CPU seconds and the seconds that passed.
The way "start" starts the games that the next line plays.
"""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.bench import workloads
from tests.bench.costs import cpu_seconds, our_server
from tests.bench.report import OTHER_CORE, Row, both, duration
from tests.support.harness import ROOT, run, running

CALLERS = ROOT / "tests/bench/callers"


class Cost(NamedTuple):
    """Seconds for a move."""

    caller: float
    server: float
    wall: float


def command_for(language, job, folder):
    if language == "Python":
        return [sys.executable, CALLERS / f"python_{job}.py"]
    if language == "Go":
        run(os.environ["GO"], "build", "-o", folder / "caller", ".", cwd=CALLERS / "go")
        return [folder / "caller"]
    if language == "Java":
        return [
            "java",
            "-cp",
            f"{next(ROOT.glob('dist/*.jar'))}:{os.environ['CLASSPATH']}",
            CALLERS / "JavaCaller.java",
        ]
    shutil.copy(CALLERS / "package.json", folder)
    run("npm", "install", "--no-audit", "--no-fund", next(ROOT.glob("dist/*.tgz")), cwd=folder)
    return ["node", shutil.copy(CALLERS / f"node_{job}.mjs", folder)]


def work_for(language, job):
    if job == "games":
        return workloads.whole_games(512)
    if language == "Go":
        return [[node.san() for node in nodes] for nodes in workloads.long_games()]
    return [[request["position"]["fen"], request["move"], fen] for request, fen in workloads.validations(2048)]


@contextlib.contextmanager
def caller(language, job="caller"):
    """Gives a function that has the caller run some lines in turn, so many times after a warming up."""
    with tempfile.TemporaryDirectory() as name, our_server() as server:
        work = Path(name, "work.json")
        work.write_text(json.dumps(work_for(language, job)))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": None}
        with running(
            *OTHER_CORE, *command_for(language, job, Path(name)), work, server.address, text=True, **pipes
        ) as process:

            def once(line):
                before = cpu_seconds(server.process)
                print(line, file=process.stdin, flush=True)
                count, cpu, wall = map(float, process.stdout.readline().split())
                return Cost(cpu / count, (cpu_seconds(server.process) - before) / count, wall / count)

            yield lambda *lines, turns, warm=1: [[once(line) for line in lines] for _ in range(warm + turns)][warm:]


def median_of(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def whole_games():
    for language, library in [("Python", "python-chess"), ("TypeScript", "chess.js")]:
        with caller(language, "games") as compare:
            for at_once, games, turns in [(128, 512, 7), (8, 64, 11), (1, 16, 11)]:
                play = f"batched {at_once} {games}"
                rounds = compare(play, f"library 1 {games}", f"start 1 {games}", play, turns=turns)
                whole, theirs, _, moves = zip(*rounds, strict=True)
                work, target = f"{language}, {at_once} at once", 0.25 if at_once == 128 else None
                for part, costs, wanted in [("moves", moves, target), ("whole games", whole, None)]:
                    yield Row(
                        f"{work}, {part}: the caller's CPU over {library}'s",
                        [ours.caller / own.caller for ours, own in zip(costs, theirs, strict=True)],
                        wanted,
                        True,
                        f"{duration(median_of(costs).caller)} a move, against {duration(median_of(theirs).caller)}",
                    )
                yield Row(
                    f"{work}, whole games: caller and server together over {library}",
                    [(ours.caller + ours.server) / own.caller for ours, own in zip(whole, theirs, strict=True)],
                    0.4 if at_once == 128 else None,
                    True,
                    f"the server takes {duration(median_of(whole).server)}",
                )


def beside_libraries():
    for language, library, target in [("Python", "python-chess", 10), ("TypeScript", "chess.js", 6)]:
        with caller(language) as compare:
            pairs = compare("library 1 1024", "batched 128 8192", turns=41, warm=8)
        theirs, ours = map(median_of, zip(*pairs, strict=True))
        yield Row(
            f"`ValidateMove` from {language}, 128 at once: times cheaper than {library} in process",
            [a.caller / (b.caller + b.server) for a, b in pairs],
            target,
            note=f"caller {duration(ours.caller)}, server {duration(ours.server)}, against {duration(theirs.caller)}",
        )


def games_from_go():
    with caller("Go") as compare:
        rounds = compare("start 1000 0", *["unbatched 1000 20000", "batched 1000 20000"] * 4, turns=5)
    pairs = [pair for costs in rounds for pair in zip(costs[1::2], costs[2::2], strict=True)]
    alone, batched = map(median_of, zip(*pairs, strict=True))
    yield Row(
        "`ApplyEvents` from Go, 1,000 games at once: times less server CPU than with batching off",
        [a.server / b.server for a, b in pairs],
        5,
        note=", against ".join(
            f"{duration(cost.server)} a move with the core {cost.server / cost.wall:.0%} busy"
            for cost in (batched, alone)
        ),
    )


def lone_calls():
    for language in ("Python", "TypeScript", "Go", "Java"):
        with caller(language) as compare:
            lines = ["start 1 0", "unbatched 1 80", "batched 1 80"][language != "Go" :]
            pairs = [costs[-2:] for costs in compare(*lines, turns=101, warm=100)]
        note = both((b.wall, a.wall) for a, b in pairs)
        yield Row(
            f"A lone call's latency from {language}, times that with batching off",
            [b.wall / a.wall for a, b in pairs],
            1.1,
            True,
            note,
        )

"""`arbiter review` as a whole process, start-up included, on copies of the public games."""

import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.bench.report import ONE_CORE, OTHER_CORE, REPEATS, Row, both, figure, millions
from tests.support import slips
from tests.support.games import public_games
from tests.support.harness import CLI, DATA, ROOT, run

COPIES = 60


def timed(*command):
    began = time.perf_counter()
    done = run(*command, check=False)
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - began, done.stdout


def timed_side_by_side(path):
    """Two separate reviews, a core each: they share nothing, so this is the most the machine gives."""
    with ThreadPoolExecutor() as pool:
        return max(pool.map(lambda core: timed(*core, CLI, "review", path)[0], (ONE_CORE, OTHER_CORE)))


def peak_memory(path):
    return int(run("/usr/bin/time", "-f%M", CLI, "review", path, check=False).stderr.split()[-1])


def plies(output):
    return int(re.findall(r"(\d+) plies", output)[-1])


def beside_pgn_extract():
    for name in ("twic.pgn", "lichess.pgn"):
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(((DATA / "games" / name).read_bytes() + b"\n") * COPIES)
            rates = []
            for _ in range(2 * REPEATS + 1):
                ours, output = timed(*ONE_CORE, CLI, "review", file.name)
                theirs, _ = timed(*ONE_CORE, "/usr/games/pgn-extract", "-r", "-s", "--quiet", file.name)
                rates.append((plies(output) / ours, plies(output) / theirs))
            note = f"plies: {both(rates, millions)}"
            yield Row(f"`arbiter review` of `{name}`, times pgn-extract", [a / b for a, b in rates], 8, note=note)


def repair():
    originals, dice = slips.sans_of(public_games()), random.Random(1)
    for kind in slips.KINDS:
        counts = slips.tally(kind, originals, dice)
        right, wrong = (100 * counts[key] / counts.total() for key in ("right", "wrong"))
        note = f"of {counts.total():,} made illegal"
        yield Row(f"Slips put right, %: {kind}", [right], 80 if kind == "character" else None, note=note)
        yield Row(f"Slips mended wrongly, %: {kind}", [wrong], 1, True)


def review():
    games = b"\n".join((DATA / "games" / name).read_bytes() for name in ("lichess.pgn", "twic.pgn")) + b"\n"
    with tempfile.TemporaryDirectory() as folder:
        one, tenth, whole = (Path(folder, f"{copies}.pgn") for copies in (1, COPIES // 10, COPIES))
        for path in (one, tenth, whole):
            path.write_bytes(games * int(path.stem))
        python, cores, ceiling, size = [], [], [], []
        for _ in range(2 * REPEATS + 1):
            ours, output = timed(*ONE_CORE, CLI, "review", whole)
            cores.append(ours / timed("taskset", "-c", "0,1", CLI, "review", whole)[0])
            ceiling.append(2 * ours / timed_side_by_side(whole))
            size.append(ours / timed(*ONE_CORE, CLI, "review", tenth)[0])
            theirs, their_output = timed(
                *ONE_CORE, sys.executable, ROOT / "tests/bench/peers/python_chess.py", "review", one
            )
            assert plies(output) == COPIES * plies(their_output)
            python.append((plies(output) / ours, plies(their_output) / theirs))
        note = f"plies: {both(python, millions)}"
        yield Row("`arbiter review`, times python-chess", [a / b for a, b in python], 250, note=note)
        yield Row(
            "`arbiter review`, two cores over one",
            cores,
            1.8,
            note=f"two separate processes reach {figure(statistics.median(ceiling))}",
        )
        yield Row("Ten times the file, times the time", size, 11, True)
        yield Row("Ten times the file, times the memory", [peak_memory(whole) / peak_memory(tenth)], 1.1, True)

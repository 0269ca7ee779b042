"""The benchmarks that need no transport."""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess

from tests.bench import workloads
from tests.bench.report import ONE_CORE, REPEATS, Row, both, duration, millions
from tests.support.games import endless_game
from tests.support.harness import BIN, Server, request_for, run
from tests.support.variants import BOARDS, ask_who_can_win

ATOMIC_LEAVES = 4_864_979
PERFTS = [
    (chess.STARTING_FEN, 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
]


def measure(*words):
    return json.loads(run(*ONE_CORE, BIN / "tests/bench/measure", *words).stdout)


def stockfish_perft(fen, depth, variant=None):
    """Leaves and seconds, its start-up left out."""
    with subprocess.Popen(
        [*ONE_CORE, "/usr/games/fairy-stockfish" if variant else "/usr/games/stockfish"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as engine:

        def ask(command, answer):
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if line.startswith(answer))

        if variant:
            ask(f"uci\nsetoption name UCI_Variant value {variant}\nisready", "readyok")
        ask(f"position {f'fen {fen}' if fen else 'startpos'}\nisready", "readyok")
        began = time.perf_counter()
        return int(re.search(r"\d+", ask(f"go perft {depth}", "Nodes searched"))[0]), time.perf_counter() - began


def variants():
    depths = {
        "3check": 5,
        "kingofthehill": 5,
        "racingkings": 5,
        "horde": 6,
        "antichess": 6,
        "atomic": 5,
        "crazyhouse": 5,
    }
    for name, depth in depths.items():
        rates = []
        for _ in range(3):
            leaves, seconds = run(*ONE_CORE, BIN / "tests/bench/variant_perft", name, depth).stdout.split()
            their_leaves, theirs = stockfish_perft(None, depth, "chess" if name == "atomic" else name)
            assert int(leaves) == (ATOMIC_LEAVES if name == "atomic" else their_leaves), name
            rates.append((int(leaves) / float(seconds), their_leaves / theirs))
        note = both(rates, millions) + (" in chess, as its release has no atomic" if name == "atomic" else "")
        yield Row(f"Listing moves in `{name}`, times Fairy-Stockfish", [a / b for a, b in rates], 1, note=note)


def variant_chances():
    with Server() as server:
        for name in BOARDS:
            verdicts = [answer["verdict"] for _, answer in ask_who_can_win(server, name, random.Random(1), 100, 20)]
            decided = 100 - 100 * verdicts.count("VERDICT_UNDETERMINED") / len(verdicts)
            yield Row(f"Questions decided in `{name.lower()}`, %", [decided], 99, note=f"of {len(verdicts):,}")


def perft():
    """Stockfish lists the moves of the last ply to count them, so the fair row does too."""
    rates, counted = [], []
    for _ in range(3):
        turns = [(measure("list", *case), measure("perft", *case), stockfish_perft(*case)) for case in PERFTS]
        assert all(listing["leaves"] == counting["leaves"] == leaves for listing, counting, (leaves, _) in turns)
        theirs = sum(seconds for *_, (_, seconds) in turns)
        ours, moves = (sum(listing[key] for listing, *_ in turns) for key in ("seconds", "leaves"))
        rates.append((moves / ours, moves / theirs))
        counted.append(ours / sum(turn[1]["seconds"] for turn in turns))
    yield Row("Listing legal moves, times Stockfish's speed", [a / b for a, b in rates], 1, note=both(rates, millions))
    yield Row("Counting them, times our own listing", counted, None, note="the quick test counts")


def costs(result):
    return ", ".join(f"{name} {duration(result[name])}" for name in ("mean", "p99", "worst"))


def winnability():
    for work, test, file, target in [
        ("Quick test on timeouts", "quick", "lichess-timeouts-30k.txt", 100),
        ("Full search on timeouts", "full", "lichess-timeouts-30k.txt", 6000),
        ("Full search on 65,536 real positions", "full", "chasolver-lichess-65536.txt", 8500),
    ]:
        samples = []
        for _ in range(3):
            leaves, seconds = stockfish_perft(*PERFTS[0])
            result = measure(test, file, 2_000_000)
            assert not result["wrong"] and not result["open"], result
            samples.append(result["mean"] / (seconds / leaves))
        yield Row(f"{work}, mean cost in Stockfish leaves", samples, target, True, costs(result))
    result = measure("quick", "lichess-unfair-timeouts.txt", 0)
    yield Row(
        "Unfair timeouts that the quick test finds, %",
        [100 * result["unwinnable"] / result["questions"]],
        100,
        note=costs(result),
    )


def hard_set():
    for name, budget, most_open in [("the default budget", 2_000_000, 20), ("the ceiling", 100_000_000, 0)]:
        before = stockfish_perft(*PERFTS[0])
        result = measure("full", "chasolver-positions.txt", budget)
        leaf = statistics.mean(seconds / leaves for leaves, seconds in (before, stockfish_perft(*PERFTS[0])))
        assert not result["wrong"], result
        print(f"Undetermined at {name}:", *result["open"], sep="\n  ", file=sys.stderr)
        yield Row(
            f"Hard questions open at {name}",
            [len(result["open"])],
            most_open,
            True,
            f"of {result['questions']:,}; none wrong",
        )
        yield Row(
            f"Hard questions at {name}, mean cost in Stockfish leaves",
            [result["mean"] / leaf],
            1_500_000,
            True,
            costs(result),
        )


def compare(method, small, large):
    """The handler's cost for the larger request over the smaller, and the smaller's in seconds."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("small", "large")]
        for path, request in zip(paths, (small, large), strict=True):
            path.write_bytes(request.SerializeToString())
        pairs = [measure(method, *paths) for _ in range(REPEATS)]
    return [b / a for a, b in pairs], statistics.median(a for a, _ in pairs)


def game():
    with Server() as server:
        moves = endless_game(400)
        ratios, cost = compare(
            "ApplyEvents", workloads.move_at(server, moves, 10), workloads.move_at(server, moves, 400)
        )
        sizes = [
            len(workloads.move_at(server, [node.san() for node in nodes], 81).state)
            for nodes in workloads.long_games()[:20]
        ]
    yield Row("A move at ply 400 over one at ply 10, handler alone", ratios, 1.5, True, f"{duration(cost)} at ply 10")
    yield Row("Token at ply 80, bytes", sizes, 1023, True, "with times to the nanosecond")


def variant_moves():
    with Server() as server:
        for variant, board in BOARDS.items():
            requests = workloads.move_requests(server, endless_game(404, board), variant)
            batches = [request_for("BatchApplyEvents", {}) for _ in range(2)]
            for batch, ply in zip(batches, (10, 400), strict=True):
                batch.requests.extend(requests[ply - 5 : ply + 4])
            ratios, cost = compare("BatchApplyEvents", *batches)
            work = f"A move at ply 400 over one at ply 10 in {variant.lower().replace('_', ' ')}"
            yield Row(work, ratios, 2, True, f"{duration(cost / 9)} at ply 10")


def scaling():
    moves = endless_game(800)
    games = [request_for("AdjudicateGame", {"position": {"moves": moves[:plies]}}) for plies in (80, 800)]
    ratios, cost = compare("AdjudicateGame", *games)
    yield Row("Ten times the plies, times the cost", ratios, 11, True, f"{duration(cost)} for 80 plies")
    items = [request for request, _ in workloads.validations(256)]
    ratios, cost = compare(
        "BatchValidateMove", *(request_for("BatchValidateMove", {"requests": items * n}) for n in (1, 10))
    )
    yield Row("Ten times the batch items, times the cost", ratios, 11, True, f"{duration(cost)} for 256")

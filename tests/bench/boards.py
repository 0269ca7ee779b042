"""Following an electronic board: how often it succeeds, and what a frame costs."""

import itertools
import json
import statistics
import tempfile
from pathlib import Path

from tests.bench import workloads
from tests.bench.in_process import measure
from tests.bench.report import Row, duration
from tests.support.harness import BIN, DATA, Server, request_for, run
from tests.support.scripts import at, start_request

SIMULATE = BIN / "tests/boards/simulate"
# The simulator's setting, its words, what counts as a success, and the target.
SETTINGS = [
    ("slides", "slides", "exact", 99),
    ("overlaps", "overlapping hands", "exact", 99),
    ("undetected", "undetected pieces", "exact", 99),
    ("all", "all three", "exact", 97),
    ("early", "replies that land first", "exact", None),
    ("unseen", "moves that land undetected", "exact", None),
    ("dropouts", "dropouts", "exact", None),
    ("assume", "dropouts and assume", "marked", 90),
]
PLIES = range(73, 81)


def rates():
    pgn = (DATA / "games/twic.pgn").read_text(errors="replace")
    for setting, words, success, target in SETTINGS:
        runs = [json.loads(run(SIMULATE, "rates", setting, seed, input=pgn).stdout) for seed in range(1, 6)]
        games = sum(counts["games"] for counts in runs)
        note = ", ".join(
            f"{key.replace('_', ' ')} {100 * sum(counts[key] for counts in runs) / games:.2f}%"
            for key in ("says_so", "wrong_in_silence", "short_in_silence")
        )
        yield Row(f"Games followed with {words}, %", [100 * c[success] / c["games"] for c in runs], target, note=note)


def requests_in(server, events):
    """The request for each of `events` that starts from one of the chosen plies."""
    answer = server.call("StartGame", start_request("fide 90+30"))
    for event in events:
        request = {"state": answer["state"], "events": [event]}
        if answer["game"].get("ply", 0) + 1 in PLIES:
            yield request_for("ApplyEvents", request)
        answer = server.call("ApplyEvents", request)


def mean_costs(*lists):
    """The handler's mean seconds for each list of requests, from one process."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for request in itertools.chain(*lists):
            paths.append(Path(folder, str(len(paths))))
            paths[-1].write_bytes(request.SerializeToString())
        costs = iter(measure("ApplyEvents", *paths))
    return [statistics.mean(next(costs) for _ in requests) for requests in lists]


def frame_cost():
    pairs = []
    with Server() as server:
        for seed, nodes in enumerate(workloads.long_games()[:5]):
            shown = run(SIMULATE, "frames", "all", seed, input=str(nodes[0].game())).stdout.strip()
            frames = [
                {"time": at(float(seconds)), "board": {"placement": placement}}
                for placement, seconds in map(str.split, shown.splitlines())
            ]
            moves = [{"time": at(i), "player": 1 + i % 2, "move": {"text": node.san()}} for i, node in enumerate(nodes)]
            pairs.append(mean_costs(list(requests_in(server, moves)), list(requests_in(server, frames))))
    note = f"{duration(statistics.median(frame for _, frame in pairs))} a frame"
    yield Row("A board's frame over a move, handler alone", [frame / move for move, frame in pairs], 3, True, note)

"""This build beside another, such as an earlier release. ARBITER_BASELINE names the other's arbiter-server."""

import os
import statistics
import sys

from tests.bench import workloads
from tests.bench.costs import cpu_per_call, our_server, varied_load
from tests.bench.report import ONE_CORE, Row, duration
from tests.support.harness import Server, request_for

MOVES = 2048


def batches_of(server, size, moves):
    """As the clients send them."""
    batches = [request_for("BatchApplyEvents", {"options": {"deferSlow": True}}) for _ in range(len(moves) // size)]
    for index, move in enumerate(moves):
        batches[index // size].requests.append(move)
    for batch in batches:
        assert all(each.response.rulings[0].HasField("move") for each in server.client.BatchApplyEvents(batch).results)
    return varied_load(server.address, server.process, "BatchApplyEvents", batches, 2, 16 * len(batches))


def batched_moves():
    if not (baseline := os.environ.get("ARBITER_BASELINE")):
        print("bench: skipping `release`, as ARBITER_BASELINE is not set", file=sys.stderr)
        return
    with our_server() as ours, Server(command=[*ONE_CORE, baseline]) as theirs:
        work = [(server, workloads.moves_in_play(server, MOVES)) for server in (ours, theirs)]
        for size in (64, 256):
            pairs = cpu_per_call(*(batches_of(server, size, moves) for server, moves in work))
            mine, other = (duration(statistics.median(costs) / size) for costs in zip(*pairs, strict=True))
            yield Row(
                f"An `ApplyEvents` move in batches of {size}: server CPU over the baseline's",
                [a / b for a, b in pairs],
                0.5,
                True,
                f"{mine} a move, against {other}",
            )

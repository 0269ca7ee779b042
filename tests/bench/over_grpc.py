"""The benchmarks through gRPC: the server on one core, h2load on the other."""

import contextlib
import os
import statistics
import sys
import tempfile
import threading

import grpc

import arbiter
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.bench import workloads
from tests.bench.costs import CALLS, TURNS, cpu_per_call, grpc_load, other_server, our_server
from tests.bench.report import OTHER_CORE, REPEATS, Row, duration
from tests.support.harness import (
    BIN,
    DATA,
    ROOT,
    call,
    memory_mib,
    request_for,
    run,
    wait_for,
)
from tests.support.load import h2load

PEERS = ROOT / "tests/bench/peers"


def echo_server(server, method, request):
    return other_server(BIN / "tests/bench/echo_server", None, getattr(server.client, method)(request).ByteSize())


def load_on(server, method, request, calls=CALLS):
    return grpc_load(server.address, server.process, method, request, calls)


def checked_validations(address, count):
    cases = workloads.validations(count)
    with arbiter.Client(address) as client:
        assert all(call(client, "ValidateMove", request)["fen"] == fen for request, fen in cases)
    return [request for request, _ in cases]


def beside_echo():
    with our_server() as server:
        yield Row("Idle memory, MiB", [memory_mib(server.process.pid)], 40, True)
        items = checked_validations(server.address, 256)
        unary = [request_for("ValidateMove", item) for item in items[:REPEATS]]
        moves = [
            workloads.move_at(server, [node.san() for node in nodes], 60) for nodes in workloads.long_games()[:REPEATS]
        ]
        for method, requests, target in [("ValidateMove", unary, 0.9), ("ApplyEvents", moves, 0.85)]:
            ours, ratios = [], []
            for request in requests:
                with echo_server(server, method, request) as echo:
                    cost, floor = cpu_per_call(load_on(server, method, request), grpc_load(*echo, method, request))
                ours.append(cost)
                ratios.append(floor / cost)
            yield Row(
                f"Unary `{method}`, times an echo's calls per CPU second",
                ratios,
                target,
                note=f"{duration(statistics.median(ours))} a call",
            )
        batch, ratios = request_for("BatchValidateMove", {"requests": items}), []
        for request in unary:
            whole, single = cpu_per_call(
                load_on(server, "BatchValidateMove", batch, 2000), load_on(server, "ValidateMove", request)
            )
            ratios.append(256 * single / whole)
        yield Row("Batches of 256, times our unary rate", ratios, 25, note=f"{duration(whole / 256)} a move")
        assert server.metric("grpc_server_handled_total", grpc_code="OK") == server.metric("grpc_server_started_total")


def beside_peers():
    run("npm", "install", "--no-audit", "--no-fund", cwd=PEERS)
    for name, command in [
        ("python-chess behind grpcio", [sys.executable, PEERS / "python_chess.py", "serve", None]),
        ("chess.js behind grpc-js", ["node", PEERS / "chess_js.js", None, ROOT / "proto"]),
    ]:
        with our_server() as server, other_server(*command) as peer:
            costs = []
            for item in checked_validations(peer[0], REPEATS):
                request = request_for("ValidateMove", item)
                costs.append(
                    cpu_per_call(
                        grpc_load(*peer, "ValidateMove", request, 2000), load_on(server, "ValidateMove", request)
                    )
                )
        yield Row(
            f"`ValidateMove`, times {name}",
            [theirs / ours for theirs, ours in costs],
            10,
            note=f"theirs {duration(statistics.median(theirs for theirs, _ in costs))} a call",
        )


def p99(address, request, rate):
    with tempfile.NamedTemporaryFile() as log:
        pace = [f"--rps={rate / 8}", f"--log-file={log.name}"]
        h2load(address, "ValidateMove", request.SerializeToString(), int(2 * rate), OTHER_CORE, ["-m200", *pace])
        return statistics.quantiles((int(line.split()[2]) / 1e6 for line in log), n=100)[98]


@contextlib.contextmanager
def flood(address):
    """Keeps the search queue full of hard questions."""
    lines = [
        line
        for line in (DATA / "unwinnability/chasolver-positions.txt").read_text().splitlines()
        if line.startswith("--")
    ]
    items = [{"position": {"fen": line[3:]}, "winner": "COLOR_WHITE", "nodeBudget": 100_000_000} for line in lines]
    request, over = request_for("BatchAnalyzeWinnability", {"requests": items[::10]}), threading.Event()

    def send():
        # A real flood comes from another machine, and takes no processor time from these two.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        with grpc.insecure_channel(address) as channel:
            calls = []
            while not over.wait(0.005):
                calls = [each for each in calls if not each.done()]
                calls.append(ArbiterServiceStub(channel).BatchAnalyzeWinnability.future(request))

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield
    finally:
        over.set()
        sender.join()


def latency():
    with our_server() as server:
        request = request_for("ValidateMove", checked_validations(server.address, 1)[0])
        rate = h2load(server.address, "ValidateMove", request.SerializeToString(), TURNS * CALLS, OTHER_CORE) / 2
        with echo_server(server, "ValidateMove", request) as (echo, _):
            pairs = [(p99(server.address, request, rate), p99(echo, request, rate)) for _ in range(REPEATS)]
        yield Row(
            "p99 at half of capacity, times an echo's",
            [a / b for a, b in pairs],
            1.25,
            True,
            f"{duration(statistics.median(a for a, _ in pairs))} at {rate:,.0f} calls a second",
        )
        idle = [p99(server.address, request, 4000) for _ in range(3)]
        with flood(server.address):
            wait_for(lambda: server.metric("arbiter_calls_shed_total") > 0)
            busy = [p99(server.address, request, 4000) for _ in range(3)]
        yield Row(
            "p99 under a flood of hard searches, times idle",
            [b / a for a, b in zip(idle, busy, strict=True)],
            3,
            True,
            f"{duration(statistics.median(busy))}",
        )

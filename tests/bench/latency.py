"""Latency under an open-loop load, from h2load, which repeats one request."""

import contextlib
import os
import statistics
import tempfile
import threading

import grpc

from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.bench import workloads
from tests.bench.costs import our_server
from tests.bench.over_grpc import echo_server
from tests.bench.report import OTHER_CORE, REPEATS, Row, both
from tests.support.harness import request_for, wait_for
from tests.support.heavy_messages import HARD
from tests.support.load import h2load


def p99(address, request, rate):
    with tempfile.NamedTemporaryFile() as log:
        pace = [f"--rps={rate / 8}", f"--log-file={log.name}"]
        h2load(address, "ValidateMove", request.SerializeToString(), int(2 * rate), OTHER_CORE, ["-m200", *pace])
        return statistics.quantiles((int(line.split()[2]) / 1e6 for line in log), n=100)[98]


@contextlib.contextmanager
def flood(address):
    """Keeps the search queue full of hard questions."""
    request, over = request_for("BatchAnalyzeWinnability", {"requests": [HARD] * 20}), threading.Event()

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
        request = request_for("ValidateMove", workloads.validations(1)[0][0])
        rate = h2load(server.address, "ValidateMove", request.SerializeToString(), 50_000, OTHER_CORE) / 2
        with echo_server(server, "ValidateMove", [request]) as (echo, _):
            pairs = [(p99(server.address, request, rate), p99(echo, request, rate)) for _ in range(REPEATS)]
        yield Row(
            "p99 at half of capacity, times an echo's",
            [a / b for a, b in pairs],
            1.25,
            True,
            f"{both(pairs)} at {rate:,.0f} calls a second",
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
            both(zip(busy, idle, strict=True)),
        )

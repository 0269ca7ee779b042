"""A server's CPU time for a call. The server has one core, and whatever calls it the other."""

import contextlib
import socket
import time

from tests.bench.report import ONE_CORE, OTHER_CORE
from tests.support.harness import SERVER, Server, free_port, running, wait_for
from tests.support.load import h2load

CALLS, TURNS = 10_000, 5


def our_server(*flags, env=None):
    return Server(*flags, command=[*ONE_CORE, SERVER], env=env)


@contextlib.contextmanager
def other_server(*command):
    """Yields the address and the process. A None in the command stands for the address."""
    port = free_port()
    with running(*ONE_CORE, *(f"127.0.0.1:{port}" if word is None else word for word in command)) as process:
        wait_for(lambda: socket.create_connection(("127.0.0.1", port))).close()
        yield f"127.0.0.1:{port}", process


def cpu_seconds(process):
    """By the kernel's CPU clock for the process, which clock_getcpuclockid(3) would name."""
    return time.clock_gettime(~process.pid << 3 | 2)


def grpc_load(address, process, method, request, calls=CALLS):
    def send():
        h2load(address, method, request.SerializeToString(), calls, prefix=OTHER_CORE)
        return calls

    return process, send


def cpu_per_call(*loads):
    """For each load: a process, and a function that makes some calls to it and says how many.

    The loads take short turns, so that a machine whose speed drifts slows them all alike."""
    totals = [0] * len(loads)
    for turn in range(TURNS + 1):
        for i, (process, send) in enumerate(loads):
            before = cpu_seconds(process)
            calls = send()
            if turn > 0:  # The first warms up.
                totals[i] += (cpu_seconds(process) - before) / calls
    return [total / TURNS for total in totals]

"""A server's CPU time for a call. The server has one core, and whatever calls it the other."""

import base64
import contextlib
import functools
import json
import os
import socket
import tempfile
import time

from tests.bench.report import ONE_CORE, OTHER_CORE
from tests.support.harness import ROOT, SERVER, Server, free_port, run, running, wait_for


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


@functools.cache
def scratch():
    """A folder that lasts as long as the run, with the program that replays requests."""
    folder = tempfile.TemporaryDirectory()
    run(os.environ["GO"], "build", "-o", f"{folder.name}/replay", ".", cwd=ROOT / "tests/bench/callers/replay")
    return folder


def varied_load(address, process, method, requests, at_once=128, calls=4096):
    with tempfile.NamedTemporaryFile("w", dir=scratch().name, delete=False) as file:
        json.dump([base64.b64encode(request.SerializeToString()).decode() for request in requests], file)

    def send():
        run(*OTHER_CORE, f"{scratch().name}/replay", address, method, file.name, at_once, calls)
        return calls

    return process, send


def cpu_per_call(*loads, turns=11):
    """A row for each turn, with the cost of each load: a process, and a function that calls it and says how often.

    The turns are short, so that a machine whose speed drifts slows the loads of one turn alike."""

    def cost(process, send):
        before = cpu_seconds(process)
        calls = send()
        return (cpu_seconds(process) - before) / calls

    return [[cost(*load) for load in loads] for _ in range(turns + 1)][1:]  # The first warms up.

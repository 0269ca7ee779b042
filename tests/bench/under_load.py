"""What a hostile input or a heavy caller costs everyone else."""

import json
import os
import statistics
import sys
import time

from tests.bench.costs import our_server
from tests.bench.report import ONE_CORE, Row, duration, figure
from tests.support import heavy_loads, http_loads
from tests.support.bystander import play_under, play_while, scripts
from tests.support.harness import BIN, HTTP_ON, memory_mib, run

IDLE_SECONDS, SECONDS_ALONE, SECONDS_TOGETHER = 4, 10, 60
DOORS = {"gRPC": heavy_loads.LOADS, "HTTP": http_loads.LOADS}


def parsers():
    results = [json.loads(line) for line in run(*ONE_CORE, BIN / "tests/bench/parsers").stdout.splitlines()]
    worst = max(results, key=lambda result: result["ratio"])
    note = f"{worst['name']}; the slowest input takes {max(each['slowest'] for each in results) * 1e9:.0f} ns a byte"
    yield Row("Ten times any parser's input, times the time, at worst", [worst["ratio"]], 20, True, note)


def p99(latencies):
    return sorted(latencies)[len(latencies) * 99 // 100]


def beside(names, seconds):
    """An ordinary caller's p99 under the loads and when idle, and the server's peak memory.

    The server has one core. The caller has the other, where the loads get only the time that it leaves."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {1})
    try:
        with our_server(HTTP_ON) as server:
            games, end = scripts(), time.monotonic() + IDLE_SECONDS
            idle = p99(play_while(server.client, lambda: time.monotonic() < end, games))
            loaded = p99(play_under(server, names, seconds, prefix=("chrt", "--idle", "0")))
            return loaded, idle, memory_mib(server.process.pid, "VmHWM")
    finally:
        os.sched_setaffinity(0, allowed)


def each_load():
    for door, loads in DOORS.items():
        ratios = {}
        for name in loads:
            loaded, idle, _ = beside([name], SECONDS_ALONE)
            ratios[name] = loaded / idle
            print(f"{name}: {duration(loaded)} over {duration(idle)}", file=sys.stderr)
        worst = max(ratios, key=ratios.get)
        note = f"`{worst}`; the median is {figure(statistics.median(ratios.values()))}"
        yield Row(f"Another caller's p99 under the worst load over {door}, times idle", [ratios[worst]], 5, True, note)


def all_loads():
    for door, loads in DOORS.items():
        loaded, idle, peak = beside(list(loads), SECONDS_TOGETHER)
        note = f"{duration(loaded)} over {duration(idle)}"
        yield Row(f"Another caller's p99 under all loads over {door}, times idle", [loaded / idle], 10, True, note)
        yield Row(f"Peak memory under all loads over {door}, MiB", [peak], 256, True)

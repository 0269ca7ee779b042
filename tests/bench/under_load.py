"""What a hostile input or a heavy caller costs everyone else."""

import json
import time

from tests.bench.report import ONE_CORE, Row, duration
from tests.support import heavy_loads
from tests.support.bystander import play_under, play_while, scripts
from tests.support.harness import BIN, Server, memory_mib, run

SECONDS = 120


def parsers():
    results = [json.loads(line) for line in run(*ONE_CORE, BIN / "tests/bench/parsers").stdout.splitlines()]
    worst = max(results, key=lambda result: result["ratio"])
    note = f"{worst['name']}; the slowest input takes {max(each['slowest'] for each in results) * 1e9:.0f} ns a byte"
    yield Row("Ten times any parser's input, times the time, at worst", [worst["ratio"]], 20, True, note)


def p99(latencies):
    return sorted(latencies)[len(latencies) * 99 // 100]


def loads():
    with Server() as server:
        end = time.monotonic() + 20
        idle = p99(play_while(server.client, lambda: time.monotonic() < end, scripts()))
        loaded = p99(play_under(server, list(heavy_loads.LOADS), SECONDS))
        yield Row("Peak under every heavy load at once, MiB", [memory_mib(server.process.pid, "VmHWM")], 256, True)
        yield Row(
            "Another caller's p99 under them, times idle",
            [loaded / idle],
            5,
            True,
            f"{duration(loaded)} over {duration(idle)}",
        )

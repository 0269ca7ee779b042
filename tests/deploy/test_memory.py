"""On default flags no load takes the server past the cap, or fails an ordinary caller's games."""

import os

import pytest

from tests.support import heavy_loads
from tests.support.bystander import play_under
from tests.support.harness import Server, memory_mib, wait_for

CAP_MIB = 256
SECONDS = float(os.environ.get("ARBITER_LOAD_SECONDS", 0))


@pytest.mark.parametrize(
    "names",
    [[name] for name in heavy_loads.LOADS] + [list(heavy_loads.LOADS)],
    ids=lambda names: names[0] if len(names) == 1 else "all",
)
def test_the_peak_stays_under_the_cap_while_games_go_on(names):
    with Server() as server:
        latencies = sorted(play_under(server, names, SECONDS or (2 if len(names) == 1 else 30)))
        peak = memory_mib(server.process.pid, "VmHWM")
        print(f"{names}: {peak:.0f} MiB; {len(latencies)} calls, p99 {latencies[len(latencies) * 99 // 100]:.4f} s")
        assert peak < CAP_MIB
        wait_for(lambda: server.metric("arbiter_memory_used_bytes", share="held") == 0)


def test_what_is_too_large_is_refused_early_and_by_name():
    with Server() as server:
        assert heavy_loads.huge_request(server.address) < 150
        assert heavy_loads.huge_health_check(server.address) < 150
        for load, words in [
            (heavy_loads.gzip_bomb, b"max_request_bytes"),
            (heavy_loads.many_tags, b"include.pgn_tags"),
            (heavy_loads.unknown_fields, b"unknown fields"),
        ]:
            assert words in load(server.address)[0]

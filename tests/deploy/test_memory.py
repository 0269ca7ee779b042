"""On default flags no load takes the server past the cap, or fails an ordinary caller's games."""

import os

import pytest

from tests.support import heavy_loads, http_loads
from tests.support.bystander import play_under
from tests.support.harness import HTTP_ON, Server, memory_mib, wait_for

CAP_MIB = 256
SECONDS = float(os.environ.get("ARBITER_LOAD_SECONDS", 0))


@pytest.mark.parametrize(
    "names",
    [names for loads in (heavy_loads.LOADS, http_loads.LOADS) for names in [*([name] for name in loads), list(loads)]],
    ids=lambda names: names[0] if len(names) == 1 else "http_all" if "http" in names[0] else "all",
)
def test_the_peak_stays_under_the_cap_while_games_go_on(names):
    with Server(HTTP_ON) as server:
        latencies = sorted(play_under(server, names, SECONDS or (2 if len(names) == 1 else 20)))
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


def test_it_is_so_over_http_too():
    with Server(HTTP_ON) as server:
        assert http_loads.huge_request(server.http_address) < 150
        for load, first, last in [
            (http_loads.gzip_bomb, b"max_request_bytes", b"max_json_bytes"),
            (http_loads.many_tags, b"include.pgn_tags", b"include.pgn_tags"),
            (http_loads.costly_json, b"max_request_bytes", b"max_json_depth"),
        ]:
            replies = load(server.http_address)
            assert first in replies[0].body
            assert last in replies[-1].body

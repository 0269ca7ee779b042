"""Everything at once, then a drain. `./dev sanitize` runs this under TSan, which fails the server's exit."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from tests.support import heavy_loads, http_loads
from tests.support.bystander import HARD_FLAG, play_while
from tests.support.collector import collecting
from tests.support.connect import JSON, PGN
from tests.support.harness import HTTP_ON, SERVER, Server, request_for
from tests.support.http2 import prefixed
from tests.support.scripts import findings_in


def test_a_mixed_load_with_reloads_and_scrapes(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("the first secret key\n")
    flags = [
        f"--token_keys={keys}",
        "--reload_interval=1s",
        "--idle_timeout=2s",
        "--access_log_every=50",
        "--max_queue=8",
        HTTP_ON,
    ]
    batch = request_for("BatchValidateMove", {"requests": [{"move": "e4"}] * 3000}).SerializeToString()
    with (
        collecting() as collector,
        Server(*flags, command=("setarch", "-R", SERVER), env=collector.env) as server,
        ThreadPoolExecutor(16) as pool,
    ):
        end = time.monotonic() + 6

        def repeat(work):
            while time.monotonic() < end:
                work()

        def send(method, body, **options):
            return lambda: heavy_loads.calls(server.address, method, body, 3, **options)

        def post(method, body, **options):
            return lambda: http_loads.calls(server.http_address, method, body, 3, **options)

        def check_health():
            with grpc.insecure_channel(server.address) as channel:
                assert next(channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")) == b"\x08\x01"

        def review():
            assert findings_in(server, "1. e4 e5 2. Nf3 *", "fide") == []

        chores = [
            send("BatchValidateMove", prefixed(batch)),
            send("BatchValidateMove", prefixed(gzip.compress(batch), compressed=True), encoding="gzip"),
            send("BatchValidateMove", prefixed(batch), reads=False, seconds=3),
            send("BatchValidateMove", prefixed(batch)[:-1], end=False, seconds=3),
            send("BatchAnalyzeWinnability", prefixed(heavy_loads.message("searches")), seconds=0.5),
            post("BatchValidateMove", batch),
            post("ValidateMove", b'{"move": "e4"}', kind=JSON),
            post("ReviewPgn", b"1. e4 *", kind=PGN),
            post("BatchValidateMove", batch, size=len(batch) + 1, seconds=3),
            post("BatchAnalyzeWinnability", heavy_loads.message("searches"), seconds=0.5),
            check_health,
            review,
            server.page,
        ]
        others = [pool.submit(repeat, chore) for chore in chores]
        keys.write_text("the second secret key\nthe first secret key\n")
        games = [("", ["e2e4", "e7e5"]), (HARD_FLAG, [])]
        assert play_while(server.client, lambda: time.monotonic() < end, games)
        for each in others:
            each.result()
        assert server.metric("arbiter_calls_stalled_total") > 0

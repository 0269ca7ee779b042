"""What the server logs, and that a log can hold nothing up."""

import json
import subprocess

import arbiter
from tests.support.harness import SERVER, Server, call, read_metric, running, wait_for
from tests.support.heavy_messages import HARD


def test_the_access_log_carries_the_trace_and_flags_come_from_the_environment():
    with Server(env={"ARBITER_ACCESS_LOG_EVERY": "2", "ARBITER_SLIDERS": "portable"}) as server:
        for _ in range(4):
            server.call("ValidateMove", {"move": "e4"}, metadata=[("traceparent", '00-ab"c-01')])
        assert server.metric("arbiter_build_info", sliders="portable") == 1
    assert [entry["traceparent"] for entry in server.logs() if entry["message"] == "call"] == ['00-ab"c-01'] * 2


def test_a_slow_call_is_logged_with_its_caller_and_its_wait():
    with Server("--slow_call=5ms", "--caller_header=X-Caller", "--access_log_every=0") as server:
        server.call("AnalyzeWinnability", HARD, metadata=[("x-caller", "10.0.0.1, archive")])
        assert server.metric("arbiter_queue_wait_seconds_count", pool="search") == 2
        assert server.metric("arbiter_queue_wait_seconds_count", pool="ruling") == 0
    (entry,) = (entry for entry in server.logs() if entry["message"] == "slow call")
    assert (entry["method"], entry["caller"], entry["level"]) == ("AnalyzeWinnability", "archive", "warning")
    assert 0 < entry["queue_micros"] < entry["micros"]


def test_lines_that_nobody_reads_are_dropped_and_counted():
    flags = ["--listen=127.0.0.1:0", "--metrics_listen=127.0.0.1:0", "--access_log_every=1"]
    with running(SERVER, *flags, stderr=subprocess.PIPE) as process:
        started = json.loads(process.stderr.readline())
        with arbiter.Client(started["listen"]) as client:
            for _ in range(2000):
                assert call(client, "ValidateMove", {"move": "e4"}, metadata=[("traceparent", "x" * 128)])["legal"]
        assert wait_for(lambda: read_metric(started["metrics_listen"], "arbiter_log_lines_dropped_total")) < 2000
        process.terminate()
        assert process.wait(30) == 0
        assert {json.loads(line)["message"] for line in process.stderr} == {"call"}

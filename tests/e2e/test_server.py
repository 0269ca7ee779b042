"""Start-up, metrics, keys, shedding and the drain."""

import contextlib
import os
import signal
import socket
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

from arbiter import ArbiterError
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.support.connect import post
from tests.support.harness import HTTP_ON, SERVER, Server, request_for, run, wait_for
from tests.support.heavy_messages import HARD

# No budget settles this one, so it keeps a thread busy for as long as a test likes.
ENDLESS = HARD | {"nodeBudget": 100_000_000}
HARD_FLAG = {"position": {"fen": "3N4/2R5/5b2/8/8/3P4/3k3K/8 w"}, "flagged": ["COLOR_WHITE"]}


def test_metrics_count_exactly_the_calls_made():
    with Server() as server:
        for move in ["e4", "e4", "e5", "Ke2"]:
            server.call("ValidateMove", {"move": move})
        with pytest.raises(ArbiterError):
            server.call("ValidateMove", {"move": "e9"})
        server.call("BatchValidateMove", {"requests": [{"move": "d4"}] * 1000})
        # This outgrows its first allowance and runs twice, but counts once.
        assert server.call("AdjudicateGame", HARD_FLAG | {"ruleset": {"name": "fide"}})["outcome"]["mateLine"]

        method = {"grpc_method": "ValidateMove"}
        assert server.metric("grpc_server_started_total") == 7
        assert server.metric("grpc_server_handled_total", **method, grpc_code="OK") == 4
        assert server.metric("grpc_server_handled_total", **method, grpc_code="InvalidArgument") == 1
        assert server.metric("grpc_server_handling_seconds_count", **method) == 5
        assert server.metric("grpc_server_msg_sent_total", **method) == 4
        assert server.metric("arbiter_move_verdicts_total", verdict="legal") == 1002
        assert server.metric("arbiter_violations_total", reason="own_piece_on_target") == 1
        assert server.metric("arbiter_terminations_total") == 1
        assert server.metric("arbiter_terminations_total", termination="timeout", ruleset="fide") == 1
        assert server.metric("arbiter_winnability_verdicts_total") == 1
        assert server.metric("arbiter_winnability_nodes_sum") > 1500
        assert server.metric("arbiter_calls_in_flight") == 0


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("--nope", "nope"),
        ("--max_plies=0", "--max_plies must be from 1"),
        ("--disabled_methods=Review", "must name methods"),
        ("--caller_header=a b", "header's name"),
        ("--listen=nowhere", "HOST:PORT"),
        ("--token_keys=/no/such/file", "No such file"),
        ("--tls_cert=/no/such/file", "needs --tls_key"),
        ("--listen={address}", "--listen: cannot listen"),
        ("--metrics_listen={address}", "--metrics_listen: cannot listen"),
    ],
)
def test_start_up_fails_with_one_clear_line(server, flag, text):
    done = run(
        SERVER,
        "--listen=127.0.0.1:0",
        "--metrics_listen=",
        flag.format(address=server.address),
        check=False,
        timeout=30,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode != 0
    assert text in line


def test_token_keys_rotate_without_a_restart(server, tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("the first secret key\n")
    with Server(f"--token_keys={keys}", "--reload_interval=1s") as signing:
        with pytest.raises(ArbiterError, match="not signed"):
            signing.call("ApplyEvents", {"state": server.call("StartGame", {})["state"]})
        old = signing.call("StartGame", {})["state"]
        keys.write_text("the second secret key\nthe first secret key\n")
        wait_for(lambda: signing.call("ApplyEvents", {"state": old})["state"] != old)


def test_items_past_the_calls_total_fail_and_none_is_answered_differently(server):
    batch = {"requests": [HARD_FLAG] * 6}
    expected = server.call("AdjudicateGame", HARD_FLAG)
    cost = int(server.call("AnalyzeWinnability", {"position": HARD_FLAG["position"], "winner": "COLOR_BLACK"})["nodes"])
    with Server(f"--max_call_nodes={cost * 5 // 2}") as limited:
        results = limited.call("BatchAdjudicateGame", batch)["results"]
    assert [item.get("response") for item in results] == [expected] * 2 + [None] * 4
    assert results[-1]["error"]["reason"] == "LIMIT_EXCEEDED"


def test_a_full_queue_sheds_while_cheap_calls_go_on_and_cancelling_frees_it():
    with (
        Server("--search_threads=1", "--max_queue=2", "--max_nodes=9000000000") as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        search = ArbiterServiceStub(channel).AnalyzeWinnability
        calls = [search.future(request_for("AnalyzeWinnability", ENDLESS)) for _ in range(10)]
        wait_for(lambda: sum(each.done() for each in calls) >= 7)
        assert {each.code() for each in calls if each.done()} == {grpc.StatusCode.UNAVAILABLE}
        assert server.call("AdjudicateGame", {"flagged": ["COLOR_WHITE"]})["outcome"]["score"] == "0-1"
        for each in calls:
            each.cancel()
        wait_for(lambda: server.metric("arbiter_calls_in_flight") == 0)
        assert server.metric("arbiter_winnability_verdicts_total", verdict="undetermined") == 0
        assert server.metric("arbiter_calls_shed_total") >= 7


def test_calls_that_arrive_together_each_get_their_own_answer_whatever_comes_between(server):
    cases = [
        ("AdjudicateGame", HARD_FLAG),  # This one leaves for the search pool.
        *[("ValidateMove", {"move": "e4"}), ("ValidateMove", {"move": "Ke2"}), ("ListLegalMoves", {})] * 10,
    ]
    requests = [(method, request_for(method, fields)) for method, fields in cases]
    expected = [getattr(server.client, method)(request) for method, request in requests]
    with grpc.insecure_channel(server.address) as channel:
        stub = ArbiterServiceStub(channel)
        # None of these reaches a handler of ours, and the last stays open.
        strangers = [
            lambda: channel.unary_unary("/no.Such/Method").future(b""),
            lambda: channel.unary_unary("/grpc.health.v1.Health/Check").future(b""),
            lambda: channel.stream_unary("/arbiter.v1.ArbiterService/ValidateMove").future(iter([])),
            lambda: channel.unary_stream("/grpc.health.v1.Health/Watch")(b""),
        ]
        others = []
        for stranger in strangers * 3:
            burst = [getattr(stub, method).future(request, timeout=30) for method, request in requests]
            others.append(stranger())
            assert [each.result() for each in burst] == expected
        assert others[0].code() == grpc.StatusCode.UNIMPLEMENTED


def test_a_deadline_stops_the_search():
    with Server() as server:
        with pytest.raises(ArbiterError) as caught:
            server.call("AnalyzeWinnability", ENDLESS, timeout=0.2)
        assert caught.value.code == grpc.StatusCode.DEADLINE_EXCEEDED
        wait_for(lambda: server.metric("arbiter_calls_in_flight") == 0)
        assert server.metric("arbiter_winnability_verdicts_total") == 0


def test_sigterm_turns_readiness_off_and_lets_running_calls_finish():
    with Server("--drain_delay=1s", "--drain_timeout=300s") as server, ThreadPoolExecutor() as pool:
        slow = pool.submit(server.call, "AnalyzeWinnability", ENDLESS | {"nodeBudget": 4_000_000}, timeout=300)
        wait_for(lambda: server.metric("grpc_server_started_total") == 1)
        server.process.send_signal(signal.SIGTERM)
        wait_for(lambda: "draining" in server.log_text())
        with pytest.raises(urllib.error.HTTPError, match="503"):
            server.page("/ready")
        assert "NOT_SERVING" in run("grpcurl", "-plaintext", server.address, "grpc.health.v1.Health/Check").stdout
        assert slow.result()["verdict"] == "VERDICT_UNDETERMINED"
        assert server.process.wait(60) == 0


def test_a_drain_ends_health_watches():
    with Server("--drain_timeout=1h") as server, grpc.insecure_channel(server.address) as channel:
        watch = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")
        assert next(watch) == b"\x08\x01"
        assert server.stop() == 0
        assert next(watch) == b"\x08\x02"


def test_a_half_written_key_file_never_signs(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("the first secret key\n")
    with Server(f"--token_keys={keys}", "--reload_interval=1s") as server:
        old = server.call("StartGame", {})["state"]
        for text in ("the second secret key, of whi", "the second secret key\nthe first secret k"):
            keys.write_text(text)
            before = server.metric("arbiter_reload_failures_total", secret="token_keys")
            wait_for(lambda n=before: server.metric("arbiter_reload_failures_total", secret="token_keys") > n + 1)
            assert server.call("ApplyEvents", {"state": old})["state"] == old


def test_a_message_that_does_not_parse_fails_a_review(server):
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as caught:
        list(channel.stream_stream("/arbiter.v1.ArbiterService/ReviewGames")(iter([b"\n\x081. e4 *\n", b"\xff\xff"])))
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_takebacks_in_a_long_game_and_long_pgn_lines_are_answered(server):
    rules = {"fivefold": False, "seventyFiveMoves": False}
    moves = [
        {"player": 1 + i % 2, "move": {"text": text}} for i, text in enumerate(["Nf3", "Nf6", "Ng1", "Ng8"] * 5000)
    ]
    state = server.call(
        "ApplyEvents", {"state": server.call("StartGame", {"ruleset": rules})["state"], "events": moves}
    )["state"]
    undo = [{"player": 2, "offerTakeback": {}}, {"player": 1, "acceptTakeback": {}}, moves[-1]]
    assert server.call("ApplyEvents", {"state": state, "events": undo * 16_000})["game"]["ply"] == 20_000
    for filler in b" {(":
        request = request_for("ReviewGames", {})
        request.pgn = bytes([filler]) * 3_000_000 + b'}\n[White "a"]\n1. e4 *\n'
        assert [review.plies for review in server.client.ReviewGames(iter([request]), timeout=30)] == [1]


def connections_to(address, count, stack):
    host, port = address.split(":")
    return [stack.enter_context(socket.create_connection((host, int(port)))) for _ in range(count)]


def test_idle_connections_do_not_hold_up_the_probe(server):
    with contextlib.ExitStack() as stack:
        newest = connections_to(server.metrics_address, 100, stack)[-1]
        assert "arbiter_ready 1" in server.page("/ready")
        newest.sendall(b"GET /ready HTTP/1.0\r\n\r\n")  # It was not the end of these that let the probe in.
        assert b" 200 " in newest.recv(100)


def test_with_no_descriptors_left_it_backs_off_and_recovers():
    with Server(command=("prlimit", "--nofile=40", SERVER)) as server:

        def ticks():
            return sum(map(int, Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]))

        with contextlib.ExitStack() as stack:
            connections_to(server.address, 60, stack)
            connections_to(server.metrics_address, 5, stack)
            before = ticks()
            time.sleep(1)
            assert ticks() - before < os.sysconf("SC_CLK_TCK") / 2, "it is spinning"
        wait_for(lambda: "arbiter_ready 1" in server.page("/ready"))
        assert server.metric("arbiter_accept_failures_total") > 0
        assert "Too many open files" in server.log_text()


def test_methods_can_be_switched_off():
    with Server("--disabled_methods=review,ValidateMove,BatchTickClock", HTTP_ON) as server:
        for method in ("ReviewPgn", "ValidateMove", "BatchValidateMove", "BatchTickClock"):
            with pytest.raises(ArbiterError, match="--disabled_methods") as caught:
                server.call(method, {})
            assert (caught.value.code, caught.value.reason) == (grpc.StatusCode.UNIMPLEMENTED, "METHOD_DISABLED")
        with pytest.raises(ArbiterError, match="switched off"):
            list(server.client.ReviewGames(iter([request_for("ReviewGames", {})])))
        assert post(server.http_address, "ReviewPgn", {}).status == 501
        start = {"action": "ACTION_START", "time": "2026-01-01T00:00:00Z", "timeControl": {"shorthand": "3+2"}}
        assert server.call("TickClock", start)["clock"]
        assert server.metric("grpc_server_handled_total", grpc_code="Unimplemented") == 6

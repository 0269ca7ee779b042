"""One caller's load leaves room for another's calls. Nothing here is timed: the loads never end by themselves."""

import contextlib
import os
import queue

import grpc
import pytest

from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.support.connect import dial, head, post, read_reply
from tests.support.harness import HTTP_ON, Server, request_for, wait_for
from tests.support.heavy_messages import CROWDED, HARD, crowded_frames, long_repairs, message
from tests.support.pki import make_certificates

ENDLESS = request_for("AnalyzeWinnability", HARD | {"nodeBudget": 9_000_000_000})
UNBOUNDED = ["--max_nodes=9000000000", "--max_call_nodes=9000000000"]
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]
GAME = request_for("ReviewGames", {})
GAME.pgn = b'1. e4 e5 *\n\n[Event "next"]\n'


@contextlib.contextmanager
def connections(server, count, credentials=None):
    with contextlib.ExitStack() as stack:
        address = server.address
        channels = [
            grpc.secure_channel(address, credentials, OWN_CONNECTION)
            if credentials
            else grpc.insecure_channel(address, OWN_CONNECTION)
            for _ in range(count)
        ]
        yield [ArbiterServiceStub(stack.enter_context(channel)) for channel in channels]


def fill_search_queue(server, stubs, **options):
    """Until a call is shed, with the first still running."""
    calls = []

    def sheds():
        calls.extend(stub.AnalyzeWinnability.future(ENDLESS, **options) for stub in stubs)
        return any(each.done() for each in calls) and server.metric("arbiter_queue_depth", pool="search") == 4

    wait_for(sheds)
    return calls


def test_another_connection_gets_through_a_full_queue():
    with Server("--max_queue=4", *UNBOUNDED) as server, connections(server, 2) as (greedy, modest):
        calls = fill_search_queue(server, [greedy])
        answer = modest.AnalyzeWinnability(request_for("AnalyzeWinnability", {"winner": "COLOR_WHITE"}), timeout=60)
        assert answer.mate_line
        assert modest.ReviewPgn(request_for("ReviewPgn", {"pgn": "MS4gZTQgKg==", "options": {"repair": True}})).reviews
        assert not all(each.done() for each in calls)


@pytest.mark.parametrize("known_by", ["header", "certificate"])
def test_many_connections_earn_a_caller_no_more(tmp_path, known_by):
    pki = make_certificates(tmp_path)
    tls = [f"--tls_cert={pki}/server.crt", f"--tls_key={pki}/server.key", f"--tls_client_ca={pki}/ca.crt"]

    def credentials(name):
        files = (pki / "ca.crt", pki / f"{name}.key", pki / f"{name}.crt")
        return grpc.ssl_channel_credentials(*(file.read_bytes() for file in files))

    by_header = known_by == "header"
    with (
        Server("--max_queue=4", "--caller_header=x-caller", *UNBOUNDED, *tls) as server,
        connections(server, 8, credentials("client")) as greedy,
        connections(server, 1, credentials("client" if by_header else "rotated")) as (modest,),
    ):
        calls = fill_search_queue(server, greedy, metadata=[("x-caller", "site, archive")] * by_header)
        request = request_for("AnalyzeWinnability", {"winner": "COLOR_WHITE"})
        assert modest.AnalyzeWinnability(request, timeout=60, metadata=[("x-caller", "site")] * by_header).mate_line
        assert not all(each.done() for each in calls)


def test_a_newcomer_gets_its_share_of_the_places_for_reviews():
    with (
        Server("--max_review_streams=4", "--caller_header=x-caller", HTTP_ON) as server,
        contextlib.ExitStack() as stack,
    ):
        stubs = stack.enter_context(connections(server, 4))

        def starts(stub, caller):
            """The stream keeps its place, as its input does not end."""
            pieces = queue.SimpleQueue()
            pieces.put(GAME)
            stack.callback(pieces.put, None)
            stream = stub.ReviewGames(iter(pieces.get, None), metadata=[("x-caller", caller)])
            stack.callback(stream.cancel)
            try:
                return next(stream).plies == 2
            except grpc.RpcError:
                assert stream.code() == grpc.StatusCode.UNAVAILABLE
                return False

        assert [starts(stubs[0], "first") for _ in range(5)] == [True] * 4 + [False]
        assert [starts(stub, "first") for stub in stubs[1:]] == [True, True, False]
        assert [starts(stubs[0], "second") for _ in range(3)] == [True, True, False]
        assert post(server.http_address, "ReviewPgn", {"pgn": "MS4gZTQgKg=="}, x_caller="first").status == 503
        assert post(server.http_address, "ReviewPgn", {"pgn": "MS4gZTQgKg=="}, x_caller="third").status == 200


def test_large_requests_leave_memory_for_another_callers():
    body = message("batch")
    with Server(HTTP_ON, "--caller_header=x-caller") as server, contextlib.ExitStack() as stack:
        for _ in range(8):
            with contextlib.suppress(OSError):
                stack.enter_context(dial(server.http_address)).sendall(
                    head("BatchAdjudicateGame", len(body)) + body[:-1]
                )
        wait_for(lambda: server.metric("arbiter_calls_shed_total") > 0)
        with dial(server.http_address) as other:
            other.sendall(head("BatchAdjudicateGame", len(body), extra="x-caller: another\r\n") + body)
            assert read_reply(other).status == 200


@pytest.mark.parametrize("variant", ["STANDARD", "THREE_CHECK", "ATOMIC", "CRAZYHOUSE"])
def test_a_search_is_not_taken_for_requests_that_are_arriving(variant):
    """Too many of those get somebody's connection dropped."""
    locked = {"fen": "b1b1k1b1/1b6/8/1p1p1p1p/1P1P1P1P/8/8/B1B1K1B1 w", "variant": f"VARIANT_{variant}"}
    question = HARD if variant == "STANDARD" else HARD | {"position": locked}
    with Server() as server, connections(server, 1) as (stub,):
        search = stub.AnalyzeWinnability.future(request_for("AnalyzeWinnability", question))
        most = 0
        while not search.done():
            most = max(most, server.metric("arbiter_memory_used_bytes", share="transport"))
        assert search.result().nodes > 1_000_000
        assert most < server.metric("arbiter_memory_budget_bytes", share="transport") / 3


def test_crowded_boards_leave_the_transport_and_are_answered_alike():
    with Server() as server:
        start = request_for("StartGame", {"position": {"fen": CROWDED}, "ruleset": {"name": "fide"}})
        request = crowded_frames(server.client.StartGame(start).state)
        rulings = server.client.ApplyEvents(request, timeout=60).rulings
        assert server.metric("arbiter_queue_wait_seconds_count", pool="ruling") == 1
        del request.events[1:]
        assert (len(rulings), rulings[0]) == (60, server.client.ApplyEvents(request).rulings[0])


def test_a_refusal_that_lists_dozens_of_moves_leaves_the_transport():
    position = {"fen": "kr5r/nq5P/2qqqNq1/q1Q1QqQ1/3QqQ1Q/NQ1q1qq1/6NN/6NK w", "variant": "VARIANT_ANTICHESS"}
    with Server(HTTP_ON) as server:
        state = server.call("StartGame", {"position": position})["state"]
        events = [
            {"player": "COLOR_WHITE", "move": {"text": "Kg1"}},
            {"player": "COLOR_WHITE", "move": {"text": "Nb1"}},
        ]
        rulings = post(server.http_address, "ApplyEvents", {"state": state, "events": events}).json()["rulings"]
        alone = post(server.http_address, "ValidateMove", {"position": position, "move": "Nb1"}).json()
        assert len(alone["violation"]["candidates"]) > 20
        assert rulings[1]["violation"] == alone["violation"]
        assert server.metric("arbiter_queue_wait_seconds_count", pool="ruling") == 2


def test_long_time_controls_leave_the_transport():
    item = {"timeControl": {"shorthand": "40/90, " * 80}, "time": "2026-01-01T00:00:00Z"}
    with Server() as server:
        assert len(server.call("BatchTickClock", {"requests": [item] * 10})["results"]) == 10
        assert server.metric("arbiter_queue_wait_seconds_count", pool="ruling") == 1


def test_repair_has_a_budget_for_the_call_and_says_when_it_is_spent():
    request = request_for("ReviewPgn", {"options": {"repair": True}})
    request.pgn = long_repairs(4)
    with Server("--max_repair_nodes=100000") as tight, Server() as usual:
        for server, spent in [(tight, True), (usual, False)]:
            reviews = server.client.ReviewPgn(request, timeout=120).reviews
            assert [review.pgn.split() for review in reviews] == [request.pgn.decode().split("\n\n")[0].split()] * 4
            assert any("budget for repair" in finding.message for finding in reviews[-1].findings) == spent


def test_searches_run_at_nice_10_and_no_thread_is_in_the_idle_class():
    def threads():
        """The policy and niceness of each."""
        ids = [int(name) for name in os.listdir(f"/proc/{server.process.pid}/task")]
        return [(os.sched_getscheduler(each), os.getpriority(os.PRIO_PROCESS, each)) for each in ids]

    low = (os.SCHED_OTHER, min(os.nice(0) + 10, 19))
    with Server("--search_threads=20", "--batch_threads=1") as server:
        wait_for(lambda: threads().count(low) >= 20)
        assert {policy for policy, _ in wait_for(threads)} == {os.SCHED_OTHER}

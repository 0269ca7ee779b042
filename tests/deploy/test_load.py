"""Overload, limits and memory. Nothing here asserts on time."""

import grpc
import pytest

from arbiter import ArbiterError
from arbiter.v1 import service_pb2
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.support.harness import Server, memory_mib, request_for, wait_for
from tests.support.heavy_messages import HARD
from tests.support.load import h2load

CAP_MIB = 256


def test_at_five_times_its_capacity_it_sheds_and_then_recovers():
    request = request_for("AnalyzeWinnability", HARD | {"nodeBudget": 500_000})
    with Server("--max_queue=16") as server, grpc.insecure_channel(server.address) as channel:
        search = ArbiterServiceStub(channel).AnalyzeWinnability
        calls, answered = [search.future(request) for _ in range(2)], 0
        # Five calls arrive for each one that is answered.
        while answered < 12:
            wait_for(lambda seen=answered: sum(each.done() and not each.exception() for each in calls) > seen, 120)
            answered += 1
            calls.extend(search.future(request) for _ in range(5))
        assert {each.code() for each in calls} == {grpc.StatusCode.OK, grpc.StatusCode.UNAVAILABLE}
        assert search(request).nodes > 0
        assert memory_mib(server.process.pid, "VmHWM") < CAP_MIB


def test_the_largest_searches_stay_under_the_cap():
    request = request_for("AnalyzeWinnability", HARD | {"nodeBudget": 40_000_000})
    with Server() as server, grpc.insecure_channel(server.address) as channel:
        for each in [ArbiterServiceStub(channel).AnalyzeWinnability.future(request) for _ in range(2)]:
            each.result()
        assert memory_mib(server.process.pid, "VmHWM") < CAP_MIB
        wait_for(lambda: memory_mib(server.process.pid) < 80)


def test_a_million_mixed_calls_leave_memory_flat():
    with Server() as server:
        assert memory_mib(server.process.pid) <= 40
        state = server.call("StartGame", {})["state"]
        mix = [
            ("ValidateMove", {"move": "e4"}),
            ("ValidateMove", {"move": "Ke2"}),
            ("ValidateMove", {"position": {"fen": "nonsense"}}),
            ("ListLegalMoves", {}),
            ("AdjudicateGame", {"flagged": ["COLOR_WHITE"]}),
            ("AnalyzeWinnability", {"winner": "COLOR_WHITE"}),
            (
                "TickClock",
                {"timeControl": {"shorthand": "5+3"}, "action": "ACTION_START", "time": "2026-01-01T12:00:00Z"},
            ),
            ("ApplyEvents", {"state": state, "events": [{"player": "COLOR_WHITE", "move": {"text": "e4"}}]}),
            ("ApplyEvents", {"state": state[4:]}),
            ("BatchValidateMove", {"requests": [{"move": "e4"}, {}]}),
        ]
        sizes = []
        for calls in (20_000, 80_000):
            for method, fields in mix:
                h2load(server.address, method, request_for(method, fields).SerializeToString(), calls)
            sizes.append(memory_mib(server.process.pid))
        assert server.metric("grpc_server_handled_total") > 1_000_000
        assert sizes[1] < sizes[0] + 8


def test_each_limit_is_refused_by_name_under_the_cap():
    with Server() as server:
        state = server.call("StartGame", {})["state"]
        noon = {"time": "2026-01-01T12:00:00Z"}
        for method, fields, named in [
            ("ValidateMove", {"position": {"fen": "8" * 257}}, "max_fen_bytes"),
            ("ValidateMove", {"move": "e" * 65}, "max_move_bytes"),
            ("ValidateMove", {"move": "e" * (4 << 20)}, "larger than max"),
            ("AdjudicateGame", {"position": {"moves": ["e4"] * 20_001}}, "max_plies"),
            ("BatchValidateMove", {"requests": [{}] * 10_001}, "max_batch_items"),
            ("ApplyEvents", {"state": state, "events": [{"tick": {}}] * 50_001}, "max_events"),
            ("StartGame", noon | {"timeControl": {"pgn": "1/1:" * 16 + "1"}}, "17 periods exceed the limit of 16"),
            ("StartGame", noon | {"timeControl": {"shorthand": "367 days"}}, "limit of 366 days"),
            ("AnalyzeWinnability", HARD | {"nodeBudget": 100_000_001}, "max_nodes"),
        ]:
            with pytest.raises(ArbiterError, match=named):
                server.call(method, fields)
        # Two million empty items fit in one request.
        with pytest.raises(ArbiterError, match="max_batch_items"):
            server.client.BatchApplyEvents(service_pb2.BatchApplyEventsRequest.FromString(b"\n\0" * 2_000_000))
        # The largest answers that the limits allow.
        queens = {"position": {"fen": "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"}}
        results = server.client.BatchListLegalMoves(
            request_for("BatchListLegalMoves", {"requests": [queens] * 10_000})
        ).results
        assert "max_response_bytes" in results[-1].error.message
        assert memory_mib(server.process.pid, "VmHWM") < CAP_MIB

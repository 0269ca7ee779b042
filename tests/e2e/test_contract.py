"""The API as a newcomer meets it: grpcurl, reflection, health, errors and limits."""

import json
import re

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2

from arbiter import ArbiterError
from tests.support.conformance import check_conformance
from tests.support.harness import contains, run

NOON = "2026-01-01T12:00:00Z"


def test_the_conformance_suite_through_grpcurl(server):
    def send(method, request):
        command = ["grpcurl", "-plaintext", "-format-error", "-d", json.dumps(request), server.address]
        done = run(*command, f"arbiter.v1.ArbiterService/{method}", check=False)
        if done.returncode == 0:
            return {"response": json.loads(done.stdout)}
        status = json.loads(done.stderr)
        info, bad_request = status["details"]
        field = bad_request["fieldViolations"][0]["field"]
        assert status["message"].startswith(field + ": ")
        return {"error": {"code": status["code"], "field": field, "reason": info["reason"]}}

    check_conformance(send)


@pytest.mark.parametrize("name", ["", "liveness", "readiness", "arbiter.v1.ArbiterService"])
def test_health(server, name):
    request = json.dumps({"service": name})
    assert (
        '"SERVING"' in run("grpcurl", "-plaintext", "-d", request, server.address, "grpc.health.v1.Health/Check").stdout
    )


def test_errors_carry_standard_details_and_cut_long_input_short(server):
    with pytest.raises(ArbiterError) as caught:
        server.call("AdjudicateGame", {"ruleset": {"name": "é\x1b" * 5000}})
    status = status_pb2.Status.FromString(dict(caught.value.__cause__.trailing_metadata())["grpc-status-details-bin"])
    info = error_details_pb2.ErrorInfo()
    assert status.details[0].Unpack(info)
    assert (info.domain, info.metadata["field"]) == ("arbiter", "ruleset.name")
    assert "online, club" in status.message
    assert "\x1b" not in status.message
    assert status.ByteSize() < 1024


def test_a_request_that_is_not_protobuf(server):
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as caught:
        channel.unary_unary("/arbiter.v1.ArbiterService/ValidateMove")(b"\xff\xff")
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize(
    ("method", "request_", "field"),
    [
        ("ValidateMove", {}, "move"),
        ("ValidateMove", {"position": {"variant": 99}, "move": "e4"}, "position.variant"),
        ("AdjudicateGame", {"flagged": [0]}, "flagged[0]"),
        ("AdjudicateGame", {"ruleset": {"threefold": 9}}, "ruleset.threefold"),
        ("AdjudicateGame", {"ruleset": {"defaultTime": "-1s"}}, "ruleset.default_time"),
        ("AnalyzeWinnability", {}, "winner"),
        ("TickClock", {"action": "ACTION_START", "timeControl": {"shorthand": "5"}}, "time"),
        ("TickClock", {"time": NOON, "clock": {"running": "COLOR_WHITE"}}, "clock.time_control"),
        ("StartGame", {"timeControl": {"periods": [{"time": "-5s"}]}}, "time_control.periods[0].time"),
        ("StartGame", {"timeControl": {"shorthand": "5", "pgn": "300"}}, "time_control.shorthand"),
    ],
)
def test_malformed_input_names_its_field(server, method, request_, field):
    with pytest.raises(ArbiterError) as caught:
        server.call(method, request_)
    assert (caught.value.code, caught.value.field) == (grpc.StatusCode.INVALID_ARGUMENT, field)


def test_an_override_is_not_mistaken_for_the_default(server):
    for ruleset in server.call("ListRulesets", {})["rulesets"]:
        request = {"position": {"fen": "7k/6Q1/8/8/8/1p6/8/K7 b"}, "flagged": ["COLOR_BLACK"]}
        by_name = server.call("AdjudicateGame", request | {"ruleset": {"name": ruleset["name"]}})
        assert server.call("AdjudicateGame", request | {"ruleset": ruleset | {"name": "online"}}) == by_name


def test_the_fields_of_events_reach_the_referee(server):
    state = server.call("StartGame", {"ruleset": {"name": "club"}, "timeControl": {"shorthand": "90"}, "time": NOON})[
        "state"
    ]
    white = {"player": "COLOR_WHITE"}
    conduct = {"offender": "COLOR_WHITE", "kind": "MISCONDUCT_NOTES", "penalty": "PENALTY_ADD_TIME", "amount": "5s"}
    cases = [
        (white | {"touch": {"square": "G1"}}, {"touched": ["g1"]}),
        (
            white | {"move": {"text": "Sf3", "language": "de", "twoHands": True}},
            {"irregularities": [{"breach": "BREACH_TWO_HANDS"}]},
        ),
        (white | {"offerDraw": {}}, {"drawOffer": "COLOR_WHITE"}),
        (white | {"stopClocks": {"purpose": "STOP_PURPOSE_FETCH_PIECE"}}, {"stopped": True}),
        (white | {"abandon": {}}, {"outcome": {"score": "0-1"}}),
        (
            {"reportConduct": conduct},
            {"clock": {"black": {"remaining": "5405s"}}, "white": {"misconduct": [{"count": 1}]}},
        ),
        ({"reportSetup": {"fault": "SETUP_FAULT_COLORS_REVERSED"}}, {"outcome": {"result": "RESULT_CANCELLED"}}),
        ({"reportAbsence": {"absent": ["COLOR_WHITE", "COLOR_BLACK"]}}, {"outcome": {"result": "RESULT_BOTH_LOSE"}}),
        ({"correctClock": {"black": "0s"}}, {"flagged": ["COLOR_BLACK"]}),
        ({"correctPosition": {"fen": "r3k3/8/8/8/8/8/8/4K3 b"}}, {"sideToMove": "COLOR_BLACK"}),
    ]
    for event, game in cases:
        answer = server.call("ApplyEvents", {"state": state, "events": [event | {"time": NOON}]})
        assert contains(answer["game"], game), event
    events = [{"time": NOON, "correctClock": {"white": "60s"}}, white | {"time": NOON, "claimQuickplayDraw": {}}]
    game = server.call("ApplyEvents", {"state": state, "events": events, "include": {"legalMoves": True, "pgn": True}})[
        "game"
    ]
    assert game["waiting"]["answers"] == ["ANSWER_DECLARE_DRAW", "ANSWER_REJECT", "ANSWER_WATCH"]
    assert len(game["legalMoves"]) == 20
    assert re.search(r'\[TimeControl "5400"\]', game["pgn"])

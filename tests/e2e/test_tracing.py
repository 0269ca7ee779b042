"""Spans, as a collector receives them."""

import base64
import socket

import pytest
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from tests.support.bystander import HARD_FLAG
from tests.support.collector import attributes, collecting
from tests.support.connect import PGN, post
from tests.support.harness import HTTP_ON, Server, contains, free_port, wait_for
from tests.support.heavy_messages import HARD

PARENT = "00f067aa0ba902b7"
# Only a drain can then have sent them.
SELDOM = {"OTEL_BSP_SCHEDULE_DELAY": "600000"}


def traceparent(number, flags="01"):
    return f"00-{number:032x}-{PARENT}-{flags}"


def under(number, flags="01"):
    return {"metadata": [("traceparent", traceparent(number, flags)), ("tracestate", "vendor=1")]}


def trace(collector, number):
    """The server span of a trace, and the others in order."""
    spans = sorted(
        (s for s in collector.spans() if int.from_bytes(s.trace_id) == number), key=lambda s: s.start_time_unix_nano
    )
    (root,) = [span for span in spans if span.kind == Span.SPAN_KIND_SERVER]
    return root, [span for span in spans if span is not root]


@pytest.mark.parametrize("protocol", ["grpc", "http/protobuf"])
def test_spans_join_the_callers_trace_and_say_what_was_ruled(protocol):
    with (
        collecting(protocol) as collector,
        Server(HTTP_ON, "--access_log_every=1", env=collector.env | SELDOM) as server,
    ):
        server.call("ValidateMove", {"move": "e5"}, **under(1))
        flag = {"position": {"fen": HARD_FLAG}, "flagged": ["COLOR_WHITE"], "ruleset": {"name": "fide"}}
        server.call("AdjudicateGame", flag, **under(2))
        state = server.call("StartGame", {"include": {"pgn": True, "pgnTags": {"White": "Zugzwang"}}})["state"]
        move = {"player": "COLOR_WHITE", "move": {"text": "e4", "comment": "Zugzwang"}}
        post(server.http_address, "ApplyEvents", {"state": state, "events": [move]}, traceparent=traceparent(3))
        post(server.http_address, "ValidateMove", {"move": "Zugzwang"}, traceparent=traceparent(4))
        endless = HARD | {"nodeBudget": 100_000_000}
        post(server.http_address, "AnalyzeWinnability", endless, traceparent=traceparent(5), connect_timeout_ms="50")
        post(server.http_address, "ReviewPgn", '[White "Zugzwang"]\n1. e5 *', PGN, traceparent=traceparent(6))
        server.call("ValidateMove", {"move": "e4"}, **under(7, flags="00"))
        assert server.stop() == 0
        logged = {entry["trace_id"]: entry["span_id"] for entry in server.logs() if entry["message"] == "call"}

    root, children = trace(collector, 1)
    assert (root.name, root.parent_span_id.hex(), root.trace_state) == (
        "arbiter.v1.ArbiterService/ValidateMove",
        PARENT,
        "vendor=1",
    )
    assert (logged[root.trace_id.hex()], children) == (root.span_id.hex(), [])
    for number, expected in {
        1: {"rpc.system.name": "grpc", "rpc.method": root.name, "rpc.status_code": "OK", "arbiter.verdict": "illegal"},
        2: {"arbiter.ruleset": "fide", "arbiter.termination": "timeout", "arbiter.search.verdict": "winnable"},
        3: {"rpc.system.name": "connectrpc", "arbiter.ruleset": "online", "arbiter.decision": "accepted"},
        4: {"rpc.status_code": "invalid_argument", "arbiter.error.reason": "INVALID_MOVE_TEXT", "error.type": None},
        5: {"error.type": "deadline_exceeded"},
        6: {"arbiter.finding": "illegal_move"},
    }.items():
        root, children = trace(collector, number)
        assert contains(attributes(root), expected), attributes(root)
        assert (root.status.code == Status.STATUS_CODE_ERROR) == (number == 5)
        assert all(child.parent_span_id == root.span_id for child in children)

    root, children = trace(collector, 2)
    stages = [(child.name, attributes(child)["arbiter.pool"]) for child in children]
    assert stages[:3] == [("search", "none"), ("queue", "ruling"), ("search", "ruling")]
    assert attributes(root)["arbiter.search.nodes"] > 1500
    assert attributes(root)["arbiter.queue.seconds"] > 0
    assert [span.name for span in collector.spans() if not span.parent_span_id] == [
        "arbiter.v1.ArbiterService/StartGame"
    ]
    assert 7 not in [int.from_bytes(span.trace_id) for span in collector.spans()]
    assert attributes(collector.requests()[0].resource_spans[0].resource)["service.name"] == "arbiter"
    for secret in (b"Zugzwang", state.encode()[:24], base64.b64decode(state)[:24]):
        assert secret not in b"".join(collector.exports)


@pytest.mark.parametrize(
    ("env", "count"),
    [
        ({"OTEL_RESOURCE_ATTRIBUTES": "service.name=ref%65ree", "OTEL_TRACES_SAMPLER": "always_on"}, 2),
        (
            {
                "OTEL_SERVICE_NAME": "referee",
                "OTEL_TRACES_SAMPLER": "parentbased_traceidratio",
                "OTEL_TRACES_SAMPLER_ARG": "0",
            },
            1,
        ),
        ({"OTEL_SDK_DISABLED": "true"}, 0),
        ({"OTEL_TRACES_EXPORTER": "none"}, 0),
    ],
)
def test_the_standard_variables(env, count):
    with collecting() as collector, Server("--access_log_every=1", env=collector.env | env) as server:
        server.call("ValidateMove", {"move": "e4"}, **under(1))
        server.call("ValidateMove", {"move": "e4"}, metadata=[("traceparent", "nonsense")])
        assert server.logs()[1]["trace_id"] == f"{1:032x}"
    assert len(collector.spans()) == count
    assert all(
        attributes(each.resource_spans[0].resource)["service.name"] == "referee" for each in collector.requests()
    )


@pytest.mark.parametrize(
    "name",
    [
        "OTEL_TRACES_SAMPLER",
        "OTEL_TRACES_EXPORTER",
        "OTEL_SDK_DISABLED",
        "OTEL_BSP_MAX_QUEUE_SIZE",
        "OTEL_EXPORTER_OTLP_PROTOCOL",
        "OTEL_EXPORTER_OTLP_CERTIFICATE",
        "OTEL_EXPORTER_OTLP_HEADERS",
        "OTEL_EXPORTER_OTLP_TIMEOUT",
        "OTEL_BSP_SCHEDULE_DELAY",
        "OTEL_RESOURCE_ATTRIBUTES",
    ],
)
def test_a_variable_that_cannot_be_obeyed_gets_a_warning_and_its_default(name):
    with collecting() as collector:
        with Server(env=collector.env | {name: "nonsense"}) as server:
            server.call("ValidateMove", {"move": "e4"})
        assert len(collector.requests()) == 1
    assert [entry["variable"] for entry in server.logs() if entry["level"] == "warning"] == [name]


@pytest.mark.parametrize("listens", [True, False], ids=["silent", "absent"])
def test_a_bad_collector_holds_up_neither_calls_nor_the_drain(listens):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1] if listens else free_port()}",
            "OTEL_EXPORTER_OTLP_TIMEOUT": "600s",
            "OTEL_BSP_MAX_QUEUE_SIZE": "16",
            "OTEL_BSP_MAX_EXPORT_BATCH_SIZE": "4",
            "no_proxy": "127.0.0.1",
        }
        with Server(env=env) as server:
            assert all(server.call("ValidateMove", {"move": "e4"})["legal"] for _ in range(200))
            wait_for(lambda: "spans may be lost" in server.log_text())
            assert server.stop() == 0
            assert server.log_text().count("spans may be lost") < 10

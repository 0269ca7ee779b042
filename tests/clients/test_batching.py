"""Calls that the clients gather into batches each keep their own fate."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from arbiter.v1 import service_pb2, service_pb2_grpc
from arbiter.v1.board_pb2 import ValidateMoveResponse
from tests.clients.driving import driving, java, typescript
from tests.support.collector import attributes, collecting
from tests.support.harness import Server, free_port

MOVES = ["e4", "Nf3", "a3", "h4", "Nc3"]


def calls(moves):
    return [f"{move},,," for move in moves]


def started(server, method):
    return server.metric("grpc_server_started_total", grpc_method=method)


def test_each_call_gets_its_own_answer_or_error(batching):
    moves = [*MOVES * 60, "?", "e5", "e" * 9000, *MOVES * 60]
    with Server() as server, driving(batching, server.address) as driver:
        assert driver.together(calls(["e4"])) == ["e4"]
        assert (started(server, "ValidateMove"), started(server, "BatchValidateMove")) == (1, 0)
        for _ in range(3):
            assert driver.together(calls(moves)) == [*MOVES * 60, "3:move", "", "3:move", *MOVES * 60]
        assert (
            0 < started(server, "BatchValidateMove") < server.metric("grpc_server_started_total") < len(moves) * 3 / 2
        )


def test_it_can_be_turned_off(batching):
    with Server() as server, driving(batching, server.address, NO_BATCHING="1") as driver:
        assert driver.together(calls(MOVES * 20)) == MOVES * 20
        assert (started(server, "ValidateMove"), started(server, "BatchValidateMove")) == (100, 0)


@pytest.mark.parametrize("limit", ["--max_batch_items=3", "--max_request_bytes=40", "--max_response_bytes=200"])
def test_a_server_with_low_limits_still_answers_every_call(batching, limit):
    with Server(limit) as server, driving(batching, server.address) as driver:
        for _ in range(3):
            assert driver.together(calls(MOVES * 20)) == MOVES * 20


@pytest.mark.parametrize("language", [java, typescript])
def test_closing_lets_calls_that_must_go_again_finish(install, language):
    with Server() as server, driving(install(language), server.address) as driver:
        driver.together(calls(MOVES))
        driver.write("Closing", *calls(["e4", "?"] * 50))
        assert driver.outcomes(100) == dict(enumerate(["e4", "3:move"] * 50))


def test_each_call_keeps_its_trace(batching):
    with collecting() as collector, Server(env=collector.env) as server, driving(batching, server.address) as driver:
        driver.together([f"{'e4' if i % 2 else 'e5'},,,00-{i:032x}-{i:016x}-01" for i in range(1, 201)])
    spans = {int.from_bytes(span.trace_id): span for span in collector.spans() if span.name.endswith("/ValidateMove")}
    assert sorted(spans) == list(range(1, 201))
    for i, span in spans.items():
        assert (int.from_bytes(span.parent_span_id), attributes(span)["arbiter.verdict"]) == (
            i,
            "legal" if i % 2 else "illegal",
        )
    batches = {span.span_id for span in collector.spans() if span.name.endswith("/BatchValidateMove")}
    assert batches == {link.span_id for span in spans.values() for link in span.links} != set()


def test_calls_made_while_the_replica_is_down_survive_its_start(batching):
    address = f"127.0.0.1:{free_port()}"
    with driving(batching, address) as driver:
        with Server(f"--listen={address}"):
            driver.together(calls(MOVES))
        driver.write("Together", *calls(MOVES * 40))
        with Server(f"--listen={address}"):
            assert driver.outcomes(200) == dict(enumerate(MOVES * 40))


class Mock(service_pb2_grpc.ArbiterServiceServicer):
    """Says that every move is itself. It defers "slow", and holds that, or with `holds_all` every call, until `go`."""

    def __init__(self, holds_all=False, fail_batch=None):
        self.go, self.holds_all, self.fail_batch, self.batches = threading.Event(), holds_all, fail_batch, 0

    def ValidateMove(self, request, context):
        if self.holds_all or request.move == "slow":
            self.go.wait()
        return ValidateMoveResponse(move={"san": request.move})

    def BatchValidateMove(self, request, context):
        assert request.options.defer_slow
        self.batches += 1
        if self.fail_batch and self.batches == 1:
            if self.fail_batch == "UNKNOWN":  # It breaks off midway.
                context.send_initial_metadata([("content-language", "en")])
            context.abort(grpc.StatusCode[self.fail_batch], "not now")
        if self.holds_all:
            self.go.wait()
        results = [
            {"error": {"code": 10}} if item.move == "slow" else {"response": {"move": {"san": item.move}}}
            for item in request.requests
        ]
        return service_pb2.BatchValidateMoveResponse(results=results)


@contextlib.contextmanager
def driving_mock(installed, mock):
    server = grpc.server(ThreadPoolExecutor(200))
    service_pb2_grpc.add_ArbiterServiceServicer_to_server(mock, server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    try:
        with driving(installed, address) as driver:
            yield driver
        assert mock.batches > 0
    finally:
        mock.go.set()
        server.stop(0)


def test_slow_items_do_not_hold_up_the_rest(batching):
    mock = Mock()
    with driving_mock(batching, mock) as driver:
        driver.write("Together", *calls(["slow", *MOVES * 10] * 3))
        assert "slow" not in driver.outcomes(150).values()
        mock.go.set()
        assert driver.outcomes(3) == {0: "slow", 51: "slow", 102: "slow"}


def test_a_deadline_or_a_cancellation_ends_only_its_own_call(batching):
    mock = Mock(holds_all=True)
    with driving_mock(batching, mock) as driver:
        driver.write("Together", *["a3,,,", "e4,300,,", "h4,,300,", "Nf3,,,"] * 30)
        assert driver.outcomes(60) == {i: "4:" if i % 4 == 1 else "1:" for i in range(120) if i % 4 in (1, 2)}
        mock.go.set()
        assert driver.outcomes(60) == {i: "Nf3" if i % 4 else "a3" for i in range(120) if i % 4 in (0, 3)}


@pytest.mark.parametrize("code", ["UNAVAILABLE", "UNKNOWN", "UNIMPLEMENTED"])
def test_no_call_is_lost_with_its_batch(batching, code):
    with driving_mock(batching, Mock(fail_batch=code)) as driver:
        assert driver.together(calls(MOVES * 30)) == MOVES * 30

"""Use that is heavy but within the limits is not mistaken for an attack."""

import contextlib
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

import arbiter
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub
from tests.support.harness import Server, call, request_for, wait_for
from tests.support.pki import make_certificates

GAME = b'[Event "x"]\n\n1. f3 {' + b"x" * 2000 + b"} e5 *\n\n"


def pieces(text, count):
    piece = request_for("ReviewGames", {})
    piece.pgn = text
    return iter([piece] * count)


def test_as_many_long_reviews_as_are_allowed_all_finish():
    with Server() as server, ThreadPoolExecutor(8) as pool:
        counts = pool.map(lambda _: sum(1 for _ in server.client.ReviewGames(pieces(GAME * 128, 40))), range(8))
        assert list(counts) == [128 * 40] * 8


def test_a_review_waits_for_a_slow_reader():
    with (
        Server("--idle_timeout=1s") as server,
        grpc.insecure_channel(server.address, [("grpc.http2.bdp_probe", 0)]) as channel,
    ):
        reviews = ArbiterServiceStub(channel).ReviewGames(pieces(b"1. e4 e5 *\n\n" * 5000, 1))
        time.sleep(2.5)
        assert server.metric("arbiter_calls_in_flight") == 1
        assert sum(1 for _ in reviews) == 5000


def test_quiet_tls_connections_leave_the_budget_to_calls(tmp_path):
    pki = make_certificates(tmp_path)
    roots = (pki / "ca.crt").read_bytes()
    flags = [f"--tls_cert={pki}/server.crt", f"--tls_key={pki}/server.key", "--max_memory_bytes=67108864"]
    with Server(*flags) as server, contextlib.ExitStack() as stack:
        for _ in range(300):
            channel = grpc.secure_channel(
                server.address, grpc.ssl_channel_credentials(roots), [("grpc.use_local_subchannel_pool", 1)]
            )
            ArbiterServiceStub(stack.enter_context(channel)).ValidateMove(request_for("ValidateMove", {"move": "e4"}))
        item = {"position": {"moves": ["Nf3", "Nf6", "Ng1", "Ng8"] * 19}, "move": "a3"}
        with arbiter.Client(server.address, arbiter.Tls(roots)) as client:
            answer = call(client, "BatchValidateMove", {"requests": [item] * 8000})
        assert len(answer["results"]) == 8000
        assert server.metric("arbiter_connections") >= 300
        assert server.metric("arbiter_connections_shed_total", cause="flood") == 0


def test_connections_past_the_limit_are_counted_and_places_come_back():
    with Server("--max_connections=3") as server:
        host, port = server.address.split(":")
        with contextlib.ExitStack() as stack:
            for _ in range(5):
                stack.enter_context(socket.create_connection((host, int(port))))
            wait_for(lambda: server.metric("arbiter_connections_shed_total", cause="limit") == 2)
        wait_for(lambda: server.metric("arbiter_connections") == 0)
        server.process.send_signal(signal.SIGHUP)
        assert "state" in server.call("StartGame", {})

"""HTTP connections over time: timeouts, callers who leave, TLS and the drain."""

import json
import shutil
import signal
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.connect import JSON, dial, head, post, read_reply
from tests.support.harness import HTTP_ON, Server, wait_for
from tests.support.heavy_messages import HARD, message
from tests.support.pki import make_certificates

ENDLESS = {"requests": [HARD | {"nodeBudget": 100_000_000}] * 4}
MOVE = b'{"move": "e4"}'


def test_slow_and_idle_connections_time_out():
    with Server(HTTP_ON, "--idle_timeout=300ms") as server:
        silent, rested, in_head, in_body, unread = (dial(server.http_address) for _ in range(5))
        rested.sendall(head("ValidateMove", len(MOVE), JSON) + MOVE)
        in_head.sendall(b"POST / HTTP/1.1\r\nhost")
        in_body.sendall(head("ValidateMove", 100, JSON) + MOVE)
        unread.sendall(head("BatchListLegalMoves", len(message("answers"))) + message("answers"))
        assert [read_reply(each).status for each in (rested, in_head, in_body)] == [200, 408, 504]
        assert [each.recv(1) for each in (silent, rested, in_head, in_body)] == [b""] * 4
        wait_for(lambda: server.metric("arbiter_connections") == 0)
        assert server.metric("arbiter_calls_stalled_total") == 2
        assert server.metric("arbiter_memory_used_bytes", share="held") == 0


def test_work_stops_at_the_deadline_and_when_its_caller_leaves():
    with Server(HTTP_ON) as server:
        reply = post(server.http_address, "BatchAnalyzeWinnability", ENDLESS, connect_timeout_ms="50")
        assert (reply.status, reply.json()["code"]) == (504, "deadline_exceeded")
        body = json.dumps(ENDLESS).encode()
        with dial(server.http_address) as connection:
            connection.sendall(head("BatchAnalyzeWinnability", len(body), JSON) + body)
            wait_for(lambda: server.metric("arbiter_calls_in_flight") == 1)
        wait_for(lambda: server.metric("grpc_server_handled_total", grpc_code="Canceled") == 1)


def test_connections_are_limited_and_retired():
    with Server(HTTP_ON, "--max_connections=2", "--max_connection_age=100ms") as server:
        first, _second, third = (dial(server.http_address) for _ in range(3))
        assert third.recv(1) == b""
        assert server.metric("arbiter_connections_shed_total", cause="limit") == 1

        def is_retired():
            first.sendall(head("ValidateMove", len(MOVE), JSON) + MOVE)
            return read_reply(first).headers["connection"] == "close"

        wait_for(is_retired)


def test_a_drain_finishes_what_has_begun_and_cancels_what_outlasts_it():
    with Server(HTTP_ON, "--drain_timeout=2s") as server, ThreadPoolExecutor() as pool:
        idle, uploading = dial(server.http_address), dial(server.http_address)
        uploading.sendall(head("ValidateMove", len(MOVE), JSON))
        endless = pool.submit(post, server.http_address, "BatchAnalyzeWinnability", ENDLESS)
        wait_for(lambda: server.metric("arbiter_calls_in_flight") == 2)
        server.process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""
        with pytest.raises(ConnectionRefusedError):
            dial(server.http_address)
        uploading.sendall(MOVE)
        reply = read_reply(uploading)
        assert (reply.json()["legal"], reply.headers["connection"]) == (True, "close")
        assert server.process.wait(30) == 0
        assert isinstance(endless.exception(), ConnectionError)


def test_mutual_tls_and_a_rotated_certificate(tmp_path):
    pki = make_certificates(tmp_path)

    def context(name):
        made = ssl.create_default_context(cafile=pki / "ca.crt")
        made.verify_flags &= ~ssl.VERIFY_X509_STRICT
        if name:
            made.load_cert_chain(pki / f"{name}.crt", pki / f"{name}.key")
        return made

    def served():
        with context("client").wrap_socket(dial(server.http_address), server_hostname="127.0.0.1") as connection:
            return connection.getpeercert()["subject"][0][0][1]

    flags = [f"--tls_cert={pki}/server.crt", f"--tls_key={pki}/server.key", f"--tls_client_ca={pki}/ca.crt"]
    with Server(HTTP_ON, "--reload_interval=1s", *flags) as server:
        batch = {"requests": [{"move": "e4"}] * 9000}
        assert (
            len(post(server.http_address, "BatchValidateMove", batch, tls=context("client")).json()["results"]) == 9000
        )
        for tls in (context(None), context("stranger"), None):
            with pytest.raises(OSError):
                post(server.http_address, "ValidateMove", MOVE, tls=tls)
        assert served() == "server"
        for ending in ("crt", "key"):
            shutil.copy(pki / f"rotated.{ending}", pki / f"server.{ending}")
        wait_for(lambda: served() == "rotated")

"""The loads of heavy_loads.py, sent over HTTP, and those that only JSON can send."""

import contextlib
import functools
import http.client
import json
import socket
import time

from tests.support.connect import JSON, PGN, PROTO, dial, head, read_reply
from tests.support.heavy_messages import QUEENS, message


def calls(address, method, body, count=1, *, seconds=20, size=None, reads=True, kind=PROTO, extra=""):
    """Each on a connection of its own. Returns the replies that came within `seconds` of the last upload."""
    replies = []
    with contextlib.ExitStack() as stack:
        connections = [stack.enter_context(dial(address, 2)) for _ in range(count)]
        for connection in connections:
            with contextlib.suppress(OSError):
                connection.sendall(head(method, size or len(body), kind, extra))
                connection.sendall(body)
        deadline = time.monotonic() + seconds
        time.sleep(0 if reads else seconds)
        for connection in connections if reads else []:
            connection.settimeout(max(deadline - time.monotonic(), 0.001))
            with contextlib.suppress(OSError, http.client.HTTPException):
                replies.append(read_reply(connection))
    return replies


@functools.cache
def text(name):
    return {
        "answers": lambda: json.dumps({"requests": [QUEENS] * 10_000}),
        "parts": lambda: '{"events":[' + "{}," * 2_700_000 + "{}]}",
        "tags": lambda: json.dumps({"include": {"pgnTags": {f"{n:x}": "" for n in range(350_000)}}}),
        "depth": lambda: '{"position":' + "[" * 8_000_000,
    }[name]().encode()


def gzip_bomb(address):
    bomb = functools.partial(calls, address, "ValidateMove", message("bomb"), 10, extra="content-encoding: gzip\r\n")
    return bomb() + bomb(kind=JSON)


def huge_request(address):
    chunk, sent = b"f4240\r\n" + bytes(1_000_000) + b"\r\n", 0
    with dial(address, 5) as connection, contextlib.suppress(OSError):
        connection.sendall(head("ValidateMove", None, extra="transfer-encoding: chunked\r\n"))
        while sent < 600:
            connection.sendall(chunk)
            sent += 1
    return sent


def unfinished_uploads(address):
    return calls(address, "BatchValidateMove", bytes(3_999_999), 120, seconds=3, size=4_000_000)


def unread_answers(address):
    calls(address, "BatchListLegalMoves", message("answers"), 30, seconds=3, reads=False)
    calls(address, "BatchListLegalMoves", text("answers"), 30, seconds=3, reads=False, kind=JSON)


def large_batches(address):
    return calls(address, "BatchAdjudicateGame", message("batch"), 200)


def many_tags(address):
    return calls(address, "StartGame", message("tags"), 4) + calls(address, "StartGame", text("tags"), 2, kind=JSON)


def unknown_fields(address):
    return calls(address, "ValidateMove", b"\x7a\0" * 2_000_000, 4)


def empty_items(address):
    return calls(address, "BatchValidateMove", b"\n\0" * 3000, 250)


def costly_json(address):
    parts = calls(address, "ApplyEvents", text("parts"), 2, kind=JSON)
    return parts + calls(address, "ValidateMove", text("depth"), 2, kind=JSON)


def dropped_connections(address):
    burst = (head("ValidateMove", len(message("move"))) + message("move")) * 250
    for _ in range(400):
        with contextlib.suppress(OSError), dial(address) as connection:
            connection.sendall(burst)
            connection.shutdown(socket.SHUT_RDWR)


def hard_searches(address):
    return calls(address, "BatchAnalyzeWinnability", message("searches"), 4, seconds=3)


def long_pgn_lines(address):
    for filler in b" {(":
        calls(address, "ReviewPgn", bytes([filler]) * 4_000_000, 2, kind=PGN)


def many_games(address):
    return calls(address, "ReviewPgn?includeMoves", b"1. e4 e5 2. Nf3 Nc6 *\n\n" * 170_000, 8, kind=PGN)


def idle_connections(address):
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        for _ in range(300):
            stack.enter_context(dial(address, 5)).sendall(b"POST / HTTP/1.1\r\nx: " + bytes(16_000 * b"x"))
        time.sleep(2)


LOADS = {
    f"http_{load.__name__}": load
    for load in (
        gzip_bomb,
        huge_request,
        unfinished_uploads,
        unread_answers,
        large_batches,
        many_tags,
        unknown_fields,
        empty_items,
        costly_json,
        dropped_connections,
        hard_searches,
        long_pgn_lines,
        many_games,
        idle_connections,
    )
}

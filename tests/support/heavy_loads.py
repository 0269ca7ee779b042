"""What one caller can send to wear a server down. Each load is one bounded round against a loopback address.

`python -m tests.support.heavy_loads ADDRESS SECONDS NAME...` repeats the named ones, all at once.
"""

import contextlib
import functools
import gzip
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import arbiter
from tests.support import http2, http_loads
from tests.support.harness import request_for
from tests.support.heavy_messages import CROWDED, crowded_frames, message
from tests.support.http2 import Connection, prefixed


def calls(address, method, body, count=1, *, seconds=20, end=True, reads=True, encoding=None):
    """Returns how each call ended, if it did within `seconds` of the last upload."""
    with Connection(address, reads) as connection:
        streams = []
        for _ in range(count):
            streams.append(connection.open(method, encoding))
            connection.upload(streams[-1], body, end)
        deadline = time.monotonic() + seconds
        return [connection.wait(stream, max(deadline - time.monotonic(), 0)) for stream in streams]


def gzip_bomb(address):
    return calls(address, "ValidateMove", prefixed(message("bomb"), compressed=True), 20, encoding="gzip")


def huge_request(address, method="ValidateMove"):
    with Connection(address) as connection:
        stream, megabyte = connection.open(method), bytes(1_000_000)
        sent = connection.upload(stream, prefixed(b"", size=600_000_000), end=False)
        return sum(sent and connection.upload(stream, megabyte, end=False) for _ in range(600))


def huge_health_check(address):
    return huge_request(address, "/grpc.health.v1.Health/Check")


def unfinished_uploads(address):
    return calls(address, "BatchValidateMove", prefixed(bytes(3_999_999), size=4_000_000), 120, seconds=3, end=False)


def unread_answers(address):
    return calls(address, "BatchListLegalMoves", prefixed(message("answers")), 60, seconds=8, reads=False)


def large_batches(address):
    return calls(address, "BatchAdjudicateGame", prefixed(message("batch")), 200)


def many_tags(address):
    return calls(address, "StartGame", prefixed(message("tags")), 4)


def unknown_fields(address):
    return calls(address, "ValidateMove", prefixed(b"\x7a\0" * 2_000_000), 4)


def empty_items(address):
    return calls(address, "BatchValidateMove", prefixed(b"\n\0" * 3000), 250)


def dropped_connections(address):
    call = prefixed(message("move"))
    burst = b"".join(
        http2.headers(s, "ValidateMove") + http2.frame(http2.DATA, http2.END_STREAM, s, call) for s in range(1, 500, 2)
    )
    for _ in range(400):
        with contextlib.suppress(OSError), Connection(address) as connection:
            connection.send(burst)


def hard_searches(address):
    return calls(address, "BatchAnalyzeWinnability", prefixed(message("searches")), 4, seconds=6)


@functools.cache
def crowded(address):
    with arbiter.Client(address) as client:
        start = request_for("StartGame", {"position": {"fen": CROWDED}, "ruleset": {"name": "fide"}})
        return crowded_frames(client.StartGame(start).state).SerializeToString()


def crowded_boards(address):
    return calls(address, "ApplyEvents", prefixed(crowded(address)), 100, seconds=3)


def costly_repairs(address):
    return calls(address, "ReviewPgn", prefixed(gzip.compress(message("repairs")), True), 8, seconds=6, encoding="gzip")


def many_reviews(address):
    return calls(address, "ReviewPgn", prefixed(message("reviews")), 8)


def long_pgn_lines(address):
    for filler in b" {(":
        calls(address, "ReviewGames", prefixed(b"\n\x80\x92\xf4\x01" + bytes([filler]) * 4_000_000), 2)


def idle_streams(address):
    with Connection(address) as connection:
        connection.wait([connection.open("ReviewGames") for _ in range(8)][-1], 3)


def idle_connections(address):
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", int(address.rsplit(":", 1)[1])), 5))
        time.sleep(2)


LOADS = {
    load.__name__: load
    for load in (
        gzip_bomb,
        huge_request,
        huge_health_check,
        unfinished_uploads,
        unread_answers,
        large_batches,
        many_tags,
        unknown_fields,
        empty_items,
        dropped_connections,
        hard_searches,
        crowded_boards,
        costly_repairs,
        many_reviews,
        long_pgn_lines,
        idle_streams,
        idle_connections,
    )
}


def repeat(address, seconds, name):
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(OSError):
            (LOADS | http_loads.LOADS)[name](address)
        if time.monotonic() >= deadline:
            return


if __name__ == "__main__":
    with ThreadPoolExecutor(len(LOADS)) as pool:
        list(pool.map(functools.partial(repeat, sys.argv[1], float(sys.argv[2])), sys.argv[3:]))

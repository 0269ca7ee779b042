"""Compressed requests, which the server inflates itself."""

import gzip
import zlib

import grpc
import pytest

from tests.support.connect import PROTO, post
from tests.support.heavy_loads import calls
from tests.support.heavy_messages import message
from tests.support.http2 import prefixed

MOVE = message("move")
IN_MEMBERS = gzip.compress(MOVE[:1]) + gzip.compress(b"") + gzip.compress(MOVE[1:])


def outcome(server, method, body, compressed=True, encoding="gzip"):
    """The change in the numbers of calls that succeeded and that were malformed."""

    def counts():
        return [server.metric("grpc_server_handled_total", grpc_code=code) for code in ("OK", "InvalidArgument")]

    before = counts()
    calls(server.address, method, prefixed(body, compressed=compressed), encoding=encoding)
    return [now - earlier for now, earlier in zip(counts(), before, strict=True)]


@pytest.mark.parametrize("compression", [grpc.Compression.Gzip, grpc.Compression.Deflate])
@pytest.mark.parametrize("items", [30, 10_000])
def test_compressed_requests_work(server, compression, items):
    answer = server.call("BatchValidateMove", {"requests": [{"move": "e4"}] * items}, compression=compression)
    assert [item["response"]["legal"] for item in answer["results"]] == [True] * items


def test_grpc_hands_over_each_message_as_it_came_with_its_own_flag(server):
    """`IsCompressed` in service/grpc/raw_service.h relies on this."""
    assert outcome(server, "ValidateMove", MOVE, compressed=False) == [1, 0]
    assert outcome(server, "ValidateMove", gzip.compress(MOVE)) == [1, 0]
    assert outcome(server, "ValidateMove", gzip.compress(MOVE), compressed=False) == [0, 1]
    assert (
        b"marked as compressed" in calls(server.address, "ValidateMove", prefixed(MOVE, None, True), encoding="gzip")[0]
    )


@pytest.mark.parametrize(
    ("method", "body"),
    [("ListLegalMoves", b""), ("ListLegalMoves", gzip.compress(b"")), ("ValidateMove", IN_MEMBERS)],
    ids=["nothing", "an empty member", "several members"],
)
def test_gzip_is_read_as_its_format_says(server, method, body):
    assert outcome(server, method, body) == [1, 0]
    reply = post(server.http_address, method, body, PROTO, content_encoding="gzip")
    assert reply.body == post(server.http_address, method, gzip.decompress(body), PROTO).body


def test_what_follows_the_last_member_is_refused(server):
    assert outcome(server, "ValidateMove", IN_MEMBERS + b"x") == [0, 1]
    assert outcome(server, "ValidateMove", zlib.compress(MOVE) * 2, encoding="deflate") == [0, 1]

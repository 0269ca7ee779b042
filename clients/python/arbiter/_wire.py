"""The parts of an `ApplyEventsRequest`, as bytes. Joined in any order, they are the request.

Building the messages of a move would cost a caller several times what these do.
"""

import functools
from collections.abc import Iterable

from google.protobuf.timestamp_pb2 import Timestamp

from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include


def events(given: Iterable[Event]) -> bytes:
    return ApplyEventsRequest(events=given).SerializeToString()


def short_move(player: int, text: bytes) -> bytes:
    """The event, if each of its numbers and sizes fits in one byte."""
    size = len(text)
    return b"\x12%c\x10%c\x5a%c\x0a%c%b" % (size + 6, player, size + 2, size, text)


def held_until(nanoseconds: int) -> bytes:
    request = ApplyEventsRequest()
    request.held_until.FromNanoseconds(nanoseconds)
    return request.SerializeToString()


def request(state: bytes, more: bytes, include: Include | None, received: int | None) -> bytes:
    """`received` is in nanoseconds."""
    if include is not None:
        more += ApplyEventsRequest(include=include).SerializeToString()
    if (size := len(state)) >> 14 or received is None:
        whole = ApplyEventsRequest(state=state)
        if received is not None:
            whole.received.FromNanoseconds(received)
        return whole.SerializeToString() + more
    # The token's size and the time's `nanos` are varints, which may have more bytes than they need.
    seconds, n = divmod(received, 1_000_000_000)
    return b"\x0a%c%c%b%b%b%c%c%c%c%c" % (
        size & 127 | 128, size >> 7, state, more, _received_second(seconds),
        n & 127 | 128, n >> 7 & 127 | 128, n >> 14 & 127 | 128, n >> 21 & 127 | 128, n >> 28,
    )  # fmt: skip


@functools.lru_cache(maxsize=4)
def _received_second(seconds: int) -> bytes:
    """The field, but for the five bytes of its `nanos`."""
    return ApplyEventsRequest(received=Timestamp(seconds=seconds, nanos=1 << 28)).SerializeToString()[:-5]

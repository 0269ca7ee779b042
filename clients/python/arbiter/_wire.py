"""The parts of an `ApplyEventsRequest`, as bytes. Joined in any order, they are the request.

Building the messages of a move would cost a caller several times what these do.
"""

import functools
from collections.abc import Iterable

from google.protobuf.timestamp_pb2 import Timestamp

from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include

# The tags of the request's fields.
RECEIVED, HELD_UNTIL = 7 << 3 | 2, 8 << 3 | 2
_LONGEST_MOVE = 100


def state(token: bytes) -> bytes:
    size = len(token)
    if size >> 14:
        return ApplyEventsRequest(state=token).SerializeToString()
    return b"\x0a%c%c%b" % (size & 127 | 128, size >> 7, token)  # A varint may have more bytes than it needs.


def include(parts: Include) -> bytes:
    return ApplyEventsRequest(include=parts).SerializeToString()


def events(given: Iterable[Event]) -> bytes:
    return ApplyEventsRequest(events=given).SerializeToString()


def move(player: int, text: str) -> bytes:
    size = len(encoded := text.encode())
    if size > _LONGEST_MOVE or player not in (1, 2):
        return events([Event(player=player, move=Event.MakeMove(text=text))])  # type: ignore[arg-type]
    return b"\x12%c\x10%c\x5a%c\x0a%c%b" % (size + 6, player, size + 2, size, encoded)


def timestamp(tag: int, nanoseconds: int) -> bytes:
    seconds, nanos = divmod(nanoseconds, 1_000_000_000)
    return b"%c%b" % (tag, _second(seconds)) + bytes(
        (nanos & 127 | 128, nanos >> 7 & 127 | 128, nanos >> 14 & 127 | 128, nanos >> 21 & 127 | 128, nanos >> 28)
    )


@functools.lru_cache(maxsize=4)
def _second(seconds: int) -> bytes:
    """A `Timestamp` with its length, but for the five bytes of its `nanos`."""
    whole = Timestamp(seconds=seconds).SerializeToString()
    return b"%c%b\x10" % (len(whole) + 6, whole)

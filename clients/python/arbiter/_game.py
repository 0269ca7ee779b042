"""What the blocking and the asyncio game handle share: all but the waiting."""

import time
from datetime import UTC, datetime, timedelta

import grpc
from google.protobuf import json_format

from arbiter import _wire
from arbiter._channel import ArbiterError, own_error
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, Color
from arbiter.v1.game_pb2 import (
    PHASE_OVER,
    ApplyEventsResponse,
    Game,
    Include,
    StartGameRequest,
    StartGameResponse,
)

APPLY_EVENTS = "/arbiter.v1.ArbiterService/ApplyEvents"
# A store that refuses this many tokens in a row is not going to take one.
MOST_CONFLICTS = 10
# Events that take longer than this were held up, and are sent again to say so, but only so often.
PROMPT_NS = 1_000_000_000
MOST_REPEATS = 2
# Between attempts, while Arbiter cannot be reached.
PAUSE_SECONDS = 0.1
# After an outage, how long another process may need to get a waiting move through.
GRACE_SECONDS = 3.0

_EPOCH = datetime.fromtimestamp(0, UTC)


class ConflictError(Exception):
    """The store kept refusing the new token. The events were not applied."""


def out_of_time() -> ArbiterError:
    cause = "the deadline passed while an earlier call of this game was under way"
    return own_error(grpc.StatusCode.DEADLINE_EXCEEDED, cause)


def is_worth_waiting_out(error: ArbiterError, deadline: float) -> bool:
    is_unreachable = error.code == grpc.StatusCode.UNAVAILABLE and not error.reason
    return is_unreachable and deadline - time.monotonic() > PAUSE_SECONDS


def grace(answer: ApplyEventsResponse, deadline: float) -> float:
    """The seconds to wait before storing an answer that was held up. A flag gives way to a move that waited too."""
    ends_without_move = any(ruling.ended_game and not ruling.HasField("move") for ruling in answer.rulings)
    return max(min(GRACE_SECONDS, (deadline - time.monotonic()) / 2), 0) if ends_without_move else 0


def has_gap(answer: ApplyEventsResponse, unaccounted_since: int) -> bool:
    return time.time_ns() - unaccounted_since > PROMPT_NS and answer.game.phase != PHASE_OVER


def conflict() -> ConflictError:
    return ConflictError("The store kept refusing the game's new token. Its `save` must return True when it keeps one.")


def nanoseconds(moment: datetime) -> int:
    if moment.tzinfo is None:  # A guess that is an hour out would end the game.
        raise own_error(grpc.StatusCode.INVALID_ARGUMENT, "received: it has no time zone", "received")
    return (moment - _EPOCH) // timedelta(microseconds=1) * 1000


def as_json(game: Game) -> str:
    return json_format.MessageToJson(game, indent=None)


def started_now(request: StartGameRequest | None) -> StartGameRequest:
    timed = StartGameRequest()
    timed.CopyFrom(request or timed)
    if not timed.HasField("time"):
        timed.time.FromNanoseconds(time.time_ns())
    return timed


class Held:
    """`state` is the game's token, and `game` all that the last answer showed of it."""

    def __init__(self, answer: StartGameResponse | ApplyEventsResponse | None, include: Include | None) -> None:
        """With no answer, the token is loaded for each call."""
        self._always_loads = answer is None
        self._answered = 0  # When its last call succeeded. Waiting behind such calls is no outage.
        self.state: bytes = answer.state if answer else b""
        self.game: Game = answer.game if answer else Game()
        self.notes: list[str] = list(getattr(answer, "notes", ()))
        self._include = include if include is not None and include.ByteSize() else None  # None costs a move less.

    @property
    def include(self) -> Include:
        """The optional parts of `game` that each call asks for."""
        if self._include is None:
            self._include = Include()
        return self._include

    @include.setter
    def include(self, parts: Include | None) -> None:
        self._include = parts

    @property
    def flag_time(self) -> datetime | None:
        """When to call `tick`, if ever."""
        if not self.game.HasField("flag_time"):
            return None
        return _EPOCH + timedelta(microseconds=-(-self.game.flag_time.ToNanoseconds() // 1000))  # Never too early.

    def time_left(self, player: Color.ValueType) -> timedelta | None:
        """On that player's clock, as of the last answer. None in an untimed game."""
        if player not in (COLOR_WHITE, COLOR_BLACK):
            raise own_error(grpc.StatusCode.INVALID_ARGUMENT, "player: it is not COLOR_WHITE or COLOR_BLACK", "player")
        face = self.game.clock.white if player == COLOR_WHITE else self.game.clock.black
        return face.remaining.ToTimedelta() if self.game.HasField("clock") else None

    def json(self) -> str:
        """`game`, for a browser."""
        return as_json(self.game)

    def _view_request(self, state: bytes, viewer: Color.ValueType | None) -> bytes:
        include = Include()
        include.CopyFrom(self.include)
        include.premove = viewer or Color.COLOR_UNSPECIFIED
        return _wire.request(state, b"", include, time.time_ns())

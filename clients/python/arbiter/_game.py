"""What the blocking and the asyncio game handle share."""

import time
from collections.abc import Iterable

import grpc

from arbiter._channel import ArbiterError
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import (
    ApplyEventsRequest,
    ApplyEventsResponse,
    Game,
    Include,
    StartGameRequest,
    StartGameResponse,
)

# A store that refuses this many tokens in a row is not going to take one.
MOST_CONFLICTS = 10


class ConflictError(Exception):
    """The store kept refusing the new token. The events were not applied."""


def out_of_time() -> ArbiterError:
    none = grpc.aio.Metadata()
    cause = "the deadline passed while an earlier call of this game was under way"
    return ArbiterError(grpc.aio.AioRpcError(grpc.StatusCode.DEADLINE_EXCEEDED, none, none, cause))


def started_now(request: StartGameRequest | None) -> StartGameRequest:
    timed = StartGameRequest()
    timed.CopyFrom(request or timed)
    if not timed.HasField("time"):
        timed.time.FromNanoseconds(time.time_ns())
    return timed


class Held:
    """`state` is the game's token, and `game` all that the last answer showed of it."""

    def __init__(self, answer: StartGameResponse | ApplyEventsResponse, include: Include | None) -> None:
        self.state: bytes = answer.state
        self.game: Game = answer.game
        self.notes: list[str] = list(getattr(answer, "notes", ()))
        self.include = include

    def _adopt(self, answer: ApplyEventsResponse) -> None:
        self.state, self.game = answer.state, answer.game

    def _request(self, events: Iterable[Event], arrived: int) -> ApplyEventsRequest:
        request = ApplyEventsRequest(state=self.state, events=events, include=self.include)
        latest = self.game.time.ToNanoseconds()
        for event in request.events:
            if not event.HasField("time"):
                event.time.FromNanoseconds(max(arrived, latest))  # Machines' clocks may disagree.
            latest = event.time.ToNanoseconds()
        return request

"""A client for Arbiter. The messages are in `arbiter.v1`; `arbiter.aio` has the asyncio client."""

from typing import cast

import grpc

from arbiter._calls import Calls
from arbiter._channel import ArbiterError, Tls
from arbiter._game import ConflictError, started_now
from arbiter._handle import GameHandle, Store
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include, StartGameRequest
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub

__all__ = ["ArbiterError", "Client", "ConflictError", "GameHandle", "Store", "Tls"]


class Client(ArbiterServiceStub):
    """The service's methods, with a 30 s deadline, retries, round robin and keepalive."""

    def __init__(self, target: str, tls: Tls | None = None) -> None:
        self._calls = Calls(target, tls)
        super().__init__(cast(grpc.Channel, self._calls))

    def new_game(self, request: StartGameRequest | None = None) -> GameHandle:
        """Starts a game, now unless the request has a `time`. Its `include` holds for every later call."""
        timed = started_now(request)
        return GameHandle(self._calls, self.StartGame(timed), timed.include, None)

    def open_game(self, state: bytes, include: Include | None = None, store: Store | None = None) -> GameHandle:
        """Takes up a game from its token. With `store`, each new token is saved before it counts."""
        answer = self.ApplyEvents(ApplyEventsRequest(state=state, include=include))
        return GameHandle(self._calls, answer, include, store)

    def stored_game(self, store: Store, include: Include | None = None) -> GameHandle:
        """Takes up a game with no call. Each of the handle's calls loads the newest token."""
        return GameHandle(self._calls, None, include, store)

    def close(self, *, wait: bool = False) -> None:
        """Cancels the calls that are under way, or with `wait` lets them finish. Later ones fail as `CANCELLED`."""
        self._calls.close(wait)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

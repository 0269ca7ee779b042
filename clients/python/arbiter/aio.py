"""The asyncio client."""

from typing import TYPE_CHECKING, cast

import grpc

from arbiter._aio_calls import Calls, InjectTrace
from arbiter._aio_handle import GameHandle, Store
from arbiter._channel import Tls
from arbiter._game import started_now
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include, StartGameRequest
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub

if TYPE_CHECKING:
    from arbiter.v1.service_pb2_grpc import ArbiterServiceAsyncStub as _Methods
else:
    _Methods = object

__all__ = ["Client", "GameHandle", "Store"]


class Client(_Methods):
    """As `arbiter.Client`, with each method awaitable. Create it inside the event loop.

    Unless `batching` is off, calls that are made together travel as one batch. `inject_trace`, such as OpenTelemetry's
    `propagate.inject`, is called in each call's context to fill in its `traceparent`.
    """

    def __init__(
        self, target: str, tls: Tls | None = None, *, batching: bool = True, inject_trace: InjectTrace | None = None
    ) -> None:
        self._calls = Calls(target, tls, batching, inject_trace)
        vars(self).update(vars(ArbiterServiceStub(cast(grpc.Channel, self._calls))))

    async def new_game(self, request: StartGameRequest | None = None) -> GameHandle:
        """Starts a game, now unless the request has a `time`. Its `include` holds for every later call."""
        timed = started_now(request)
        return GameHandle(self._calls, await self.StartGame(timed), timed.include, None)

    async def open_game(self, state: bytes, include: Include | None = None, store: Store | None = None) -> GameHandle:
        """Takes up a game from its token. With `store`, each new token is saved before it counts."""
        answer = await self.ApplyEvents(ApplyEventsRequest(state=state, include=include))
        return GameHandle(self._calls, answer, include, store)

    def stored_game(self, store: Store, include: Include | None = None) -> GameHandle:
        """Takes up a game with no call. Each of the handle's calls loads the newest token."""
        return GameHandle(self._calls, None, include, store)

    async def close(self, *, wait: bool = False) -> None:
        """Cancels the calls that are under way, or with `wait` lets them finish. Later ones fail as `CANCELLED`."""
        await self._calls.close(wait)

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

"""A client for Arbiter. The messages are in `arbiter.v1`; `arbiter.aio` has the asyncio client."""

from collections.abc import Callable, Iterator
from typing import Any, cast

import grpc

from arbiter import _channel
from arbiter._channel import ArbiterError, Tls
from arbiter._game import ConflictError, started_now
from arbiter._handle import GameHandle, Store
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include, StartGameRequest
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub

__all__ = ["ArbiterError", "Client", "ConflictError", "GameHandle", "Store", "Tls"]


class _TypedErrors:
    """Stands in for a channel, and turns each failure of its calls into an ArbiterError."""

    def __init__(self, channel: grpc.Channel) -> None:
        self._channel = channel

    def unary_unary(self, *method: Any, **settings: Any) -> Callable[..., Any]:
        rpc = self._channel.unary_unary(*method, **settings)

        def once(*args: Any, **kwargs: Any) -> Any:
            try:
                return rpc(*args, **kwargs)
            except grpc.RpcError as error:
                raise ArbiterError(error) from error

        def call(request: Any, timeout: float | None = None, *args: Any, **kwargs: Any) -> Any:
            left = _channel.countdown(timeout)
            try:
                return once(request, left(), *args, **kwargs)
            except ArbiterError as error:
                if not _channel.was_cut_off(error):
                    raise
            return once(request, left(), *args, **kwargs)

        return call

    def stream_stream(self, *method: Any, **settings: Any) -> Callable[..., Iterator[Any]]:
        rpc = self._channel.stream_stream(*method, **settings)

        def call(*args: Any, **kwargs: Any) -> Iterator[Any]:
            try:
                yield from rpc(*args, **kwargs)
            except grpc.RpcError as error:
                raise ArbiterError(error) from error

        return call


class Client(ArbiterServiceStub):
    """The service's methods, with a 30 s deadline, retries, round robin and keepalive."""

    def __init__(self, target: str, tls: Tls | None = None) -> None:
        self._channel = (
            grpc.secure_channel(target, _channel.credentials(tls), _channel.options())
            if tls
            else grpc.insecure_channel(target, _channel.options())
        )
        super().__init__(cast(grpc.Channel, _TypedErrors(self._channel)))

    def new_game(self, request: StartGameRequest | None = None) -> GameHandle:
        """Starts a game, now unless the request has a `time`. Its `include` holds for every later call."""
        timed = started_now(request)
        return GameHandle(self, self.StartGame(timed), timed.include, None)

    def open_game(self, state: bytes, include: Include | None = None, store: Store | None = None) -> GameHandle:
        """Takes up a game from its token. With `store`, each new token is saved before it counts."""
        return GameHandle(self, self.ApplyEvents(ApplyEventsRequest(state=state, include=include)), include, store)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

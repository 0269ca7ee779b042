"""The asyncio client."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Any, cast

import grpc

from arbiter import _channel
from arbiter._aio_handle import GameHandle, Store
from arbiter._batching import LARGEST_ITEM, LONGEST_TRACE, Batcher, Trace
from arbiter._channel import ArbiterError, Tls
from arbiter._game import started_now
from arbiter.v1.game_pb2 import ApplyEventsRequest, Include, StartGameRequest
from arbiter.v1.service_pb2 import DESCRIPTOR
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub

if TYPE_CHECKING:
    from arbiter.v1.service_pb2_grpc import ArbiterServiceAsyncStub as _Methods
else:
    _Methods = object

__all__ = ["Client", "GameHandle", "Store"]

InjectTrace = Callable[[dict[str, str]], object]
_METHODS = DESCRIPTOR.services_by_name["ArbiterService"].methods_by_name
_TRACE_HEADERS = {"traceparent", "tracestate"}


class _Layer:
    """Stands in for a channel. It batches calls, and turns each failure into an ArbiterError."""

    def __init__(self, channel: grpc.aio.Channel, batching: bool, inject_trace: InjectTrace | None) -> None:
        self._channel, self._batching, self._inject_trace = channel, batching, inject_trace

    def _traced(self, settings: dict[str, Any]) -> Trace | None:
        """Adds the caller's trace to a call's settings, and gives it. None if a batch could not carry them."""
        headers = list(settings.get("metadata") or ())
        if self._inject_trace and not any(name == "traceparent" for name, _ in headers):
            carrier: dict[str, str] = {}
            self._inject_trace(carrier)
            settings["metadata"] = headers = headers + [each for each in carrier.items() if each[0] in _TRACE_HEADERS]
        trace = dict(headers)
        is_plain = all(value is None or name == "metadata" for name, value in settings.items())
        is_text = all(isinstance(value, str) and value.isascii() and value.isprintable() for value in trace.values())
        fits = is_text and trace.keys() <= _TRACE_HEADERS and sum(map(len, trace.values())) <= LONGEST_TRACE
        return trace if is_plain and fits else None

    def unary_unary(self, path: str, **codec: Any) -> Callable[..., Awaitable[Any]]:
        rpc = self._channel.unary_unary(path, **codec)
        encode, decode = codec["request_serializer"], codec["response_deserializer"]
        service, name = path.rsplit("/", 1)
        batcher = (
            Batcher(self._channel, f"{service}/Batch{name}") if self._batching and f"Batch{name}" in _METHODS else None
        )
        is_traced = self._inject_trace is not None
        untraced: Trace = {}

        async def once(request: Any, deadline: float, args: tuple[Any, ...], settings: dict[str, Any]) -> Any:
            try:
                return await rpc(request, *args, timeout=deadline - time.monotonic(), **settings)
            except grpc.RpcError as error:
                raise ArbiterError(error) from error

        async def call(request: Any, timeout: float | None = None, *args: Any, **settings: Any) -> Any:
            deadline = time.monotonic() + (_channel.DEFAULT_TIMEOUT if timeout is None else timeout)
            trace = self._traced(settings) if settings or is_traced else untraced
            if batcher and trace is not None and len(encoded := encode(request)) <= LARGEST_ITEM:
                answer: asyncio.Future[bytes | None] = asyncio.Future()
                batcher.pending.append((answer, encoded, deadline, trace))
                if len(batcher.pending) == 1:
                    await batcher.gather(answer)
                if (response := await answer) is not None:
                    return decode(response)
                request = type(request).FromString(encoded)  # The caller may have reused it meanwhile.
            try:
                return await once(request, deadline, args, settings)
            except ArbiterError as error:
                if not _channel.was_cut_off(error):
                    raise
            return await once(request, deadline, args, settings)

        return call

    def stream_stream(self, *method: Any, **settings: Any) -> Callable[..., AsyncIterator[Any]]:
        rpc = self._channel.stream_stream(*method, **settings)

        async def call(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
            try:
                async for response in rpc(*args, **kwargs):
                    yield response
            except grpc.RpcError as error:
                raise ArbiterError(error) from error

        return call


class Client(_Methods):
    """As `arbiter.Client`, with each method awaitable. Create it inside the event loop.

    Unless `batching` is off, calls that are made together travel as one batch. `inject_trace`, such as OpenTelemetry's
    `propagate.inject`, is called in each call's context to fill in its `traceparent`.
    """

    def __init__(
        self, target: str, tls: Tls | None = None, *, batching: bool = True, inject_trace: InjectTrace | None = None
    ) -> None:
        self._channel = (
            grpc.aio.secure_channel(target, _channel.credentials(tls), _channel.options())
            if tls
            else grpc.aio.insecure_channel(target, _channel.options())
        )
        vars(self).update(vars(ArbiterServiceStub(cast(grpc.Channel, _Layer(self._channel, batching, inject_trace)))))

    async def new_game(self, request: StartGameRequest | None = None) -> GameHandle:
        """Starts a game, now unless the request has a `time`. Its `include` holds for every later call."""
        timed = started_now(request)
        return GameHandle(self, await self.StartGame(timed), timed.include, None)

    async def open_game(self, state: bytes, include: Include | None = None, store: Store | None = None) -> GameHandle:
        """Takes up a game from its token. With `store`, each new token is saved before it counts."""
        return GameHandle(
            self, await self.ApplyEvents(ApplyEventsRequest(state=state, include=include)), include, store
        )

    async def close(self) -> None:
        """Cancels the calls that are under way."""
        for _ in range(2):  # Those still gathering take off first.
            await asyncio.sleep(0)
        await self._channel.close()

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

"""The asyncio client's calls: batched, traced, with typed errors, and counted so that closing can wait for them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import grpc

from arbiter._batching import LARGEST_ITEM, LONGEST_TRACE, Batcher, Trace
from arbiter._channel import ArbiterError, Tls, closed_error, deadline_in, open_channels, was_cut_off
from arbiter.v1.service_pb2 import DESCRIPTOR

InjectTrace = Callable[[dict[str, str]], object]
_METHODS = DESCRIPTOR.services_by_name["ArbiterService"].methods_by_name
_TRACE_HEADERS = {"traceparent", "tracestate"}
_UNTRACED: Trace = {}


class Method:
    """One unary method, from bytes to bytes."""

    def __init__(self, channel: grpc.aio.Channel, path: str, batching: bool, inject_trace: InjectTrace | None) -> None:
        service, name = path.rsplit("/", 1)
        self._rpc, self._inject_trace = channel.unary_unary(path), inject_trace
        self._batcher = Batcher(channel, f"{service}/Batch{name}") if batching and f"Batch{name}" in _METHODS else None
        # For a call that has no trace to add.
        self.shared_batcher = None if inject_trace else self._batcher

    async def call(self, request: bytes, deadline: float, settings: dict[str, Any] | None = None) -> bytes:
        trace = self._traced(settings := settings or {}) if settings or self._inject_trace else _UNTRACED
        if (batcher := self._batcher) and trace is not None and len(request) <= LARGEST_ITEM:
            answer: asyncio.Future[bytes | None] = asyncio.Future()
            batcher.pending.append((answer, request, deadline, trace))
            if len(batcher.pending) == 1:
                await batcher.gather(answer)
            if (response := await answer) is not None:
                return response
        try:
            return await self._once(request, deadline, settings or {})
        except ArbiterError as error:
            if not was_cut_off(error):
                raise
        return await self._once(request, deadline, settings or {})

    async def _once(self, request: bytes, deadline: float, settings: dict[str, Any]) -> bytes:
        try:
            response: bytes = await self._rpc(request, timeout=deadline - time.monotonic(), **settings)
        except grpc.RpcError as error:
            raise ArbiterError(error) from error
        except grpc.aio.UsageError as error:
            raise closed_error() from error
        return response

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


class Calls:
    """Stands in for the generated stub's channel. A call is under way while it is inside `with calls`."""

    def __init__(self, target: str, tls: Tls | None, batching: bool, inject_trace: InjectTrace | None) -> None:
        self._channel, self._stream_channel = open_channels(grpc.aio, target, tls)
        self._batching, self._inject_trace = batching, inject_trace
        self.under_way, self.is_closed, self._drained = 0, False, asyncio.Event()
        self.methods: dict[str, Method] = {}

    def __enter__(self) -> None:
        if self.is_closed:
            raise closed_error()
        self.under_way += 1

    def __exit__(self, _kind: object, _error: object, _traceback: object) -> None:
        self.end()

    def end(self) -> None:
        self.under_way -= 1
        if self.is_closed and not self.under_way:
            self._drained.set()

    async def close(self, wait: bool) -> None:
        for _ in range(2):  # Tasks that were just created start, and calls that are gathering take off.
            await asyncio.sleep(0)
        self.is_closed = True
        try:
            if wait and self.under_way:
                await self._drained.wait()
        finally:
            await self._channel.close()
            await self._stream_channel.close()

    def unary_unary(self, path: str, **codec: Any) -> Callable[..., Awaitable[Any]]:
        method = self.methods[path] = Method(self._channel, path, self._batching, self._inject_trace)
        encode, decode = codec["request_serializer"], codec["response_deserializer"]

        async def call(request: Any, timeout: float | None = None, **settings: Any) -> Any:
            with self:
                return decode(await method.call(encode(request), deadline_in(timeout), settings))

        return call

    def stream_stream(self, *method: Any, **settings: Any) -> Callable[..., AsyncIterator[Any]]:
        rpc = self._stream_channel.stream_stream(*method, **settings)

        async def call(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
            with self:
                try:
                    async for response in rpc(*args, **kwargs):
                        yield response
                except grpc.RpcError as error:
                    raise ArbiterError(error) from error

        return call

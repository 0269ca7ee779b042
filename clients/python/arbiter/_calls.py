"""The blocking client's calls: with typed errors, and counted so that closing can wait for them."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import grpc

from arbiter._channel import ArbiterError, Tls, closed_error, deadline_in, open_channels, was_cut_off


class Method:
    """One unary method, from bytes to bytes."""

    def __init__(self, rpc: Callable[..., bytes], closed: threading.Event) -> None:
        self._rpc, self._closed = rpc, closed

    def call(self, request: bytes, deadline: float, *args: Any, **settings: Any) -> bytes:
        try:
            return self._once(request, deadline, *args, **settings)
        except ArbiterError as error:
            if not was_cut_off(error):
                raise
        return self._once(request, deadline, *args, **settings)

    def _once(self, request: bytes, deadline: float, *args: Any, **settings: Any) -> bytes:
        try:
            return self._rpc(request, deadline - time.monotonic(), *args, **settings)
        except (grpc.RpcError, ValueError) as error:
            if self._closed.is_set():
                raise closed_error() from error
            if isinstance(error, grpc.RpcError):
                raise ArbiterError(error) from error
            raise


class Calls:
    """Stands in for the generated stub's channel. A call is under way while it is inside `with calls`."""

    def __init__(self, target: str, tls: Tls | None) -> None:
        self._channel, self._stream_channel = open_channels(grpc, target, tls)
        self._under_way, self._is_closing = 0, False
        self._changed, self._closed = threading.Condition(), threading.Event()
        self.methods: dict[str, Method] = {}

    def __enter__(self) -> None:
        with self._changed:
            if self._is_closing:
                raise closed_error()
            self._under_way += 1

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._under_way -= 1
            self._changed.notify_all()

    def close(self, wait: bool) -> None:
        with self._changed:
            self._is_closing = True
            self._changed.wait_for(lambda: not wait or not self._under_way)
        self._closed.set()
        self._channel.close()
        self._stream_channel.close()

    def unary_unary(self, path: str, **codec: Any) -> Callable[..., Any]:
        encode, decode = codec.pop("request_serializer"), codec.pop("response_deserializer")
        method = self.methods[path] = Method(self._channel.unary_unary(path, **codec), self._closed)

        def call(request: Any, timeout: float | None = None, *args: Any, **settings: Any) -> Any:
            with self:
                return decode(method.call(encode(request), deadline_in(timeout), *args, **settings))

        return call

    def stream_stream(self, *method: Any, **settings: Any) -> Callable[..., Iterator[Any]]:
        rpc = self._stream_channel.stream_stream(*method, **settings)

        def call(*args: Any, **kwargs: Any) -> Iterator[Any]:
            with self:
                try:
                    yield from rpc(*args, **kwargs)
                except grpc.RpcError as error:
                    raise ArbiterError(error) from error

        return call

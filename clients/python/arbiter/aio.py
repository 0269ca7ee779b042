"""The asyncio client."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Any, cast

import grpc

from arbiter import _channel
from arbiter._channel import ArbiterError, Tls
from arbiter.v1.service_pb2_grpc import ArbiterServiceStub

if TYPE_CHECKING:
    from arbiter.v1.service_pb2_grpc import ArbiterServiceAsyncStub as _Methods
else:
    _Methods = object

__all__ = ["Client"]


class _TypedErrors:
    """Stands in for a channel, and turns each failure of its calls into an ArbiterError."""

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._channel = channel

    def unary_unary(self, *method: Any, **settings: Any) -> Callable[..., Awaitable[Any]]:
        rpc = self._channel.unary_unary(*method, **settings)

        async def once(*args: Any, **kwargs: Any) -> Any:
            try:
                return await rpc(*args, **kwargs)
            except grpc.RpcError as error:
                raise ArbiterError(error) from error

        async def call(request: Any, timeout: float | None = None, *args: Any, **kwargs: Any) -> Any:
            left = _channel.countdown(timeout)
            try:
                return await once(request, *args, timeout=left(), **kwargs)
            except ArbiterError as error:
                if not _channel.was_cut_off(error):
                    raise
            return await once(request, *args, timeout=left(), **kwargs)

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
    """As `arbiter.Client`, with each method awaitable. Create it inside the event loop."""

    def __init__(self, target: str, tls: Tls | None = None) -> None:
        self._channel = (
            grpc.aio.secure_channel(target, _channel.credentials(tls), _channel.options())
            if tls
            else grpc.aio.insecure_channel(target, _channel.options())
        )
        vars(self).update(vars(ArbiterServiceStub(cast(grpc.Channel, _TypedErrors(self._channel)))))

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

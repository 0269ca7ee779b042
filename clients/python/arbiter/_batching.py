"""Gathers the calls that one turn of the event loop makes to a method into batches.

A batch gives a call its answer or nothing. Whatever is unusual, such as an error, a long search or a deadline
that has passed, the caller finds out by making the call by itself, so that it is just as without batching.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable, Mapping
from typing import Any

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from arbiter._channel import ArbiterError
from arbiter.v1.service_pb2 import BatchOptions

# What the server answers as promptly as a single call, less room for traces.
MOST_ITEMS = 256
MOST_BYTES = 192 << 10
LARGEST_ITEM = 8 << 10
LONGEST_TRACE = 220
# After a server has refused a batch as too large, they are smaller for this long.
SECONDS_SMALLER = 60

Trace = Mapping[str, str]
# The answer's bytes, or nothing; the request's bytes; the deadline, by time.monotonic; the trace.
Member = tuple["asyncio.Future[bytes | None]", bytes, float, Trace]


def _outline_messages() -> tuple[Any, Any]:
    """Any batch's request and response with the items left as bytes. A parsed item would keep the whole batch alive."""
    field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="batch.proto")
    request, response, result = (file.message_type.add(name=name).field for name in ("Request", "Response", "Result"))
    request.add(name="requests", number=1, type=field.TYPE_BYTES, label=field.LABEL_REPEATED)
    request.add(name="options", number=2, type=field.TYPE_BYTES)
    response.add(name="results", number=1, type=field.TYPE_MESSAGE, type_name="Result", label=field.LABEL_REPEATED)
    result.add(name="response", number=1, type=field.TYPE_BYTES)
    pool = descriptor_pool.DescriptorPool()
    types = pool.AddSerializedFile(file.SerializeToString()).message_types_by_name  # type: ignore[no-untyped-call]
    return message_factory.GetMessageClass(types["Request"]), message_factory.GetMessageClass(types["Response"])


_Request, _Response = _outline_messages()


def _release(members: list[Member], by: float = float("inf")) -> None:
    for answer, _, deadline, _ in members:
        if deadline <= by and not answer.done():
            answer.set_result(None)


class Batcher:
    def __init__(self, channel: grpc.aio.Channel, batch_path: str) -> None:
        self._rpc: Callable[..., Any] = channel.unary_unary(
            batch_path, _Request.SerializeToString, _Response.FromString
        )
        self._most_items = MOST_ITEMS
        self._smaller_until = 0.0
        self._flights: set[asyncio.Task[None]] = set()
        self.pending: list[Member] = []

    async def gather(self, first: "asyncio.Future[bytes | None]") -> None:
        """Whoever adds the first member to `pending` awaits this. If it stays alone, it loses one turn of the loop."""
        first.get_loop().call_soon(self._flush)
        try:
            await asyncio.sleep(0)
        except asyncio.CancelledError:
            first.cancel()
            raise

    def _flush(self) -> None:
        members, self.pending = self.pending, []
        if self._most_items < MOST_ITEMS and time.monotonic() > self._smaller_until:
            self._most_items = MOST_ITEMS
        batch: list[Member] = []
        size = 0
        for member in members:
            if member[0].done():
                continue
            size += len(member[1])
            if size > MOST_BYTES or len(batch) == self._most_items:
                self._launch(batch)
                batch, size = [], len(member[1])
            batch.append(member)
        self._launch(batch)

    def _launch(self, members: list[Member]) -> None:
        if len(members) < 2:
            _release(members)
            return
        # It belongs to no one caller, and so to nobody's context.
        flight = asyncio.get_running_loop().create_task(self._fly(members), context=contextvars.Context())
        self._flights.add(flight)
        flight.add_done_callback(self._flights.discard)

    async def _fly(self, members: list[Member]) -> None:
        answers, requests, deadlines, traces = zip(*members, strict=True)
        options = BatchOptions(defer_slow=True)
        for item, trace in enumerate(traces if any(traces) else ()):
            if trace:
                options.traces.add(item=item, **trace)
        loop, waits = asyncio.get_running_loop(), sorted(deadlines, reverse=True)
        timer: asyncio.TimerHandle

        def expire() -> None:
            nonlocal timer
            now = time.monotonic()
            _release(members, now)
            while waits and waits[-1] <= now:
                waits.pop()
            if waits:
                timer = loop.call_later(waits[-1] - now, expire)

        timer = loop.call_later(waits[-1] - time.monotonic(), expire)
        try:
            request = _Request(requests=requests, options=options.SerializeToString())
            reply = await self._rpc(request, timeout=waits[0] - time.monotonic())
            for answer, result in zip(answers, reply.results, strict=False):
                if not answer.done():
                    answer.set_result(result.response or None)
            members = members[len(reply.results) :]
        except grpc.RpcError as cause:
            self._fail(members, cause)
        except grpc.aio.UsageError:
            pass  # The client is closed, as each call will find out.
        except asyncio.CancelledError:
            for answer in answers:
                answer.cancel()
            raise
        finally:
            timer.cancel()
            _release(members)

    def _fail(self, members: list[Member], cause: grpc.RpcError) -> None:
        error = ArbiterError(cause)
        if error.code.name in ("INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "UNIMPLEMENTED"):
            self._most_items = min(self._most_items, len(members) // 2)
            self._smaller_until = time.monotonic() + SECONDS_SMALLER
        # It has been retried already, and sending each call again would only add to the load.
        if error.code.name == "UNAVAILABLE" and error.reason != "NEWER_STATE":
            for answer, *_ in members:
                if not answer.done():
                    own = ArbiterError(cause)
                    own.__cause__ = cause
                    answer.set_exception(own)

"""Gathers the calls that are made to a method together into batches.

A batch gives a call its answer or nothing. Whatever is unusual, such as an error, a long search or a deadline
that has passed, the caller finds out by making the call by itself, so that it is just as without batching.

This is most of what a move costs a caller, so it runs as few lines as it can for each call.
"""

import asyncio
import contextvars
import time
from collections.abc import Callable, Iterator, Mapping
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
# While a batch is under way, calls gather until it is answered, but for no longer than this.
SECONDS_BEHIND_A_BATCH = 0.005
# So many calls go as two batches. The caller then works on one while the server answers the other.
FEWEST_TO_HALVE = 96

Trace = Mapping[str, str]
# The answer's bytes, or nothing.
Answer = asyncio.Future[bytes | None]
# With the request's bytes; the deadline, by time.monotonic; the trace.
Member = tuple[Answer, bytes, float, Trace | None]


def _outline_messages() -> list[Any]:
    """Any batch's messages with the items left as bytes. A parsed item would keep the whole batch alive.

    In `Merged` the results run together, which is quicker, but does not say which have failed.
    """
    field = descriptor_pb2.FieldDescriptorProto
    file, names = descriptor_pb2.FileDescriptorProto(name="batch.proto"), ("Request", "Response", "Merged", "Result")
    request, response, merged, result = (file.message_type.add(name=name).field for name in names)
    request.add(name="requests", number=1, type=field.TYPE_BYTES, label=field.LABEL_REPEATED)
    request.add(name="options", number=2, type=field.TYPE_BYTES)
    response.add(name="results", number=1, type=field.TYPE_MESSAGE, type_name="Result", label=field.LABEL_REPEATED)
    merged.add(name="results", number=1, type=field.TYPE_MESSAGE, type_name="Result")
    result.add(name="response", number=1, type=field.TYPE_BYTES, label=field.LABEL_REPEATED)
    pool = descriptor_pool.DescriptorPool()
    types = pool.AddSerializedFile(file.SerializeToString()).message_types_by_name  # type: ignore[no-untyped-call]
    return [message_factory.GetMessageClass(types[name]) for name in names[:3]]


_Request, _Response, _Merged = _outline_messages()


def _responses(reply: bytes, count: int) -> list[bytes | None]:
    if len(responses := _Merged.FromString(reply).results.response[:]) == count:
        return list(responses)
    return [result.response[0] if result.response else None for result in _Response.FromString(reply).results]


def _release(members: list[Member], by: float = float("inf")) -> None:
    for answer, _, deadline, _ in members:
        if deadline <= by and not answer.done():
            answer.set_result(None)


class Batcher:
    def __init__(self, channel: grpc.aio.Channel, batch_path: str) -> None:
        self._rpc: Callable[..., Any] = channel.unary_unary(batch_path, _Request.SerializeToString)
        self._most_items = MOST_ITEMS
        self._smaller_until = 0.0
        self._flights: set[asyncio.Task[None]] = set()
        self._take_off: asyncio.Handle | None = None
        self.pending: list[Member] = []

    async def gather(self, first: Answer) -> None:
        """Whoever adds the first member to `pending` awaits this. If it stays alone, it loses one turn of the loop."""
        if self._flights:
            self._take_off = first.get_loop().call_later(SECONDS_BEHIND_A_BATCH, self.flush)
            return
        self._take_off = first.get_loop().call_soon(self.flush)
        try:
            await asyncio.sleep(0)
        except asyncio.CancelledError:
            first.cancel()
            raise

    def flush(self) -> None:
        members, self.pending = self.pending, []
        if self._take_off:
            self._take_off.cancel()
        if self._most_items < MOST_ITEMS and time.monotonic() > self._smaller_until:
            self._most_items = MOST_ITEMS
        for batch in self._split(members):
            if len(batch) < 2:
                _release(batch)
                continue
            # It belongs to no one caller, and so to nobody's context.
            flight = asyncio.get_running_loop().create_task(self._fly(batch), context=contextvars.Context())
            self._flights.add(flight)
            flight.add_done_callback(self._land)

    def _split(self, members: list[Member]) -> Iterator[list[Member]]:
        while members:
            count = max(self._most_items, 1)
            if not self._flights and len(members) >= FEWEST_TO_HALVE:
                count = min(count, (len(members) + 1) // 2)
            while sum([len(member[1]) for member in members[:count]]) > MOST_BYTES:
                count = min(count, len(members)) // 2
            yield members[:count]
            members = members[count:]

    def _land(self, flight: "asyncio.Task[None]") -> None:
        """It runs after the callers that were answered, so their next calls join those that were waiting."""
        self._flights.discard(flight)
        self.flush()

    async def _fly(self, members: list[Member]) -> None:
        answers, requests, deadlines, traces = zip(*members, strict=True)
        options = BatchOptions(defer_slow=True)
        for item, trace in enumerate(traces if any(traces) else ()):
            if trace:
                options.traces.add(item=item, **trace)
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def expire() -> None:
            nonlocal timer
            _release(members, now := time.monotonic())
            if later := [deadline for deadline in deadlines if deadline > now]:
                timer = loop.call_later(min(later) - now, expire)

        timer = loop.call_later(min(deadlines) - time.monotonic(), expire)
        try:
            request = _Request(requests=requests, options=options.SerializeToString())
            responses = _responses(await self._rpc(request, timeout=max(deadlines) - time.monotonic()), len(members))
            for answer, response in zip(answers, responses, strict=False):
                if not answer.done():
                    answer.set_result(response or None)
            members = members[len(responses) :]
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

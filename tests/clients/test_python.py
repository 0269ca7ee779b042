"""What only the Python clients have."""

import asyncio

import pytest

import arbiter.aio
from arbiter.v1.board_pb2 import ValidateMoveRequest
from tests.support.collector import collecting
from tests.support.harness import Server


@pytest.mark.parametrize("value", [b"\xff", 5])
def test_a_bad_trace_fails_only_its_own_call(server, value):
    async def main():
        async with arbiter.aio.Client(server.address) as client:
            request, headers = ValidateMoveRequest(move="e4"), [None, [("traceparent", value)], None]
            calls = asyncio.gather(
                *(client.ValidateMove(request, 1, metadata=each) for each in headers), return_exceptions=True
            )
            return await asyncio.wait_for(calls, 20)

    first, _, last = asyncio.run(main())
    assert (first.legal, last.legal) == (True, True)


def test_inject_trace_is_asked_for_each_call():
    numbers = iter(range(1, 11))

    async def main(address):
        def inject(carrier):
            carrier["traceparent"] = f"00-{next(numbers):032x}-{1:016x}-01"

        async with arbiter.aio.Client(address, inject_trace=inject) as client:
            await asyncio.gather(*(client.ValidateMove(ValidateMoveRequest(move="e4")) for _ in range(10)))

    with collecting() as collector, Server(env=collector.env) as server:
        asyncio.run(main(server.address))
    assert sorted(int.from_bytes(span.trace_id) for span in collector.spans() if span.links) == list(range(1, 11))

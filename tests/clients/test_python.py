"""What only the Python clients have."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import arbiter.aio
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, ValidateMoveRequest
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


class SlowStore:
    def __init__(self):
        self.saving, self.go = threading.Event(), threading.Event()

    def save(self, *_):
        self.saving.set()
        return self.go.wait()


def test_a_handles_timeout_covers_the_wait_for_its_turn(server):
    store = SlowStore()
    table = server.client.open_game(server.client.new_game().state, store=store)
    with ThreadPoolExecutor() as pool:
        pool.submit(table.move, COLOR_WHITE, "e4")
        store.saving.wait()
        try:
            with pytest.raises(arbiter.ArbiterError) as caught:
                table.move(COLOR_BLACK, "e5", timeout=0.05)
        finally:
            store.go.set()
    assert (caught.value.code, table.game.ply) == (grpc.StatusCode.DEADLINE_EXCEEDED, 1)


def test_a_store_that_takes_nothing_is_a_conflict(server):
    state = server.client.new_game().state
    store = type("Full", (), {"load": lambda _: state, "save": lambda *_: False})()
    with pytest.raises(arbiter.ConflictError):
        server.client.open_game(state, store=store).tick()

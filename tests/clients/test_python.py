"""What only the Python clients have."""

import asyncio
import math
from datetime import datetime

import pytest

import arbiter.aio
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, ValidateMoveRequest
from arbiter.v1.game_pb2 import RULING_CODE_PREMOVE_SET, RULING_CODE_WRONG_PLY, StartGameRequest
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


@pytest.fixture
def table(server):
    with arbiter.Client(server.address) as client:
        yield client.new_game(StartGameRequest(time_control={"shorthand": "5+0"}))


def test_a_handle_guesses_no_time_zone_and_no_player(table):
    with pytest.raises(arbiter.ArbiterError, match="received: it has no time zone"):
        table.move(COLOR_WHITE, "e4", received=datetime.fromisoformat("2100-01-01"))
    with pytest.raises(arbiter.ArbiterError, match="player: "):
        table.time_left("COLOR_WHITE")


def test_a_call_may_have_no_limit(table):
    assert table.move(COLOR_WHITE, "e4", timeout=math.inf).move.san == "e4"


def test_a_premove_may_name_its_ply(table):
    codes = [table.premove(COLOR_BLACK, "e5", ply=ply).code for ply in (4, 2)]
    assert codes == [RULING_CODE_WRONG_PLY, RULING_CODE_PREMOVE_SET]

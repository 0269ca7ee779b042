"""Drives the installed client. tests/clients/driving.py describes the lines that it reads."""

import asyncio
import inspect
import json
import os
import sys

from google.protobuf import json_format, message_factory

import arbiter.aio
from arbiter.v1 import board_pb2, game_pb2, service_pb2


async def result(value):
    return await value if inspect.isawaitable(value) else value


async def send(client, name, text):
    timeout = float(os.environ["TIMEOUT"]) if "TIMEOUT" in os.environ else None
    method = service_pb2.DESCRIPTOR.services_by_name["ArbiterService"].methods_by_name[name]
    request = json_format.Parse(text, message_factory.GetMessageClass(method.input_type)())
    try:
        response = await result(
            getattr(client, name)(iter([request]) if method.client_streaming else request, timeout=timeout)
        )
        if method.client_streaming:
            (response,) = [each async for each in response] if inspect.isasyncgen(response) else response
        return {"response": json_format.MessageToDict(response)}
    except arbiter.ArbiterError as error:
        return {"error": {"code": error.code.value[0], "field": error.field, "reason": error.reason}}


async def one_of_many(client, index, call):
    move, timeout, cancel, trace = call.split(",")
    if cancel:
        asyncio.get_running_loop().call_later(int(cancel) / 1000, asyncio.current_task().cancel)
    options = {"metadata": [("traceparent", trace)]} if trace else {}
    try:
        request = board_pb2.ValidateMoveRequest(move=move)
        outcome = (await client.ValidateMove(request, int(timeout) / 1000 if timeout else None, **options)).move.san
    except arbiter.ArbiterError as error:
        outcome = f"{error.code.value[0]}:{error.field}"
    except asyncio.CancelledError:
        outcome = "1:"
    print(json.dumps([index, outcome]), flush=True)


class Row:
    def __init__(self, state, give):
        self.state, self.sequence, self.give = state, 0, give

    def load(self):
        return self.give(self.state)

    def save(self, state, game, expected):
        if is_next := expected == self.sequence:
            self.state, self.sequence = state, game.sequence
        return self.give(is_next)


async def two_handles(client, is_async):
    start = game_pb2.StartGameRequest(time_control={"shorthand": "1+0"}, time={"seconds": 4102444800, "nanos": 7})
    row = Row(
        (await result(client.new_game(start))).state, lambda value: asyncio.sleep(0, value) if is_async else value
    )
    first, second = [await result(client.open_game(row.state, store=row)) for _ in range(2)]
    await result(first.move(board_pb2.COLOR_WHITE, "e4"))
    ruling = await result(second.move(board_pb2.COLOR_BLACK, "e5"))
    await result(first.tick())
    return [ruling.message, first.game.ply, row.sequence]


async def main(address, style):
    batching = "NO_BATCHING" not in os.environ
    client = arbiter.aio.Client(address, batching=batching) if style == "asyncio" else arbiter.Client(address)
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, text = line.split(" ", 1)
        if name == "Together":
            await asyncio.gather(*(one_of_many(client, i, call) for i, call in enumerate(text.split())))
        else:
            answer = two_handles(client, style == "asyncio") if name == "Handles" else send(client, name, text)
            print(json.dumps(await answer), flush=True)


asyncio.run(main(sys.argv[2], sys.argv[1]))

"""Drives the installed client. tests/clients/driving.py describes the lines that it reads."""

import asyncio
import inspect
import json
import os
import sys

from google.protobuf import json_format, message_factory
from handles import Handles

import arbiter.aio
from arbiter.v1 import board_pb2, service_pb2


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


async def main(address, style):
    def connect():
        batching = "NO_BATCHING" not in os.environ
        return arbiter.aio.Client(address, batching=batching) if style == "asyncio" else arbiter.Client(address)

    client, handles, running = connect(), Handles(connect, style == "asyncio"), []
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, text = line.rstrip("\n").split(" ", 1)
        if name == "Together":
            await asyncio.gather(*(one_of_many(client, i, call) for i, call in enumerate(text.split())))
        elif name == "Handle":
            running.append(asyncio.create_task(handles.run(*text.split(" ", 6))))
        else:
            print(json.dumps(await send(client, name, text)), flush=True)


asyncio.run(main(sys.argv[2], sys.argv[1]))

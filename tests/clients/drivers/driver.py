"""Reads "METHOD JSON" lines, and answers each through the installed client."""

import asyncio
import json
import os
import sys

from google.protobuf import json_format, message_factory

import arbiter.aio
from arbiter.v1 import service_pb2


async def main(address, style):
    client = (arbiter.aio.Client if style == "asyncio" else arbiter.Client)(address)
    timeout = float(os.environ["TIMEOUT"]) if "TIMEOUT" in os.environ else None
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, text = line.split(" ", 1)
        method = service_pb2.DESCRIPTOR.services_by_name["ArbiterService"].methods_by_name[name]
        request = json_format.Parse(text, message_factory.GetMessageClass(method.input_type)())
        try:
            response = getattr(client, name)(iter([request]) if method.client_streaming else request, timeout=timeout)
            if style == "asyncio":
                response = [each async for each in response] if method.client_streaming else await response
            (response,) = response if method.client_streaming else [response]
            answer = {"response": json_format.MessageToDict(response)}
        except arbiter.ArbiterError as error:
            answer = {"error": {"code": error.code.value[0], "field": error.field, "reason": error.reason}}
        print(json.dumps(answer), flush=True)


asyncio.run(main(sys.argv[2], sys.argv[1]))

"""The driver's `Handle` lines."""

import asyncio
import json
import re
import time
from datetime import UTC, datetime, timedelta

from google.protobuf import json_format

import arbiter
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import StartGameRequest
from arbiter.v1.rules_pb2 import RESULT_DRAW

EPOCH, MS = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


class Row:
    def __init__(self, state):
        self.state, self.sequence, self.delay = state, 0, 0

    def load(self):
        return self.state

    def save(self, *given):
        time.sleep(max(self.delay, 0))
        return self.swap(*given)

    def swap(self, state, game, expected):
        if is_next := self.delay >= 0 and expected == self.sequence:
            self.state, self.sequence = state, game.sequence
        return is_next


class AsyncRow(Row):
    async def load(self):
        return self.state

    async def save(self, *given):
        await asyncio.sleep(max(self.delay, 0))
        return self.swap(*given)


class Handles:
    def __init__(self, connect, is_async):
        self.connect, self.is_async, self.tables = connect, is_async, {}

    async def call(self, function, *args, **kwargs):
        return await (function(*args, **kwargs) if self.is_async else asyncio.to_thread(function, *args, **kwargs))

    async def set_up(self, name, method, rest):
        if method == "new":
            self.client = self.connect()
            self.tables[name] = await self.call(self.client.new_game, json_format.Parse(rest, StartGameRequest()))
            self.row = (AsyncRow if self.is_async else Row)(self.tables[name].state)
        elif method == "open":
            self.tables[name] = await self.call(self.client.open_game, self.row.state, store=self.row)
        elif method == "stored":
            self.tables[name] = self.client.stored_game(self.row)
        elif method == "store":
            self.row.delay = int(rest) / 1000
        else:
            await self.call(self.client.close, wait=method == "close")

    async def play(self, table, method, player, rest, received, timeout):
        function = getattr(table, re.sub("([A-Z])", r"_\1", method).lower())
        if method == "view":
            return json.loads(await self.call(function, player or None))
        args, more = [player] if player else [], {"received": received, "timeout": timeout}
        if method == "move":
            text, *lag = rest.split()
            args.append(text)
            more |= {"lag": int(lag[0]) * MS} if lag else {}
        elif method == "excuse":
            args.append(more.pop("received"))
        else:
            args += {
                "forward": lambda: [rest],
                "send": lambda: [json_format.Parse(rest, Event())],
                "premove": rest.split,
                "giveTime": lambda: [int(rest) * MS],
                "claimAbandonment": lambda: [rest == "draw"],
                "declareResult": lambda: [RESULT_DRAW, rest],
            }.get(method, list)()
        ruled = await self.call(function, *args, **more)
        return json_format.MessageToDict(ruled[0] if method == "send" else ruled)

    async def run(self, line, name, method, player, received, timeout, rest):
        when = EPOCH + int(received) * MS if int(received) else None, int(timeout) / 1000 or None
        try:
            if method in ("new", "open", "stored", "store", "close", "cancel"):
                answer = await self.set_up(name, method, rest)
            else:
                answer = await self.play(self.tables[name], method, int(player), rest, *when)
            table = self.tables[name]
            outcome = {
                "answer": answer,
                "game": json.loads(table.json()),
                "flagTime": (table.flag_time - EPOCH) // MS if table.flag_time else 0,
                "left": [(table.time_left(color) or 0 * MS) // MS for color in (1, 2)],
            }
        except arbiter.ArbiterError as error:
            outcome = {"error": {"code": error.code.value[0], "field": error.field, "reason": error.reason}}
        except arbiter.ConflictError:
            outcome = {"error": {"code": 10}}
        except asyncio.CancelledError:
            outcome = {"error": {"code": 1}}
        except Exception as error:
            outcome = {"crash": repr(error)}
        print(json.dumps([int(line), outcome]), flush=True)

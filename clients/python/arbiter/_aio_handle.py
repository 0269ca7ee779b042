"""The asyncio game handle. `_handle.py` is its blocking twin."""

import asyncio
import time
from asyncio import Future
from collections.abc import Coroutine, Sequence
from datetime import datetime
from typing import Any, Protocol

from arbiter import _game, _wire
from arbiter._actions import Actions, Player
from arbiter._aio_calls import Calls
from arbiter._batching import LARGEST_ITEM, Answer
from arbiter._channel import ArbiterError, deadline_in
from arbiter._game import APPLY_EVENTS, MOST_CONFLICTS, MOST_REPEATS, PROMPT_NS, Held
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsResponse, Game, Include, Ruling, StartGameResponse

_parse = ApplyEventsResponse.FromString


class Store(Protocol):
    """Where a game's token is kept, if more than one process may play it."""

    async def load(self) -> bytes:
        """The newest token."""

    async def save(self, state: bytes, game: Game, expected_sequence: int) -> bool:
        """Keeps `state` and `game.sequence`, only if the sequence that it has is the one expected."""


class GameHandle(Held, Actions[Coroutine[Any, Any, Ruling]]):
    """One game. Its calls run one at a time, in order, and one that fails applies none of its events."""

    def __init__(
        self,
        calls: Calls,
        answer: StartGameResponse | ApplyEventsResponse | None,
        include: Include | None,
        store: Store | None,
    ) -> None:
        super().__init__(answer, include)
        self._calls, self._apply, self._store = calls, calls.methods[APPLY_EVENTS], store
        self._batcher = self._apply.shared_batcher if store is None else None
        self._is_busy = False
        self._waiting: list[Future[None]] = []

    async def send(
        self, *events: Event, timeout: float | None = None, received: datetime | None = None
    ) -> Sequence[Ruling]:
        """An event with no `time` gets `received`, or the present."""
        is_timed = all(event.HasField("time") for event in events)
        arrived = None if is_timed else _game.nanoseconds(received) if received else time.time_ns()
        return list((await self._commit(_wire.events(events), len(events), arrived, deadline_in(timeout))).rulings)

    async def view(self, viewer: Player | None = None, *, timeout: float | None = None) -> str:
        """The newest game as JSON, with the clocks as they are now and only `viewer`'s premoves. It changes nothing."""
        deadline = deadline_in(timeout)
        with self._calls:
            request = self._view_request(self.state if self._store is None else await self._store.load(), viewer)
            return _game.as_json(_parse(await self._apply.call(request, deadline)).game)

    async def _rule(
        self, event: bytes, received: datetime | None = None, timeout: float | None = None, is_held: bool = False
    ) -> Ruling:
        arrived = _game.nanoseconds(received) if received else time.time_ns()
        deadline, calls, batcher = deadline_in(timeout), self._calls, self._batcher
        # The usual move of a busy backend joins a batch at once. That saves a tenth of its cost.
        if not (batcher and batcher.pending) or is_held or self._is_busy or calls.is_closed:
            return (await self._commit(event, 1, arrived, deadline, is_held)).rulings[0]
        request = _wire.request(self.state, event, self._include, arrived)
        self._is_busy = True
        calls.under_way += 1
        try:
            if len(request) <= LARGEST_ITEM:
                answered: Answer = Future()
                batcher.pending.append((answered, request, deadline, None))
                try:
                    response = await answered
                except ArbiterError as error:
                    if not _game.is_worth_waiting_out(error, deadline):
                        raise
                else:
                    if response and (now := time.time_ns()) - arrived <= PROMPT_NS:
                        answer = _parse(response)
                        self.state, self.game, self._answered = answer.state, answer.game, now
                        return answer.rulings[0]
            return (await self._commit_in_turn(event, 1, arrived, deadline, False)).rulings[0]
        finally:
            self._pass_turn()
            calls.end()

    async def _commit(
        self, events: bytes, count: int, arrived: int | None, deadline: float, is_held: bool = False
    ) -> ApplyEventsResponse:
        with self._calls:
            if self._is_busy:
                await self._wait_for_turn(deadline)
            self._is_busy = True
            try:
                return await self._commit_in_turn(events, count, arrived, deadline, is_held)
            finally:
                self._pass_turn()

    async def _wait_for_turn(self, deadline: float) -> None:
        handed: Future[None] = Future()
        self._waiting.append(handed)
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                await handed
        except (TimeoutError, asyncio.CancelledError) as error:
            if handed.done() and not handed.cancelled():
                self._pass_turn()
            if isinstance(error, TimeoutError):
                raise _game.out_of_time() from None
            raise

    def _pass_turn(self) -> None:
        while self._waiting:
            if not (handed := self._waiting.pop(0)).done():
                return handed.set_result(None)
        self._is_busy = False

    async def _commit_in_turn(
        self, events: bytes, count: int, arrived: int | None, deadline: float, is_held: bool
    ) -> ApplyEventsResponse:
        store = self._store
        state = self.state if store is None or not self._always_loads else await store.load()
        for _ in range(MOST_CONFLICTS):
            answer = await self._ask(state, events, arrived, deadline, is_held)
            if store is None or await store.save(answer.state, answer.game, answer.game.sequence - count):
                self.state, self.game, self._answered = answer.state, answer.game, time.time_ns()
                return answer
            state = await store.load()
        raise _game.conflict()

    async def _ask(
        self, state: bytes, events: bytes, arrived: int | None, deadline: float, is_held: bool
    ) -> ApplyEventsResponse:
        """Waits out an outage, and then tells Arbiter how long the events were held up."""
        request, repeats = _wire.request(state, events, self._include, arrived), 0
        since = 0 if is_held or arrived is None else max(arrived, self._answered)
        while True:
            sent = time.time_ns()
            is_held = arrived is not None and sent - since > PROMPT_NS
            held_until = _wire.held_until(sent) if is_held else b""
            try:
                answer = _parse(await self._apply.call(request + held_until, deadline))
            except ArbiterError as error:
                if not _game.is_worth_waiting_out(error, deadline):
                    raise
                await asyncio.sleep(_game.PAUSE_SECONDS)
                continue
            if arrived is None or (not is_held and time.time_ns() - since <= PROMPT_NS):
                return answer
            if repeats == MOST_REPEATS or not _game.has_gap(answer, sent if is_held else since):
                if self._store is not None:
                    await asyncio.sleep(_game.grace(answer, deadline))
                return answer
            repeats += 1

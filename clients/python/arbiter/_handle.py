"""The blocking game handle. `_aio_handle.py` is its twin."""

import threading
import time
from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from arbiter import _game, _wire
from arbiter._actions import Actions, Player
from arbiter._calls import Calls
from arbiter._channel import ArbiterError, deadline_in
from arbiter._game import APPLY_EVENTS, MOST_CONFLICTS, MOST_REPEATS, PROMPT_NS, Held
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsResponse, Game, Include, Ruling, StartGameResponse


class Store(Protocol):
    """Where a game's token is kept, if more than one process may play it."""

    def load(self) -> bytes:
        """The newest token."""

    def save(self, state: bytes, game: Game, expected_sequence: int) -> bool:
        """Keeps `state` and `game.sequence`, only if the sequence that it has is the one expected."""


class GameHandle(Held, Actions[Ruling]):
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
        self._turn = threading.Lock()

    def send(self, *events: Event, timeout: float | None = None, received: datetime | None = None) -> Sequence[Ruling]:
        """An event with no `time` gets `received`, or the present."""
        is_timed = all(event.HasField("time") for event in events)
        arrived = None if is_timed else _game.nanoseconds(received) if received else time.time_ns()
        return list((self._commit(_wire.events(events), len(events), arrived, timeout)).rulings)

    def view(self, viewer: Player | None = None, *, timeout: float | None = None) -> str:
        """The newest game as JSON, with the clocks as they are now and only `viewer`'s premoves. It changes nothing."""
        deadline = deadline_in(timeout)
        with self._calls:
            request = self._view_request(self.state if self._store is None else self._store.load(), viewer)
            return _game.as_json(ApplyEventsResponse.FromString(self._apply.call(request, deadline)).game)

    def _rule(
        self, event: bytes, received: datetime | None = None, timeout: float | None = None, is_held: bool = False
    ) -> Ruling:
        arrived = _game.nanoseconds(received) if received else time.time_ns()
        return (self._commit(event, 1, arrived, timeout, is_held)).rulings[0]

    def _commit(
        self, events: bytes, count: int, arrived: int | None, timeout: float | None, is_held: bool = False
    ) -> ApplyEventsResponse:
        deadline, store = deadline_in(timeout), self._store
        with self._calls:
            if not self._turn.acquire(timeout=min(max(deadline - time.monotonic(), 0), threading.TIMEOUT_MAX)):
                raise _game.out_of_time()
            try:
                state = self.state if store is None or not self._always_loads else store.load()
                for _ in range(MOST_CONFLICTS):
                    answer = self._ask(state, events, arrived, deadline, is_held)
                    game = answer.game
                    if store is None or store.save(answer.state, game, game.sequence - count):
                        self.state, self.game, self._answered = answer.state, game, time.time_ns()
                        return answer
                    state = store.load()
            finally:
                self._turn.release()
        raise _game.conflict()

    def _ask(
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
                answer = ApplyEventsResponse.FromString(self._apply.call(request + held_until, deadline))
            except ArbiterError as error:
                if not _game.is_worth_waiting_out(error, deadline):
                    raise
                time.sleep(_game.PAUSE_SECONDS)
                continue
            if arrived is None or (not is_held and time.time_ns() - since <= PROMPT_NS):
                return answer
            if repeats == MOST_REPEATS or not _game.has_gap(answer, sent if is_held else since):
                if self._store is not None:
                    time.sleep(_game.grace(answer, deadline))
                return answer
            repeats += 1

"""The blocking game handle."""

import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from arbiter._channel import countdown
from arbiter._game import MOST_CONFLICTS, ConflictError, Held, out_of_time
from arbiter.v1.board_pb2 import Color
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsRequest, ApplyEventsResponse, Game, Include, Ruling, StartGameResponse

if TYPE_CHECKING:
    from arbiter import Client


class Store(Protocol):
    """Where a game's token is kept, if more than one process may play it."""

    def load(self) -> bytes:
        """The newest token."""

    def save(self, state: bytes, game: Game, expected_sequence: int) -> bool:
        """Keeps `state` and `game.sequence`, only if the sequence that it has is the one expected."""


class GameHandle(Held):
    """One game. Its calls run one at a time, in order, and one that fails applies none of its events."""

    def __init__(
        self,
        client: "Client",
        answer: StartGameResponse | ApplyEventsResponse,
        include: Include | None,
        store: Store | None,
    ) -> None:
        super().__init__(answer, include)
        self._client, self._store, self._turn = client, store, threading.Lock()

    def move(self, player: Color.ValueType, text: str, *, timeout: float | None = None, **more: Any) -> Ruling:
        """`more` are the other fields of `Event.MakeMove`, such as `lag`."""
        return (self.send(Event(player=player, move=Event.MakeMove(text=text, **more)), timeout=timeout))[0]

    def tick(self, timeout: float | None = None) -> Ruling:
        """Lets time pass. Call it at `game.flag_time`."""
        return (self.send(Event(tick=Event.Plain()), timeout=timeout))[0]

    def send(self, *events: Event, timeout: float | None = None) -> Sequence[Ruling]:
        """An event with no `time` gets the present. `timeout` covers the wait for earlier calls and every attempt."""
        arrived, left = time.time_ns(), countdown(timeout)
        if not self._turn.acquire(timeout=min(max(left(), 0), threading.TIMEOUT_MAX)):
            raise out_of_time()
        try:
            for _ in range(MOST_CONFLICTS):
                answer: ApplyEventsResponse = self._client.ApplyEvents(self._request(events, arrived), timeout=left())
                if self._store is None or self._store.save(answer.state, answer.game, self.game.sequence):
                    self._adopt(answer)
                    return list(answer.rulings)
                newest = ApplyEventsRequest(state=self._store.load(), include=self.include)
                self._adopt(self._client.ApplyEvents(newest, timeout=left()))
        finally:
            self._turn.release()
        raise ConflictError

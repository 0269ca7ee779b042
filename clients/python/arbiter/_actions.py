"""What a player or a backend usually does, as methods of both game handles."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar, Unpack

import grpc
from google.protobuf import json_format

from arbiter import _wire
from arbiter._channel import own_error
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE, Color
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import ApplyEventsRequest, FromPlayer
from arbiter.v1.rules_pb2 import Result

# A ruling, or a coroutine that gives one.
R = TypeVar("R")
Player: TypeAlias = Color.ValueType
_SHORT_MOVE = 20  # Characters.


class When(TypedDict, total=False):
    """`received` is when the backend got the message; the default is now. `timeout` is in seconds."""

    received: datetime | None
    timeout: float | None


class Actions(ABC, Generic[R]):
    """Each method sends the event of its name, and gives the ruling."""

    @abstractmethod
    def _rule(
        self, event: bytes, received: datetime | None = None, timeout: float | None = None, is_held: bool = False
    ) -> R: ...

    def _do(self, when: When, **fields: Any) -> R:
        return self._rule(_wire.events([Event(**fields)]), **when)

    def forward(self, player: Player, message: str | bytes, **when: Unpack[When]) -> R:
        """Passes on an `Event` that a player sent as JSON. It can do only what that player may."""
        request = ApplyEventsRequest(from_player=FromPlayer(player=player))
        try:
            json_format.Parse(message, request.events.add())
            if message.lstrip()[:1] not in ("{", b"{"):  # The parser takes `[]` for an empty object.
                raise ValueError("it is not a JSON object")
        except (json_format.ParseError, ValueError) as error:
            raise own_error(grpc.StatusCode.INVALID_ARGUMENT, f"message: {error}", "message") from error
        return self._rule(request.SerializeToString(), **when)

    def move(
        self, player: Player, text: str, *, timeout: float | None = None, received: datetime | None = None, **more: Any
    ) -> R:
        """`more` are the other fields of `Event.MakeMove`, such as `ply`, or `lag` as a `timedelta`."""
        if more or type(text) is not str or len(text) > _SHORT_MOVE or player not in (COLOR_WHITE, COLOR_BLACK):
            return self._do(When(received=received, timeout=timeout), player=player, move={"text": text, **more})
        return self._rule(_wire.short_move(player, text.encode()), received, timeout)

    def tick(self, timeout: float | None = None, *, received: datetime | None = None) -> R:
        """Lets time pass. Call it at `flag_time`."""
        return self._do(When(received=received, timeout=timeout), tick={})

    def excuse(self, since: datetime, *, timeout: float | None = None) -> R:
        """The players could not reach the backend from `since` until now. Online, no clock ran."""
        return self._rule(_wire.events([Event(tick=Event.Plain())]), since, timeout, is_held=True)

    def premove(self, player: Player, *moves: str, ply: int = 0, **when: Unpack[When]) -> R:
        """With no moves, it cancels them."""
        return self._do(when, player=player, premove={"text": "".join(moves[:1]), "then": moves[1:], "ply": ply})

    def give_time(self, player: Player, amount: timedelta, **when: Unpack[When]) -> R:
        return self._do(when, player=player, give_time={"amount": amount})

    def claim_abandonment(self, player: Player, draw: bool = False, **when: Unpack[When]) -> R:
        return self._do(when, player=player, claim_abandonment={"draw": draw})

    def declare_result(self, result: Result.ValueType, reason: str = "", **when: Unpack[When]) -> R:
        return self._do(when, declare_result={"result": result, "reason": reason})

    def resign(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, resign={})

    def abort(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, abort={})

    def abandon(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, abandon={})

    def berserk(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, berserk={})

    def offer_draw(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, offer_draw={})

    def accept_draw(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, accept_draw={})

    def decline_draw(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, decline_draw={})

    def claim_draw(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, claim_draw={})

    def offer_takeback(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, offer_takeback={})

    def accept_takeback(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, accept_takeback={})

    def decline_takeback(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, decline_takeback={})

    def press_clock(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, press_clock={})

    def claim_flag(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, claim_flag={})

    def disconnect(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, disconnect={})

    def reconnect(self, player: Player, **when: Unpack[When]) -> R:
        return self._do(when, player=player, reconnect={})

    def stop_clocks(self, **when: Unpack[When]) -> R:
        return self._do(when, stop_clocks={})

    def resume_clocks(self, **when: Unpack[When]) -> R:
        return self._do(when, resume_clocks={})

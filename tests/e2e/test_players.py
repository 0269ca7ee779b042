"""What a player's browser sends is passed on unread."""

import pytest

from arbiter import ArbiterError
from tests.support.expected import ONGOING, ended, left, refused, ruled
from tests.support.harness import Server, contains
from tests.support.scripts import at, forward, online, play

E4 = {"move": {"text": "e4"}}
LAG = {"timeControl": {"lagPerMove": "0.5s"}}

# What White sends after 10 s, and what comes of it.
MESSAGES = {
    "a clock time": ({"move": {"text": "e4", "remaining": "3600s"}}, ruled("MOVE_PLAYED") | left(50, 60)),
    "a comment": ({"move": {"text": "e4", "comment": "x" * 5000}}, {"lastMove": {"san": "e4", "comment": None}}),
    "a time": (E4 | {"time": at(0)}, left(50, 60)),
    "an hour of lag": ({"move": {"text": "e4", "lag": "3600s"}}, left("50.500", 60)),
    "the other player": ({"resign": {}, "player": "COLOR_BLACK"}, ended("0-1", "RESIGNATION")),
    "a spectator": (E4 | {"bySpectator": True}, ruled("MOVE_PLAYED")),
    "a result": ({"declareResult": {"result": "RESULT_WHITE_WINS"}}, ONGOING | refused("ARBITER_ONLY")),
    "a correction": ({"correctClock": {"black": "0s"}}, left(50, 60) | refused("ARBITER_ONLY")),
    "stopping the clocks": ({"stopClocks": {"purpose": "STOP_PURPOSE_FETCH_PIECE"}}, refused("ARBITER_ONLY")),
    "a timer": ({"tick": {}}, refused("ARBITER_ONLY")),
    "nothing": ({}, refused("ARBITER_ONLY")),
    "no move": ({"move": {"text": "hello"}}, {"last": {"message": '"hello" is not a move.'}}),
    "no text": ({"move": {}}, refused("UNREADABLE_MOVE")),
    "a long text": ({"premove": {"text": "é" * 9999}}, refused("UNREADABLE_MOVE")),
    "is cut between characters": ({"move": {"text": "x" + "é" * 99}}, {"last": {"facts": {"text": "x" + "é" * 32}}}),
    "negative lag": ({"move": {"text": "e4", "lag": "-1s"}}, refused("MALFORMED") | {"ply": None}),
    "a negative gift": ({"giveTime": {"amount": "-60s"}}, refused("MALFORMED") | left(50, 60)),
    "an unknown language": ({"move": {"text": "Sf3", "language": "xx"}}, refused("MALFORMED")),
    "a known one": ({"move": {"text": "Sf3", "language": "de"}}, ruled("MOVE_PLAYED")),
}


@pytest.mark.parametrize(("message", "expected"), MESSAGES.values(), ids=list(MESSAGES))
def test_a_message(server, message, expected):
    game = forward(server, play(server, "online 1+0", "", **LAG), "w", 10, message)
    assert contains(game, expected), game


def test_rubbish_finds_a_flag_as_any_event_does(server):
    game = forward(server, play(server, "online 1+0", ""), "b", 60, {"reopen": {}})
    assert contains(game, ended("0-1", "TIMEOUT") | {"last": {"endedGame": True}})


def test_a_flood_is_refused_and_fails_nothing(server):
    game = forward(server, play(server, "online 1+0", ""), "w", 1, *[{"offerDraw": {}}] * 60_000)
    codes = [ruling["code"] for ruling in game["rulings"]]
    assert codes == ["RULING_CODE_DRAW_OFFERED"] * 256 + ["RULING_CODE_MALFORMED"] * 9744


def test_a_move_past_the_limit_on_plies_is_refused():
    with Server("--max_plies=2") as server:
        game = forward(server, play(server, "online 1+0", online("d4 d5")), "w", 1, E4)
    assert contains(game, refused("MALFORMED") | {"ply": 2})


@pytest.mark.parametrize(("sender", "field"), [({"time": at(9)}, "player"), ({"player": "COLOR_WHITE"}, "time")])
def test_the_backends_own_mistake_is_an_error(server, sender, field):
    request = {"state": play(server, "online 1+0", "")["state"], "events": [E4], "fromPlayer": sender}
    with pytest.raises(ArbiterError, match=f"from_player.{field}"):
        server.call("ApplyEvents", request)

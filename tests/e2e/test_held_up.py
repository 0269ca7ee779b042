"""Events that reach Arbiter late: overtaken by others, or held up by an outage."""

import pytest

from arbiter import ArbiterError
from tests.support.expected import ONGOING, due, ended, left, refused, ruled
from tests.support.harness import contains
from tests.support.scripts import at, events_of, play, shown

WINDOW = {"reorderWindow": "1s"}
FIRST_MOVES = {"startClocksAfterFirstMoves": True, "firstMoveTime": "30s"}
LAG_SAVES = {"timeControl": {"lagPerMove": "2s", "lagSavesFlag": True}}

# The setting, the script so far, the late event with its `received` and `heldUntil`, and what it leads to.
SCENES = {
    "an event is timed as received": ("online 1+0", "", ("w e4", 2), left(58, 60) | {"time": shown(2)}),
    "an overtaken move is charged up to its own time": (
        "online 1+0",
        "@10 b offerDraw",
        ("w e4", 2),
        left(58, 60) | {"time": shown(10)},
    ),
    "also from beyond the window": ("online 1+0", "@10 b offerDraw", ("w e4", 2), left(58, 59), WINDOW),
    "and from within it": ("online 1+0", "@10 b offerDraw", ("w e4", 9.5), left("50.500", "59.500"), WINDOW),
    "a premove that came on its own turn too": (
        "online 1+0",
        "@10 b offerDraw",
        ('w premove {"text": "e4"}', 2),
        left(58, 60),
    ),
    "one from before its turn costs nothing, and gains nothing": ("online 1+0", "@10 w e4", ("b e5", 2), left(50, 60)),
    "the waiting reply is not forgiven as well": (
        "online 1+0",
        '@10 b premove {"text": "e5"}',
        ("w e4", 2),
        left(58, 60) | {"ply": 2},
    ),
    "a refused move gains no time": ("online 1+0", "@10 b offerDraw", ("w e5", 2), left(50, 60) | due(60)),
    "nor does any other event": ("online 1+0", "@10 b offerDraw", ("w declineDraw", 2), left(50, 60)),
    "a move in time counts while its lag could still save the flag": (
        "online 1+0",
        "@61 b offerDraw",
        ("w e4", 59),
        ONGOING | left(1, 60),
        LAG_SAVES,
    ),
    "an ending that is stored stays": ("online 1+0", "@60 a tick", ("w e4", 59), refused("GAME_OVER")),
    "a real clock is not turned back": ("fide 1+0", "@10 a tick", ("w e4", 2), left(50, 60)),
    "the opponent's clock starts when the move gets through": (
        "online 1+0",
        "",
        ("w e4", 2, 102),
        ruled("MOVE_PLAYED") | ONGOING | left(58, 60) | due(162) | {"phase": "PHASE_PLAYING", "sequence": "1"},
    ),
    "with a window too": ("online 1+0", "@2.5 a tick", ("w e4", 2, 102), left(58, 60) | due(163), WINDOW),
    "overtaken and held up": ("online 1+0", "@20 b offerDraw", ("w e4", 2, 21), left(58, 60) | due(82), WINDOW),
    "a player who waited for a refusal does not pay": ("online 1+0", "", ("w e5", 2, 102), left(58, 60) | due(160)),
    "the time for a first move waits too": ("online 1+0", "", ("w e4", 2, 102), ONGOING | due(132), FIRST_MOVES),
    "and the wait for a player who has gone": (
        "online 5+0",
        "b disconnect",
        ("w e4", 2, 102),
        {"black": {"forfeitTime": shown(132)}},
    ),
    "stopped clocks stay stopped": ("online 1+0", "a stopClocks", ("a tick", 2, 102), {"phase": "PHASE_STOPPED"}),
    "a flag from before the gap falls": ("online 1+0", "", ("a tick", 60, 102), ended("0-1", "TIMEOUT")),
    "a real clock ran all the while": ("fide 1+0", "", ("a tick", 2, 30), left(58, 60) | {"time": shown(2)}),
    "a gap that has passed changes nothing": ("online 1+0", "@10 a tick", ("a tick", 2, 5), left(50, 60)),
}


def send_late(server, game, script, received, held_until=None, *, forwarded=False):
    (event,) = events_of(script)
    del event["time"]
    request = {"state": game["state"], "events": [event], "received": at(received)}
    if held_until:
        request["heldUntil"] = at(held_until)
    if forwarded and "player" in event:
        request["fromPlayer"] = {"player": event["player"]}
    answer = server.call("ApplyEvents", request)
    assert server.call("ApplyEvents", {"state": answer["state"]})["game"] == answer["game"]
    return answer["game"] | {"last": answer["rulings"][0]}


@pytest.mark.parametrize("forwarded", [False, True])
@pytest.mark.parametrize("name", SCENES)
def test_scene(server, name, forwarded):
    setting, script, late, expected, *more = SCENES[name]
    game = send_late(server, play(server, setting, script, **dict(*more)), *late, forwarded=forwarded)
    assert contains(game, expected), game


@pytest.mark.parametrize(("received", "white"), [(15, 45), (2, 50)])
def test_with_no_events_it_shows_the_clocks_and_is_never_too_early(server, received, white):
    state = play(server, "online 1+0", "@10 a tick")["state"]
    answer = server.call("ApplyEvents", {"state": state, "received": at(received)})
    assert contains(answer, {"state": state, "game": left(white, 60)})


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"events": [{"tick": {}, "time": at(2)}], "received": at(20)}, "events[0].time"),
        ({"events": [{"tick": {}, "time": at(20)}], "heldUntil": at(30)}, "held_until"),
        ({"received": at(20), "heldUntil": at(30)}, "held_until"),
    ],
)
def test_errors(server, fields, at_fault):
    with pytest.raises(ArbiterError) as caught:
        server.call("ApplyEvents", {"state": play(server, "online 1+0", "@10 a tick")["state"]} | fields)
    assert caught.value.field == at_fault

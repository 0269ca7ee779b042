"""Moves that wait for the opponent: queued premoves and conditional lines."""

import json

import pytest

from arbiter import ArbiterError
from tests.support.expected import ended, left, refused, ruled
from tests.support.harness import contains
from tests.support.scripts import check_scene, events_of, forward, online, play

BLACKS = {"include": {"premove": "COLOR_BLACK"}}


def queue(moves, **more):
    first, *then = moves.split()
    return "premove " + json.dumps({"text": first, "then": then} | more) + "; "


def plan(*lines, **more):
    return "plan " + json.dumps({"lines": [{"moves": line.split()} for line in lines]} | more) + "; "


def replied(san):
    return {"last": {"reply": san and {"san": san}}}


TREE = "b " + plan("e4 c5 Nf3 d6", "e4 c5 Nc3 Nc6", "d4 Nf6")

SCENES = {
    "premoves are played one a turn": (
        "online 1+0",
        "b " + queue("e5 Nc6 Nf6") + "w e4; w Nf3",
        replied("Nc6") | {"premove": "Nf6", "furtherPremoves": None},
        BLACKS,
    ),
    "an illegal one takes the rest with it": (
        "online 1+0",
        "b " + queue("e5 e4 Nf6") + "w e4; w Nf3; a tick",
        {"ply": 3, "premove": None, "droppedPremove": "e4"},
        BLACKS,
    ),
    "the word lasts for that turn": (
        "online 1+0",
        "b " + queue("Ke7 e5") + "w e4; b e5",
        {"droppedPremove": None},
        BLACKS,
    ),
    "a plain premove has it from the call that drops it": (
        "online 1+0",
        "b " + queue("Ke7") + "w e4",
        {"droppedPremove": "Ke7"},
        BLACKS,
    ),
    "a new queue replaces the old": (
        "online 1+0",
        "b " + queue("e5 Nc6") + "b " + queue("d5 c6 h6"),
        {"premove": "d5", "furtherPremoves": ["c6", "h6"]},
        BLACKS,
    ),
    "the opponent cannot cancel it": ("online 1+0", "b " + queue("e5 Nc6") + "w premove; w e4", replied("e5")),
    "on its own turn the first is a move": (
        "online 1+0",
        "w e4; @2 b " + queue("e5 Nc6", lag="0.25s", ply=2) + "w Nf3",
        replied("Nc6") | left(60, "58.250"),
        {"timeControl": {"lagPerMove": "1s"}},
    ),
    "two queues play each other out": (
        "online 1+0",
        "b " + queue("e5 Qh4") + "w " + queue("f3 g4 a3"),
        ended("0-1", "CHECKMATE") | {"last": {"furtherReplies": [{"san": "g4"}, {"san": "Qh4#"}], "endedGame": True}},
    ),
    "a stale premove is refused": ("online 1+0", online("e4 e5") + "b " + queue("d5", ply=2), refused("WRONG_PLY")),
    "a takeback drops the queue": (
        "online 1+0",
        online("e4 e5") + "b " + queue("d5 c6") + "w offerTakeback; b acceptTakeback; w e4",
        replied(None),
    ),
    "chesscom: a premove costs 0.1 s": ("chesscom 1+0", "b " + queue("e5 Nc6") + "w e4; w Nf3", left(60, "59.800")),
    "but not if it is dropped": ("chesscom 1+0", "b " + queue("Ke7") + "w e4", left(60, 60)),
    "and can lose on time": (
        "chesscom 1+0",
        "w e4; @59.95 b e5; b " + queue("Nc6") + "w Nf3",
        ended("1-0", "TIMEOUT") | replied(None) | {"ply": 3},
    ),
    "five may be queued": ("chesscom 1+0", "b " + queue("a6 b6 c6 d6 e6"), ruled("PREMOVE_SET")),
    "but not six": ("chesscom 1+0", "b " + queue("a6 b6 c6 d6 e6 f6"), refused("TOO_MANY_PREMOVES")),
    "a line is followed": (
        "online 3days",
        TREE + "w e2e4",
        replied("c5") | {"plan": [{"moves": ["Nf3", "d6"]}, {"moves": ["Nc3", "Nc6"]}]},
        BLACKS,
    ),
    "to its end": ("online 3days", TREE + "w e4; w Nc3", replied("Nc6") | {"plan": None}, BLACKS),
    "a move outside the lines drops them": ("online 3days", TREE + "w a3; b a6; w d4", replied(None)),
    "no lines cancel them": ("online 3days", TREE + "b " + plan() + "w e4", replied(None)),
    "so does a premove": ("online 3days", TREE + "b " + queue("e5") + "w e4", replied("e5")),
    "lines that disagree": ("online 3days", "b " + plan("e4 c5", "d4 d5", "e2e4 e5"), refused("BAD_PLAN")),
    "leave the old ones standing": ("online 3days", TREE + "b " + plan("e4 e5", "e4 e6") + "w e4", replied("c5")),
    "lines that agree, however written": ("online 3days", "b " + plan("e4 Nf6", "e2e4 g8f6 e5"), ruled("PLAN_SET")),
    "an illegal line": ("online 3days", "b " + plan("e4 e5 Ke3 d5"), refused("BAD_PLAN")),
    "a plan that crossed the move": ("online 3days", "w e4; b " + plan("e4 e5"), refused("TOO_LATE")),
    "a plan in German": ("online 3days", "b " + plan("Sf3 Sf6", language="de") + "w Nf3", replied("Nf6")),
    "a planned reply costs what a premove does": ("chesscom 1+0", TREE + "w e4", left(60, "59.900")),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))
def test_a_scene(server, scene):
    check_scene(server, scene)


@pytest.mark.parametrize(
    "script",
    [
        queue("h5 h4"),
        queue("Ke7 h5"),
        plan("e4 h5 d4 h4"),
        plan("e4 h5", "e4 h6"),
        queue("h5,h4"),
        queue("e5 h5,h4"),
        plan("e4,h5,d4"),
    ],
)
def test_the_opponent_learns_nothing_of_it(server, script):
    include = {"premove": "COLOR_WHITE", "moves": True, "board": True}
    (event,) = events_of("b " + script)
    game = forward(server, play(server, "online 1+0", ""), "b", 0, event, include=include)
    plain = play(server, "online 1+0", "b premove", include)
    assert "h5" not in str(game["last"])
    assert contains(plain, {key: game[key] for key in game.keys() - {"state", "last", "rulings"}})


def test_nor_that_it_was_dropped(server):
    dropped, plain = (
        play(server, "online 1+0", script + "w e4", {"premove": "COLOR_WHITE"})
        for script in ("b " + queue("Ke7 e5"), "b premove; ")
    )
    assert dropped | {"state": ""} == plain | {"state": ""}


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (queue("a6 " * 33), "premove.then: 33 premoves exceed the limit of 32"),
        (queue("a6 hello"), r"premove.then\[0\]"),
        (plan(*["e4 e5"] * 129), "plan.lines: 258 moves exceed the limit of 256"),
        (plan("e4 e5", "d4 hello"), r"plan.lines\[1\].moves\[1\]"),
    ],
    ids=["premoves", "premove text", "moves", "move text"],
)
def test_the_limits(server, script, message):
    with pytest.raises(ArbiterError, match=message):
        play(server, "online 1+0", "b " + script)

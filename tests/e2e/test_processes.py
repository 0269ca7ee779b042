"""Several processes send the events of one game."""

import pytest

from arbiter import ArbiterError
from tests.support.expected import ONGOING, announced, due, ended, left, refused, ruled
from tests.support.scripts import check_scene, online, play, shown

MATE = online("f3 e5 g4 Qh4")
WHITE_WINS = 'declareResult {"result": "RESULT_WHITE_WINS"}'
E5 = 'b premove {"text": "e5"}; '
WINDOW = {"reorderWindow": "1s"}

SCENES = {
    "a mate is announced": ("online 1+0", MATE, announced()),
    "a move is not": ("online 1+0", "w e4", announced(False)),
    "a timer announces its flag": ("online 1+0", "@60 a tick", announced()),
    "a second timer does not": ("online 1+0", "@60 a tick; a tick", announced(False)),
    "a refused move can be what finds the flag": (
        "online 1+0",
        "@60 w e4",
        {"last": {"decision": "DECISION_REFUSED", "endedGame": True}},
    ),
    "a changed result is announced": ("online 1+0", MATE + "a " + WHITE_WINS, announced()),
    "the same result again is not": ("online 1+0", f"a {WHITE_WINS}; a {WHITE_WINS}", announced(False)),
    "nor is reopening": ("online 1+0", "w resign; a reopen", announced(False)),
    "the ending after it is": ("online 1+0", "w resign; a reopen; w resign", announced()),
    "a declared result gives way to a mate": (
        "online 1+0",
        MATE + "a? " + WHITE_WINS,
        refused("GAME_OVER") | ended("0-1", "CHECKMATE"),
    ),
    "and to a flag that it finds": (
        "online 1+0",
        "@60 a? " + WHITE_WINS,
        refused("GAME_OVER") | ended("0-1", "TIMEOUT"),
    ),
    "but ends a game in play": ("online 1+0", "a? " + WHITE_WINS, ended("1-0", "DECLARED")),
    "a timer for a finished game is refused": ("online 1+0", MATE + "a? tick", refused("GAME_OVER")),
    "nobody pays for the time in which a move waited to be sent": (
        "online 1+0",
        "@2 w e4; a stopClocks; @22 a resumeClocks; @23 b e5",
        left(58, 59),
    ),
    "the flag time includes the window": ("online 1+0", "@10 w e4", due(71), WINDOW),
    "a move in time counts after a timer": (
        "online 1+0",
        "@60.5 a tick; @59.99 w e4",
        ruled("MOVE_PLAYED") | ONGOING | left("0.010", "59.490") | {"time": shown(60.5)},
        WINDOW,
    ),
    "and after the opponent calls the flag": (
        "online 1+0",
        "@60.5 b claimFlag; @59.99 w e4",
        ruled("MOVE_PLAYED"),
        WINDOW,
    ),
    "no flag shows within the window": ("online 1+0", "@60.999 a tick", ONGOING | {"flagged": None}, WINDOW),
    "a timer finds it afterwards": ("online 1+0", "@61 a tick", ended("0-1", "TIMEOUT"), WINDOW),
    "a late move finds it at once": (
        "online 1+0",
        "@60.25 w e4",
        ended("0-1", "TIMEOUT") | {"last": {"facts": {"lateBy": "0.250s"}}},
        WINDOW,
    ),
    "a move out of turn finds nothing": ("online 1+0", "@60.5 b e5", ONGOING, WINDOW),
    "nor does a duplicate": (
        "online 1+0",
        online("e4 e5") + '@60.5 w e4 {"ply": 1}',
        ONGOING | refused("WRONG_PLY"),
        WINDOW,
    ),
    "the clocks show the latest time": ("online 1+0", "@5 b offerDraw", left(55, 60), WINDOW),
    "a reply timed before its move costs nothing": ("online 1+0", "@5 w e4; @4.5 b e5", left(55, 60), WINDOW),
    "a player whose time is up cannot take a draw": (
        "online 1+0",
        "b offerDraw; @60.5 w acceptDraw",
        ONGOING | refused("TOO_LATE"),
        WINDOW,
    ),
    "or a gift": ("online 1+0", '@60.5 b giveTime {"amount": "15s"}', refused("TOO_LATE"), WINDOW),
    "or a takeback": (
        "online 1+0",
        online("e4 e5") + "@59 w offerTakeback; @60.5 b acceptTakeback",
        refused("TOO_LATE"),
        WINDOW,
    ),
    "an offer that was open at the flag saves it": (
        "lichess 1+0",
        online("e4 e5") + "b offerDraw; @60.5 b declineDraw; @61 a tick",
        ended("1/2-1/2", "TIMEOUT"),
        WINDOW,
    ),
    "one made after it does not": (
        "lichess 1+0",
        online("e4 e5") + "@60.5 b offerDraw; @61 a tick",
        ended("0-1", "TIMEOUT"),
        WINDOW,
    ),
    "one made before it does, though stored after a timer": (
        "lichess 1+0",
        online("e4 e5") + "@60.5 a tick; @59.9 b offerDraw; @61 a tick",
        ended("1/2-1/2", "TIMEOUT"),
        WINDOW,
    ),
    "stopping charges up to its own time": (
        "online 1+0",
        "@5 a stopClocks; @25 a resumeClocks; @27 w e4",
        left(53, 60),
        WINDOW,
    ),
    "a move from before a stop is played, and play stays stopped": (
        "online 1+2",
        "@59.95 a stopClocks; @59.9 w e4; @99 a tick",
        left("2.100", 60) | {"ply": 1, "flagTime": None},
        WINDOW,
    ),
    "one from after it is not": ("online 1+0", "@5 a stopClocks; @5.1 w e4", refused("PLAY_STOPPED"), WINDOW),
    "a move pays only up to its own time after a pause": (
        "online 1+0",
        "@60.2 a stopClocks; @60.3 a resumeClocks; @59.9 w e4",
        left("0.100", 60),
        WINDOW,
    ),
    "or the opponent's berserk": ("online 1+0", "@5 b berserk; @4.5 w e4", left("55.500", 30), WINDOW),
    "or within a delay": ("online 1d5", "@5.5 a stopClocks; @4.75 w e4", left(60, 60), WINDOW),
    "but a correction of its own clock prevails": (
        "online 1+0",
        '@5 a correctClock {"white": "30s"}; @4.5 w e4',
        left(30, 60),
        WINDOW,
    ),
    "an ending charges up to its own time": ("online 1+0", "@5 w resign; @9 a tick", left(55, 60), WINDOW),
    "a first move has the window too": (
        "online 1+0",
        "@20.5 a tick; @19.9 w e4",
        ONGOING | due(40.9),
        WINDOW | {"startClocksAfterFirstMoves": True, "firstMoveTime": "20s"},
    ),
    "a move in time is not called late, though a later one was stored first": (
        "online 1+0",
        "@60.2 w d4; @59.9 w e4",
        {"last": {"code": "RULING_CODE_GAME_OVER", "facts": {"lateBy": None}}},
        WINDOW,
    ),
    "a premove is played no sooner than it was received": (
        "chesscom 1+0",
        "@60.4 " + E5 + "@59.5 w e4; @60.5 w d3",
        ruled("MOVE_PLAYED") | left("0.400", "59.100"),
        WINDOW,
    ),
    "an older premove does not replace a newer one": (
        "online 1+0",
        "@10.5 " + E5 + '@10 b premove {"text": "h5"}; @15 w e4',
        {"lastMove": {"san": "e5"}},
        WINDOW,
    ),
    "or a cancellation, once its turn has come": (
        "online 1+0",
        "@10.5 b premove; @10.6 w e4; @10 " + E5,
        refused("TOO_LATE") | {"ply": 1},
        WINDOW,
    ),
    "nor does an older plan": (
        "online 1+0",
        '@10.5 b premove; @10 b plan {"lines": [{"moves": ["e4", "h5"]}]}; @15 w e4',
        {"ply": 1},
        WINDOW,
    ),
    "a straggling move undoes no ending": (
        "online 1+0",
        "@5 b resign; @4.5 w e4",
        refused("GAME_OVER") | ended("1-0", "RESIGNATION"),
        WINDOW,
    ),
    "nor does a straggling declaration": (
        "online 1+0",
        online("f3 e5 g4") + "@5 b Qh4; @4.5 a " + WHITE_WINS,
        refused("GAME_OVER") | ended("0-1", "CHECKMATE"),
        WINDOW,
    ),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))
def test_a_scene(server, scene):
    check_scene(server, scene)


@pytest.mark.parametrize(
    ("setting", "script", "window", "message"),
    [
        ("online 1+0", "@5 a tick; @3.9 w e4", "1s", "events.0..time: .* the reorder window is 1s"),
        ("online 1+0", "", "61s", "reorder_window: it exceeds the limit"),
        ("fide 1+0", "", "1s", "reorder_window: it goes only with a ruleset for online play"),
    ],
)
def test_the_window_has_limits(server, setting, script, window, message):
    with pytest.raises(ArbiterError, match=message):
        play(server, setting, script, reorderWindow=window)

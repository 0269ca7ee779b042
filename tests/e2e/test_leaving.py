"""Players who leave an online game."""

import pytest

from tests.support.expected import ONGOING, due, ended, left, refused, ruled
from tests.support.harness import Server, contains
from tests.support.scripts import check_scene, findings_in, forward, online, play, shown

OPENING = online("e4 e5")
GONE = OPENING + "@10 b disconnect; "
WINDOW = {"reorderWindow": "1s"}
HERE = {"black": {"disconnected": None, "forfeitTime": None}}


def forfeits(seconds):
    return {"black": {"disconnected": True, "forfeitTime": seconds and shown(seconds)}}


SCENES = {
    "the wait is a tenth of base and 40 increments": ("online 10+3", GONE, ruled("DISCONNECTED") | forfeits(82)),
    "at least 30 s": ("online 1+0", GONE, forfeits(40)),
    "at most 3 minutes": ("online 90+30", GONE, forfeits(190)),
    "or what the site sets": ("lichess 5+0", GONE, forfeits(15), {"reconnectTime": "5s"}),
    "correspondence has none": (
        "chesscom 3days",
        GONE + "@9999 w claimAbandonment",
        forfeits(None) | refused("NOT_IN_THIS_GAME"),
    ),
    "a second report does not start it again": ("online 5+0", GONE + "@20 b disconnect", forfeits(40)),
    "no claim against a player who is there": ("online 5+0", OPENING + "w claimAbandonment", refused("NOT_ABSENT")),
    "nor too early": ("online 5+0", GONE + "@39.9 w claimAbandonment", refused("TOO_EARLY")),
    "a claim wins": ("lichess 5+0", GONE + "@40 w claimAbandonment", ended("1-0", "ABANDONED")),
    "or draws, if asked": (
        "lichess 5+0",
        GONE + '@40 w claimAbandonment {"draw": true}',
        ended("1/2-1/2", "ABANDONED"),
    ),
    "or if the claimant could not win": (
        "lichess 5+0 r3k3/8/8/8/8/8/8/4K3 w",
        online("Ke2 Ke7") + "b disconnect; @40 w claimAbandonment",
        ended("1/2-1/2", "ABANDONED"),
    ),
    "before both have moved it aborts": (
        "online 5+0",
        "w e4; b disconnect; @40 w claimAbandonment",
        ended("*", "ABORTED"),
    ),
    "but not in a tournament": (
        "lichess 5+0",
        "w e4; b disconnect; @40 w claimAbandonment",
        ended("1-0", "ABANDONED"),
        {"startClocksAfterFirstMoves": True, "firstMoveTime": "60s", "ruleset": {"missedFirstMoveLoses": True}},
    ),
    "lichess: nothing ends by itself": ("lichess 5+0", GONE + "@200 a tick", ONGOING | due(300)),
    "coming back late is soon enough there": ("lichess 5+0", GONE + "@200 b reconnect", ruled("RECONNECTED") | HERE),
    "any event shows that a player is back": ("online 5+0", GONE + "@20 b acceptDraw", HERE),
    "a premove that is played does not": (
        "online 5+0",
        OPENING + 'b premove {"text": "Nc6"}; @10 b disconnect; @20 w Nf3',
        forfeits(40) | {"ply": 4},
    ),
    "a claim cannot overwrite a mate": (
        "online 5+0",
        online("f3 e5 g4") + "b disconnect; @40 b Qh4; w claimAbandonment",
        refused("GAME_OVER") | ended("0-1", "CHECKMATE"),
    ),
    "chesscom: one timer serves": ("chesscom 5+0", GONE, due(40)),
    "and ends the game at the forfeit": (
        "chesscom 5+0",
        GONE + "@999 a tick",
        ended("1-0", "ABANDONED") | left(260, 300),
    ),
    "unless a flag fell first": ("chesscom 30s", GONE + "@999 a tick", ended("0-1", "TIMEOUT")),
    "coming back late is too late there": ("chesscom 5+0", GONE + "@40 b reconnect", ended("1-0", "ABANDONED")),
    "of two, the first to go loses": (
        "chesscom 5+0",
        GONE + "@11 w disconnect; @99 a tick",
        ended("1-0", "ABANDONED"),
    ),
    "nobody forfeits while play is stopped": ("chesscom 5+0", GONE + "a stopClocks; @99 a tick", forfeits(None)),
    "and the wait then starts again": ("chesscom 5+0", GONE + "a stopClocks; @99 a resumeClocks", forfeits(129)),
    "the wait includes the window": ("chesscom 5+0", GONE, forfeits(41) | due(41), WINDOW),
    "a return in time counts after a timer": ("chesscom 5+0", GONE + "@40.5 a tick; @39.9 b reconnect", HERE, WINDOW),
    "a late move does not lose to a player who forfeited first": (
        "chesscom 1+0",
        OPENING + "@29.5 b disconnect; @60.2 w Nf3; @60.5 a tick",
        ended("1-0", "ABANDONED") | {"ply": 2},
        WINDOW,
    ),
    "unless that player had come back": (
        "chesscom 1+0",
        OPENING + "@29.5 b disconnect; @60.2 w Nf3; @59.4 b reconnect; @61 a tick",
        ended("0-1", "TIMEOUT") | {"ply": 2},
        WINDOW,
    ),
    "a straggling departure is ignored": ("online 5+0", OPENING + "@10 b reconnect; @9.5 b disconnect", HERE, WINDOW),
    "so is a straggling return": ("online 5+0", GONE + "@9.5 b reconnect", forfeits(41), WINDOW),
    "a return between two departures counts": (
        "online 5+0",
        GONE + "@20 b disconnect; @19.5 b reconnect",
        forfeits(51),
        WINDOW,
    ),
    "over the board there is no such thing": ("fide 5+0", "b disconnect", refused("ONLINE_ONLY") | HERE),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))
def test_a_scene(server, scene):
    check_scene(server, scene)


def test_only_the_backend_says_who_is_gone(server):
    game = forward(server, play(server, "online 5+0", ""), "b", 1, {"disconnect": {}})
    assert contains(game, refused("ARBITER_ONLY") | HERE)


@pytest.mark.parametrize("draw", ["true", "false"])
def test_the_record_of_a_claim_is_sound(server, draw):
    pgn = play(server, "online 5+0", GONE + f'@40 w claimAbandonment {{"draw": {draw}}}')["pgn"]
    assert findings_in(server, pgn, "online") == []


def test_lag_late_moves_and_leaving_are_counted():
    with Server() as server:
        play(server, "online 1+0", '@5 w e4 {"lag": "0.25s"}; @66 b e5; b d5', timeControl={"lagPerMove": "1s"})
        play(server, "lichess 5+0", GONE + "@40 w claimAbandonment; w claimAbandonment")
        play(server, "chesscom 5+0", GONE + "@40 w claimAbandonment")
        assert server.metric("arbiter_lag_refunded_seconds_total", ruleset="online") == 0.25
        assert server.metric("arbiter_late_moves_total", ruleset="online") == 1
        assert server.metric("arbiter_abandoned_games_total", ruleset="lichess", cause="claim") == 1
        assert server.metric("arbiter_abandoned_games_total", ruleset="chesscom", cause="timer") == 1

"""Clocks that add the next period's time at zero, and what their readings say."""

import json

import pytest

from tests.support.expected import ONGOING, ended, left
from tests.support.games import read_games
from tests.support.scripts import at, check_scene, play, pressed

AT_ZERO = {"timeControl": {"addPeriodAtZero": True}}
TWO_MOVES = "e4 e5 Nf3 Nc6"
FIDE = "fide 2/10,SD/30"
SEEN = 'a reportFlag {"flagged": ["COLOR_WHITE"]}'


def reading(player, move, seconds):
    return f"{player} {move} {json.dumps({'remaining': f'{seconds}s'})}"


def frame(seconds, white, black):
    placement = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R"
    return f"@{seconds} a board {json.dumps({'placement': placement, 'white': f'{white}s', 'black': f'{black}s'})}; "


SCENES = {
    "no time comes at the count": (FIDE, pressed(TWO_MOVES), left(600, 600), AT_ZERO),
    "both get it at zero": (FIDE, pressed(TWO_MOVES) + "@700 b claimFlag", ONGOING | left(1700, 2400), AT_ZERO),
    "and only once": (FIDE, pressed(TWO_MOVES) + "@2400 b claimFlag", ended("0-1", "TIMEOUT"), AT_ZERO),
    "a flag before the count": (FIDE, pressed("e4 e5") + "@600 b claimFlag", ended("0-1", "TIMEOUT"), AT_ZERO),
    "a flag seen after it": (FIDE, pressed(TWO_MOVES) + SEEN, ONGOING | left(1800, 2400), AT_ZERO),
    "also once it has been added": (FIDE, pressed(TWO_MOVES) + f"@602 {SEEN}", ONGOING | left(1798, 2400), AT_ZERO),
    "but not near its end": (FIDE, pressed(TWO_MOVES) + f"@2390 {SEEN}", ended("0-1", "TIMEOUT"), AT_ZERO),
    "two flags seen": (FIDE, pressed(TWO_MOVES) + 'a reportFlag {"flagged": [1, 2]}', ONGOING, AT_ZERO),
    "a frame at zero": (FIDE, pressed(TWO_MOVES) + frame(1, 0, 600) + frame(2, 0, 600), left(1800, 2400), AT_ZERO),
    "with the other side's added": (FIDE, pressed(TWO_MOVES) + frame(600, 0, 2400), {"flagged": None}, AT_ZERO),
    "an award is not the period": (
        FIDE,
        pressed(TWO_MOVES) + 'a correctClock {"white": "900s"}; @901 b claimFlag',
        ONGOING | left(1799, 2400),
        AT_ZERO,
    ),
    "one added early is not added again": (
        FIDE,
        f"{reading('w', 'e4', 1700)}; {reading('b', 'e5', 2400)}; {pressed('Nf3 Nc6')} @1700 b claimFlag",
        ended("0-1", "TIMEOUT"),
        AT_ZERO,
    ),
    "unless it was a glitch": (
        FIDE,
        f"{reading('w', 'e4', 1700)}; {reading('b', 'e5', 600)}; {pressed('Nf3 Nc6')} @1700 b claimFlag",
        ONGOING,
        AT_ZERO,
    ),
    "a reading that has it": (FIDE, pressed(TWO_MOVES) + reading("w", "Bb5", 1500), left(1500, 2400), AT_ZERO),
    "going back leaves it on": (
        FIDE,
        pressed(TWO_MOVES) + '@700 a correctPosition {"ply": 2}',
        left(1700, 2400),
        AT_ZERO,
    ),
    "so does a takeback": (
        "online 2/10,SD/30",
        "w e4; b e5; w Nf3; b Nc6; @700 w Bb5; b a6; w Ba4; w offerTakeback; b acceptTakeback; "
        "w offerTakeback; b acceptTakeback",
        left(2400, 2400),
        AT_ZERO,
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(server, name):
    check_scene(server, SCENES[name])


def test_a_reading_that_cannot_be_right_is_pointed_out(server):
    script = pressed("e4 e5") + reading("w", "Nf3", 500)
    assert "add_period_at_zero" in play(server, FIDE, script)["last"]["message"]
    assert play(server, FIDE, script, **AT_ZERO)["last"]["message"] == "White plays Nf3."
    assert play(server, FIDE, pressed("e4 e5") + reading("w", "Nf3", 2300))["last"]["message"] == "White plays Nf3."
    assert "A flag may have fallen" in play(server, FIDE, reading("w", "e4", 1700), **AT_ZERO)["last"]["message"]


@pytest.mark.parametrize(("wait", "at_zero", "otherwise"), [(0, (600, 600), (2400, 2400)), (700, (1700, 2400), None)])
def test_an_exported_game_resumes_with_the_period_once(server, wait, at_zero, otherwise):
    pgn = play(server, FIDE, pressed(TWO_MOVES) + f"@{wait} a tick", **AT_ZERO)["pgn"]
    for control, times in ((AT_ZERO, at_zero), ({}, otherwise or at_zero)):
        game = server.call("StartGame", {"resume": {"pgn": pgn}, "time": at(0)} | control)["game"]
        assert [game["clock"][side]["remaining"] for side in ("white", "black")] == [f"{time}s" for time in times]
        assert game["flagTime"][11:19] == at(2400 - wait)[11:19]


def test_tick_clock_adds_at_zero_too(server):
    control = {"shorthand": "1/10,SD/30", "addPeriodAtZero": True}
    answer = server.call("TickClock", {"action": "ACTION_START", "timeControl": control, "time": at(0)})
    for action, seconds in (("ACTION_PRESS", 0), ("ACTION_PRESS", 0), ("ACTION_UNSPECIFIED", 601)):
        answer = server.call("TickClock", {"action": action, "clock": answer["clock"], "time": at(seconds)})
    assert [answer["clock"][side]["remaining"] for side in ("white", "black")] == ["1799s", "2400s"]
    assert "flagged" not in answer


def broadcast_events(game, drift):
    """Each move with its reading, `drift` seconds later than the readings say. The arbiter first looks for a flag."""
    now, shown, added, events = 0, {True: 5430, False: 5430}, False, []
    rose_early = set()  # In two games both clocks show the period by move 40.
    for node in game.mainline():
        mover, clock = not node.turn(), node.clock()
        move = {"text": node.move.uci()}
        # A feed writes zero where it has no reading.
        if clock:
            used = shown[mover] + 30 - clock
            if used < -180 and not added and node.ply() > 80:
                added = True
                shown = {side: time + 1800 for side, time in shown.items()}
                used += 1800
            elif used < -900 and not added:
                rose_early.add(mover)
            # A feed is a little out at times, but no move took longer than its player had.
            now += min(max(used, 0), shown[mover] - 1)
            shown[mover], move["remaining"] = clock, f"{clock}s"
        events += [{"time": at(now), "claimFlag": {}}] * (drift == 0)
        now += drift
        events.append({"time": at(now), "player": 1 if mover else 2, "move": move})
    return events, added or len(rose_early) == 2


@pytest.mark.parametrize("drift", [0, 3])
def test_no_game_of_a_real_broadcast_is_lost_on_time(server, data, drift):
    start = {"ruleset": {"name": "fide"}, "time": at(0)}
    control = {"pgn": "40/5400+30:1800+30", "incrementBeforeMove": True}
    lost = {True: 0, False: 0}
    with_period = 0
    for game in read_games(data / "broadcasts/european-teams-2025.pgn"):
        events, added = broadcast_events(game, drift)
        with_period += added
        for at_zero in lost:
            state = server.call("StartGame", start | {"timeControl": control | {"addPeriodAtZero": at_zero}})["state"]
            final = server.call("ApplyEvents", {"state": state, "events": events})["game"]
            lost[at_zero] += final["outcome"].get("termination") == "TERMINATION_TIMEOUT"
            if at_zero and final["outcome"]["result"] == "RESULT_ONGOING":
                assert all(final["clock"][side].get("period") for side in ("white", "black")) == added
    assert with_period > 90
    assert lost[True] == 0
    assert drift or lost[False] > 90

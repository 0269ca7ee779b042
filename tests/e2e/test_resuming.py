"""Whatever Arbiter writes as PGN, it reads back."""

import base64
import json

import pytest

from arbiter import ArbiterError
from tests.support.scripts import at, events_of, play, pressed


def resume(server, pgn):
    return server.call("StartGame", {"resume": {"pgn": pgn}, "time": at(0), "include": {"pgn": True}})


def test_a_ply_with_many_incidents_is_resumed_with_all_its_comments(server):
    game = play(server, "online 3+0", "w e4; " + 'w giveTime {"amount": "15s"}; ' * 23)
    resumed = resume(server, game["pgn"])
    assert resumed["game"]["fen"] == game["fen"]
    request = {"state": resumed["state"], "events": events_of("b e5"), "include": {"pgn": True}}
    pgn = server.call("ApplyEvents", request)["game"]["pgn"]
    assert " ".join(pgn.split()).count("White gave time. Black gets 15 seconds more.") == 23
    assert resume(server, pgn)["game"]["ply"] == 2
    assert b"long_comments" in base64.b64decode(resumed["state"]), "an earlier release must take it for newer"


def test_a_comment_that_grows_in_writing_is_resumed(server):
    game = play(server, "online 3+0", "w e4 " + json.dumps({"comment": "\x01" * 1024}))
    assert resume(server, game["pgn"])["game"]["lastMove"]["comment"] == "\ufffd" * 1024


def test_comments_past_the_limit_for_a_game_are_left_out_with_a_note(server):
    resumed = resume(server, f"1. e4 {{{'x' * 200_000}}} e5 {{{'y' * 100_000}}} 2. Nf3 {{short}} *")
    assert resumed["game"]["lastMove"]["comment"] == "short"
    assert "Comments past the limit of 262144 bytes for a game were left out." in resumed["notes"]


ENDGAME = "r3k3/7p/8/8/8/8/P7/4K2R w - -"
TWO_PERIODS = {"timeControl": {"shorthand": "2/1, SD/10"}}


@pytest.mark.parametrize(
    ("fen", "script", "tag", "moves", "remaining"),
    [
        (ENDGAME + " 0 30", "w a3; b h6", '[EarlierMoves "0 0"]', "w a4", "660s"),
        ("", 'w e4; b e5; w Nf3; b Nc6; @100 a correctPosition {"ply": 2}', '[PeriodsPaid "2 1"]', "w Nf3", "560s"),
    ],
)
def test_periods_that_the_move_numbers_do_not_tell_are_resumed(server, fen, script, tag, moves, remaining):
    game = play(server, f"online - {fen}", script, **TWO_PERIODS)
    assert tag in game["pgn"]
    state = resume(server, game["pgn"])["state"]
    clock = server.call("ApplyEvents", {"state": state, "events": events_of(moves)})["game"]["clock"]
    assert clock["white"]["remaining"] == remaining


@pytest.mark.parametrize(
    "tag",
    [
        'PeriodsPaid "0 1"',
        'PeriodsPaid "2"',
        'EarlierMoves "a b"',
        'TimeLeft "nan 1"',
        'TimeLeft "1 -1"',
        'EarlierMoves "1 100001"',
    ],
)
def test_a_damaged_count_is_an_error_that_names_its_tag(server, tag):
    with pytest.raises(ArbiterError, match=tag.split()[0]):
        resume(server, f"[{tag}]\n\n1. e4 *")


@pytest.mark.parametrize(("counters", "counted"), [(" 0 40", 39), (" 0 1", 0), ("", 1), (" 0 100001", 1)])
def test_a_set_up_counts_by_its_move_number_if_it_has_one(server, counters, counted):
    game = play(
        server, "online -", "w e4; b e5; a correctPosition " + json.dumps({"fen": ENDGAME + counters}), **TWO_PERIODS
    )
    assert game["clock"]["white"].get("moves", 0) == counted


@pytest.mark.parametrize(("control", "script"), [("20+2", 'b giveTime {"amount": "600s"}; w e4'), ("1/20:200", "w e4")])
def test_our_own_seconds_are_not_taken_for_minutes(server, control, script):
    game = play(server, "online -", script, timeControl={"shorthand": "", "pgn": control})
    assert resume(server, game["pgn"])["game"]["clock"]["timeControl"] == game["clock"]["timeControl"]


@pytest.mark.parametrize(
    ("ending", "given", "remaining"),
    [
        ('a reportFlag {"flagged": ["COLOR_WHITE", "COLOR_BLACK"]}', {}, "600s"),
        ("w Nf3", {}, "660s"),
        ("w Nf3", {"white": "656s"}, "656s"),
    ],
)
def test_a_period_that_came_early_or_awaits_its_press_is_on_the_resumed_clock_once(server, ending, given, remaining):
    game = play(server, "fide -", pressed("e4 e5") + ending, **TWO_PERIODS)
    request = {"ruleset": {"name": "fide"}, "resume": {"pgn": game["pgn"]} | given, "time": at(0)}
    script = "b Nc6; b press" if game["ply"] == 3 else pressed("Nf3 Nc6")
    answer = server.call(
        "ApplyEvents", {"state": server.call("StartGame", request)["state"], "events": events_of(script)}
    )
    assert answer["game"]["clock"]["white"]["remaining"] == remaining


def test_a_game_that_began_with_an_illegal_move_is_not_taken_for_unplayed(server):
    with pytest.raises(ArbiterError, match="goes on in comments"):
        resume(server, play(server, "fide -", pressed("e2e5 Nc6 Nf3"))["pgn"])

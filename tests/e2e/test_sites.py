"""`lichess` and `chesscom` play as those sites do. The rulings are model-labelled from their source and help."""

import io

import chess.pgn
import pytest

from tests.support.expected import ONGOING, due, ended, left, refused, ruled
from tests.support.harness import contains
from tests.support.scripts import check_scene, online, play

OPENING = online("e4 e5")
SHUFFLE = online("Nf3 Nf6 Ng1 Ng8")
EIGHTEEN_PLIES = online("a3 a6 b3 b6 c3 c6 d3 d6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5")
DECLINED = OPENING + "w offerDraw; b declineDraw; "
ASKED = OPENING + "w offerTakeback; "
QUOTA = {"timeControl": {"lagQuota": True, "lagSavesFlag": True}}
DEADLINE = {"startClocksAfterFirstMoves": True, "firstMoveTime": "20s"}
ARENA = DEADLINE | {"ruleset": {"missedFirstMoveLoses": True}}
SWISS = DEADLINE | {"ruleset": {"missedFirstMoveStartsClock": True}}
FOUR_MOVES = online("a3 a6 b3 b6 c3 c6 d3 d6")
TIMED = "@5 w e4; @15 b e5; @35 w Nf3; "


def horde(fen):
    return {"position": {"variant": "VARIANT_HORDE", "fen": fen}}


SCENES = {
    "a flag draws against an open offer": (
        "lichess 1+0",
        OPENING + "w Nf3; w offerDraw; @61 a tick",
        ended("1/2-1/2", "TIMEOUT"),
    ),
    "a wrong claim is no offer": ("lichess 1+0", OPENING + "w Nf3; w claimDraw; @61 a tick", ended("1-0", "TIMEOUT")),
    "an offer draws on a third occurrence": (
        "lichess 1+0",
        SHUFFLE * 2 + "b offerDraw",
        ended("1/2-1/2", "THREEFOLD_REPETITION"),
    ),
    "an offer draws from a side that cannot lose": (
        "lichess 1+0 4k3/8/8/8/8/8/8/R3K3 w",
        online("Ra2 Ke7") + "w offerDraw",
        ended("1/2-1/2", "INSUFFICIENT_MATERIAL"),
    ),
    "no second offer after 20 plies": (
        "lichess 1+0",
        DECLINED + EIGHTEEN_PLIES + online("c4 c5") + "w offerDraw",
        refused("TOO_EARLY"),
    ),
    "a second offer after 21": (
        "lichess 1+0",
        DECLINED + EIGHTEEN_PLIES + online("c4 c5 d4") + "w offerDraw",
        ruled("DRAW_OFFERED"),
    ),
    "the other player need not wait": ("lichess 1+0", DECLINED + "b offerDraw", ruled("DRAW_OFFERED")),
    "a declined offer claims a third occurrence": (
        "lichess 1+0",
        DECLINED + SHUFFLE * 2,
        ended("1/2-1/2", "THREEFOLD_REPETITION"),
    ),
    "that draw can be reopened": ("lichess 1+0", DECLINED + SHUFFLE * 2 + "a reopen", ONGOING),
    "but not after its plies": ("lichess 1+0", DECLINED + EIGHTEEN_PLIES + online("Ne2 Ne7 Ng1 Ng8") * 2, ONGOING),
    "an offer is withdrawn": (
        "lichess 1+0",
        OPENING + "w offerDraw; w declineDraw",
        ruled("OFFER_WITHDRAWN") | {"drawOffer": None},
    ),
    "but not under online": ("online 1+0", OPENING + "w offerDraw; w declineDraw", refused("NO_OFFER")),
    "a request is withdrawn": (
        "lichess 1+0",
        ASKED + "w declineTakeback",
        ruled("OFFER_WITHDRAWN") | {"takebackOffer": None},
    ),
    "requests that cross agree": (
        "lichess 1+0",
        OPENING + "b offerTakeback; w offerTakeback",
        ruled("TAKEBACK_ACCEPTED") | {"ply": 1},
    ),
    "no takeback before both have moved": ("lichess 1+0", "w e4; w offerTakeback", refused("TOO_EARLY")),
    "a declined request must wait": (
        "lichess 1+0",
        ASKED + "b declineTakeback; @9 w offerTakeback",
        refused("TOO_EARLY"),
    ),
    "for ten seconds": ("lichess 1+0", ASKED + "b declineTakeback; @10 w offerTakeback", ruled("TAKEBACK_OFFERED")),
    "then for forty": (
        "lichess 1+0",
        ASKED + "b declineTakeback; @10 w offerTakeback; b declineTakeback; @49 w offerTakeback",
        refused("TOO_EARLY"),
    ),
    "a move declines a request": (
        "lichess 1+0",
        OPENING + "b offerTakeback; w Nf3; b offerTakeback",
        refused("TOO_EARLY"),
    ),
    "the asker keeps the time from after the move": (
        "lichess 1+2",
        TIMED + "@40 w offerTakeback; b acceptTakeback",
        left(39, 52),
    ),
    "also when the reply is taken back": (
        "lichess 1+2",
        TIMED + "@40 b Nc6; @45 w offerTakeback; b acceptTakeback",
        left(39, 52) | {"ply": 2},
    ),
    "an offer outlasts a takeback": (
        "lichess 1+0",
        OPENING + "w offerDraw; b offerTakeback; w acceptTakeback",
        {"drawOffer": "COLOR_WHITE", "ply": 1},
    ),
    "mate earns no increment": ("lichess 1+2", online("f3 e5 g4 Qh4"), left(64, 62) | ended("0-1", "CHECKMATE")),
    "but does under online": ("online 1+2", online("f3 e5 g4 Qh4"), left(64, 64)),
    "no base starts at three seconds": ("lichess 0+1", "", left(3, 3)),
    "or at the increment": ("lichess 0+5", "", left(5, 5)),
    "berserk after one's own move": ("lichess 3+0", "w e4; w berserk", left(90, 180)),
    "but not after both": ("lichess 3+0", OPENING + "b berserk", refused("TOO_LATE")),
    "the quota starts at three gains": ("lichess 1+0", "", due(61.17), QUOTA),
    "a flag waits two seconds at most": (
        "lichess 10+0",
        FOUR_MOVES,
        due(602) | {"clock": {"white": {"lagQuota": "7s"}}},
        QUOTA,
    ),
    "a move within them is saved": (
        "lichess 10+0",
        FOUR_MOVES + '@601.9 w e4 {"lag": "5s"}',
        left("3.100", 600),
        QUOTA,
    ),
    "a later one is not": ("lichess 10+0", FOUR_MOVES + '@602 w e4 {"lag": "5s"}', ended("0-1", "TIMEOUT"), QUOTA),
    "a time control may have its own wait": (
        "online 10+0",
        FOUR_MOVES,
        due(604),
        {"timeControl": QUOTA["timeControl"] | {"longestQuotaWait": "4s"}},
    ),
    "no gift at two hours": ("lichess 120+0", 'b giveTime {"amount": "15s"}', refused("TOO_EARLY")),
    "a game that is too long is drawn": (
        "lichess 1+0",
        online("e4 e5 d4 d5"),
        ended("1/2-1/2", "ADJUDICATED") | refused("GAME_OVER") | {"ply": 3},
        {"ruleset": {"mostPlies": 2}},
    ),
    "a missed first move aborts": ("lichess 1+0", "@20 a tick", ended("*", "ABORTED"), DEADLINE),
    "in an arena it loses": ("lichess 1+0", "@20 a tick", ended("0-1", "ABSENCE"), ARENA),
    "and no player may abort": ("lichess 1+0", "w abort", refused("NOT_IN_THIS_GAME") | ONGOING, ARENA),
    "though the operator may": ("lichess 1+0", "a abort", ended("*", "ABORTED"), ARENA),
    "and leaving loses": ("lichess 1+0", "w e4; b abandon", ended("1-0", "ABANDONED"), ARENA),
    "in a Swiss the clock starts at the deadline": ("lichess 1+0", "@25 a tick", left(55, 60) | due(80), SWISS),
    "and runs on for Black": ("lichess 1+0", "@25 w e4; @30 a tick", left(55, 55), SWISS),
    "and can run out unseen": ("lichess 1+0", "@80 w e4", ended("0-1", "TIMEOUT"), SWISS),
    "nobody aborts a Swiss game": ("lichess 1+0", "@25 w abort", refused("NOT_IN_THIS_GAME"), SWISS),
    "chesscom: a missed first move loses": ("chesscom 1+0", "w e4; @20 a tick", ended("1-0", "ABSENCE"), DEADLINE),
    "chesscom: a third occurrence": ("chesscom 1+0", SHUFFLE * 2, ended("1/2-1/2", "THREEFOLD_REPETITION")),
    "chesscom: fifty moves": (
        "chesscom 1+0 4k3/8/8/8/8/8/8/R3K3 w - - 99 80",
        "w Ra2",
        ended("1/2-1/2", "FIFTY_MOVES"),
    ),
    "a horde with no move is drawn": (
        "lichess 1+0",
        "",
        ended("1/2-1/2", "INSUFFICIENT_MATERIAL"),
        horde("7k/p7/P7/8/8/8/8/b7 b"),
    ),
    "unless its last piece can be taken": ("lichess 1+0", "", ONGOING, horde("7k/p7/P7/8/8/8/8/5b2 b")),
    "even en passant": ("lichess 1+0", "", ONGOING, horde("7k/8/8/p7/Pp6/8/8/8 b - a3")),
    "or Black can give it a move": ("lichess 1+0", "", ONGOING, horde("7k/p7/P7/8/8/8/8/7b b")),
    "chesscom: a day a move": (
        "chesscom -",
        "@9 w e4",
        left(86400, 86400),
        {"timeControl": {"shorthand": "", "pgn": "1/86400"}},
    ),
    "elsewhere it carries over": (
        "online -",
        "@9 w e4",
        left(172791, 86400),
        {"timeControl": {"shorthand": "", "pgn": "1/86400"}},
    ),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))
def test_a_scene(server, scene):
    check_scene(server, scene)


def resumed(server, ruleset, pgn, script):
    return play(server, f"{ruleset} -", script, timeControl={"shorthand": ""}, resume={"pgn": pgn})


@pytest.mark.parametrize(("control", "seconds"), [("30s/move", 30), ("3days", 259200)])
def test_a_time_per_move_outlasts_an_export(server, control, seconds):
    pgn = play(server, f"online {control}", OPENING)["pgn"]
    assert chess.pgn.read_game(io.StringIO(pgn)).headers["TimeControl"] == f"1/{seconds}"
    assert contains(resumed(server, "online", pgn, "@2 w Nf3"), left(seconds, seconds))


@pytest.mark.parametrize(("ruleset", "site"), [("chesscom", "?"), ("online", "Chess.com")])
def test_a_daily_game_from_chess_com_does_not_accumulate(server, ruleset, site):
    pgn = f'[Site "{site}"]\n[TimeControl "1/86400"]\n\n1. e4 {{[%clk 24:00:00]}} e5 {{[%clk 24:00:00]}} *'
    assert contains(resumed(server, ruleset, pgn, "@2 w Nf3"), left(86400, 86400))

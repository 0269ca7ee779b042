"""Scenes at the board, through the API. The expected rulings are model-labelled from the rulebooks."""

import pytest

from tests.e2e import test_leaving, test_plans, test_whole_games
from tests.support.expected import ONGOING
from tests.support.harness import contains
from tests.support.scripts import ACTIONS, at, events_of, findings_in, online, play, pressed

BACK_RANK = "6k1/5ppp/8/8/8/8/P7/R3K3"
BOTH_IN_CHECK = "4k3/8/8/8/7b/8/8/R3K3 w"
LONE_KING = "4k3/8/8/8/8/8/4P3/4K3 w"
PROMOTION = "4k3/P7/8/8/8/8/7r/4K3 w"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"
STOP = 'stopClocks {"purpose": "STOP_PURPOSE_FETCH_ARBITER"}'
MATED = 'reportSetup {"fault": "SETUP_FAULT_PIECES", "correctFen": "R5k1/5ppp/8/8/8/8/8/4K3 b"}'


def conduct(kind, more=""):
    return f'a reportConduct {{"offender": "COLOR_WHITE", "kind": "MISCONDUCT_{kind}"{more}}}'


def decide(answer):
    return f'a decide {{"answer": "ANSWER_{answer}"}}'


def times(white, black, running=None):
    clock = {"white": {"remaining": f"{white}s"}, "black": {"remaining": f"{black}s"}}
    return {"clock": clock | {"running": running and f"COLOR_{running}"}}


def ends(score, article=None, termination=None):
    named = {"article": article, "termination": termination and f"TERMINATION_{termination}"}
    return {"outcome": {"score": score} | {key: value for key, value in named.items() if value}}


def last(decision, article=None):
    return {"last": {"decision": f"DECISION_{decision}"} | ({"article": article} if article else {})}


def asks(*answers, blocks=True):
    return {"waiting": {"answers": [f"ANSWER_{answer}" for answer in answers], "blocksPlay": blocks or None}}


REINSTATE = decide("REINSTATE")
CLEAN = {"irregularities": None}
TAKE = ', "penalty": "PENALTY_REDUCE_TIME", "amount": "120s"'
LOSS = ', "penalty": "PENALTY_LOSS"'
TAKEBACK = "w offerTakeback; b acceptTakeback"
BOTH_FLAGS = "@61 w e4; w press; @122 "
CHECK_IGNORED = "e4 f6 Qh5 a6"
KNIGHT = "4k3/7p/8/8/8/8/8/2N1K3 b"
KNIGHTS = "4k3/8/8/8/8/8/8/1NN1K3 b"
MATE_BY_KNIGHT = "8/8/8/8/8/p2N4/k1K5/8 b"
WATCHED = f"@800 w claimQuickplayDraw; {decide('WATCH')}; w e4; w press; "
ASKED = pressed("e4 e5") + "@800 w requestIncrement"

# fmt: off
SCENES = [
    *[(f"{name} 3+2", "w e4; b e5; @5 w press; @6 b press", times(177, 181, "WHITE") | CLEAN)
      for name in ("fide", "club", "uschess")],
    ("fide 3+2", "w e4; b e5; b press; @5 w press", times(177, 182, "WHITE") | CLEAN | last("ACCEPTED", "FIDE 6.2.2")),
    ("fide 3+2", "w e4; b e5", {"white": {"awaitingPress": True}, "black": {"awaitingPress": True}}),
    ("fide 3+2", "w e4; b e5; w Nf3; w press", times(182, 180, "BLACK") | CLEAN),
    ("fide 3+2", "w press; b press", times(180, 180, "WHITE") | last("ACCEPTED")),
    (f"fide 1+0 {BACK_RANK} w", "w a1a8; @61 b claimFlag", ends("0-1", "FIDE 6.9") | {"ply": None}),
    (f"fide 1+0 {BACK_RANK} w", f"w a1a8; {REINSTATE}", last("ACCEPTED") | times(60, 60, "WHITE")),
    (f"fide 1+0 {BACK_RANK} w", "w a1a8; w retractMove", last("ACCEPTED") | {"touched": ["a1"]}),
    (f"fide 90+0 {BACK_RANK} b", f'b Kh8 {{"twoHands": true}}; b press; w a1a8; w press; {REINSTATE}',
     times(5400, 5520, "WHITE") | {"ply": 1, "white": {"illegalMoves": 1}, "black": {"illegalMoves": None}}),
    ("online 5+0", f"w {MATED}", last("REFUSED") | ONGOING),
    ("club 5+0", f"w {MATED}", last("REFERRED") | ONGOING | asks("UPHOLD", "REJECT")),
    ("club 5+0", f'w e4; w {MATED}; a decide {{"answer": "ANSWER_UPHOLD"}}', ONGOING | {"ply": None, "waiting": None}),
    ("fide 5+0", f'w {MATED}; a decide {{"answer": "ANSWER_REJECT"}}', ONGOING | times(300, 300, "WHITE")),
    (f"fide 90+0 {LONE_KING}", conduct("DEVICE"), ends("0-1", "FIDE 11.3.2.2")),
    (f"fide 90+0 {LONE_KING}", conduct("OUTSIDE_HELP"), ends("0-1")),
    (f"fide 90+0 {LONE_KING}", conduct("NOTES", LOSS), ends("0-1")),
    (f"fide 90+0 {LONE_KING}", conduct("NOTES", LOSS + ', "opponentScore": "SCORE_HALF_POINT"'), ends("0-1/2")),
    ("online 5+0", f"w e4; b e5; {conduct('NOTES', TAKE)}; @1 w Nf3; {TAKEBACK}", times(180, 300, "WHITE")),
    ("online 5+0", f'w e4; @9 w giveTime {{"amount": "15s"}}; b e5; {TAKEBACK}', times(300, 315, "WHITE")),
    ("online 5+0", f'w e4; a correctClock {{"white": "99s"}}; {TAKEBACK}', times(99, 300, "WHITE")),
    ("online 5+0", "w e4; w offerTakeback; b declineTakeback", {"takebackOffer": None, "ply": 1}),
    ("fide 15+10", f"w e1e3; w press; b {STOP}; a claimIllegalMove", times(910, 960) | {"stopped": True}),
    ("fide 15+10", f"w e1e3; w press; b {STOP}; a claimIllegalMove; a resumeClocks", times(910, 960, "WHITE")),
    ("fide 15+10", f'w touch {{"square": "g1"}}; w e4; w press; b {STOP}; b claimTouchMove', times(910, 900)),
    ("fide 5+0", "w e4; w press; @301 b e5; b press; w claimDraw; w claimFlag", ends("1-0") | times(300, 0)),
    ("fide 5+0", 'w e4; w press {"otherHand": true}; b claimIllegalMove',
     last("REFUSED", "FIDE 6.2.3") | times(300, 300, "BLACK")),
    ("fide 5+0", "@200 w claimQuickplayDraw", last("REFUSED", "FIDE III.2.2")),
    ("club 5+0", "@200 w claimQuickplayDraw", last("REFERRED")),
    ("club 90+0", pressed(SHUFFLE) + 'b touch {"square": "a7"}; b Ng8; b press; w e4',
     ends("1/2-1/2", "Club, End 6") | {"ply": 8}),
    (f"fide 15+0 {BOTH_IN_CHECK}", "w a1a8; w press", asks("REINSTATE", blocks=False) | times(900, 900, "BLACK")),
    (f"fide 15+0 {BOTH_IN_CHECK}", "w a1a8; w press; b Kd7; b press; w Kd2", last("ACCEPTED") | {"waiting": None}),
    (f"fide 15+0 {BOTH_IN_CHECK}", "w a1a8; w press; b h4g3; b press", asks("DECLARE_DRAW")),
    (f"fide 15+0 {BOTH_IN_CHECK}", 'w a1a8; w press; b h4g3; b press; a decide {"answer": "ANSWER_DECLARE_DRAW"}',
     ends("1/2-1/2", "FIDE A.5.4")),
    (f"fide 90+0 {BOTH_IN_CHECK}", "w a1a8; w press", asks("REINSTATE") | last("REFERRED", "FIDE 7.5.1")),
    ("fide 90+0", f'w e4; w press; b {STOP}; b claimDraw {{"move": "e5"}}',
     {"ply": 1, "movesOwed": [{"san": "e5"}], "touched": ["e7"]} | times(5520, 5400)),
    ("fide 90+0", 'w claimDraw {"move": "e2e5"}', last("REFUSED", "FIDE 9.5.3") | times(5400, 5520, "WHITE")),
    ("fide 90+0", 'w e4 {"twoHands": true}; w press; b e5; b press; w Nf3; w press; b claimIllegalMove',
     last("REFUSED")),
    ("fide 90+0", 'w e4 {"twoHands": true}; w press; b touch {"square": "e7"}; b claimIllegalMove',
     last("REFUSED", "FIDE 4.8")),
    ("fide 1+0", BOTH_FLAGS + 'w claimFlag {"orderUnknown": true}', last("REFUSED") | ONGOING),
    (f"fide 90+0 {LONE_KING}", 'a reportAbsence {"absent": ["COLOR_WHITE"]}',
     {"outcome": {"score": "0-1", "message": "White did not arrive in time."}}),
    ("fide 90+0", "w resign", {"outcome": {"message": "White resigned."}}),
    ("fide 90+0", "w abandon", ends("0-1", "FIDE 12.9.6")),
    ("online 5+0", "w e4; b e5; w abandon", ends("0-1", "Online custom")),
    ("online 5+0", "w e4; b abort", ends("*", termination="ABORTED")),
    ("online 5+0", "w offerDraw; b declineDraw; b acceptDraw", last("REFUSED") | ONGOING),
    ("online 1+0", "@60 a tick", ends("0-1")),
    ("club 90+0", 'w adjust {"square": "g1"}; a reportSpectator; w e4', last("ACCEPTED")),
    ("club 90+0", pressed("e4 e5") + 'a correctPosition {"ply": 1}', {"ply": 1} | times(5400, 5400, "BLACK")),
    (f"fide 90+0 {BACK_RANK} w", 'w Rb1; w press; b Kh8; b press; w touch {"square": "a2"}; w Rb8; w resign',
     ends("0-1") | {"ply": 2}),
    ("fide 1/60,SD/30", '@3590 w touch {"square": "g1"}; w d4; w press; b claimTouchMove', times(10, 3600, "WHITE")),
    ("fide 1/60,SD/30", "@3590 w g1g3; w press; b claimIllegalMove; w Nf3; w press", times(1810, 3720, "BLACK")),
    ("fide 90+0", pressed("f3 e5 g4") + 'b Qh4 {"twoHands": true}', last("ACCEPTED") | ends("0-1")),
    ("fide 5+0", f"@301 w {MATED}; b claimFlag", last("REFUSED") | ONGOING),
    # US Chess
    ("uschess 5+0", pressed("e4 f5 Qh5 a6") + "w h5e8; w claimIllegalMove", ends("1-0")),
    ("uschess G/5;d5", "", {"category": "CATEGORY_BLITZ"}),
    ("uschess G/25;d4", "", {"category": "CATEGORY_RAPID", "white": {"mustKeepScore": None}}),
    ("uschess G/25;d5", "", {"category": "CATEGORY_CLASSICAL", "white": {"mustKeepScore": True}}),
    ("uschess 30+0", "@1501 a tick", {"white": {"mustKeepScore": None}, "black": {"mustKeepScore": None}}),
    ("uschess 5+0", "w e2e5; w press; b claimIllegalMove", ends("0-1", termination="ILLEGAL_MOVES")),
    ("uschess 5+0", pressed("e2e5 a6") + "b claimIllegalMove", last("REFUSED") | ONGOING),
    ("uschess 5+0", pressed("e4 e5") + 'a reportSetup {"fault": "SETUP_FAULT_PIECES"}', last("REFUSED") | ONGOING),
    ("uschess 90+0", pressed(SHUFFLE) + "b Ng8; b claimDraw", ends("1/2-1/2", "US Chess 14C")),
    ("fide 90+0", pressed(SHUFFLE) + "b Ng8; b claimDraw", last("REFUSED") | ONGOING),
    ("uschess 30+0", "@1600 " + pressed("e2e5 a6 a3") + "b claimIllegalMove", last("ACCEPTED")),
    ("uschess 30+0", "@1600 " + pressed("e2e5 a6 a3 b6 b3") + "b claimIllegalMove", last("REFUSED")),
    (f"uschess 90+0 {PROMOTION}", "w a7a8; w press; b claimIllegalMove; w a8=N; w press",
     times(5400, 5400, "BLACK") | {"fen": "N3k3/8/8/8/8/8/7r/4K3 b - - 0 1"} | CLEAN),
    ("uschess 90+0", '@3599 a reportAbsence {"absent": ["COLOR_WHITE"]}', last("REFUSED")),
    ("uschess 90+0", '@3600 a reportAbsence {"absent": ["COLOR_WHITE"]}', ends("0-1", "US Chess 13D")),
    ("uschess 30+0", '@1800 a reportAbsence {"absent": ["COLOR_WHITE"]}', ends("0-1")),
    ("uschess 1+0 7k/6Q1/8/8/8/1p6/8/K7 b", "@60 w claimFlag", ends("1/2-1/2", "US Chess 14D4")),
    ("uschess 1+0", BOTH_FLAGS + "b claimFlag", ends("1/2-1/2", "US Chess 14G")),
    ("uschess 40/1,SD/30", BOTH_FLAGS + "b claimFlag", ONGOING | times(1800, 1800, "BLACK")),
    # Lichess
    ("lichess 1+0", "w e4; b e5; b offerDraw; @60 a tick", ends("1/2-1/2", termination="TIMEOUT")),
    ("lichess 1+0", "w e4; b e5; w offerDraw; @60 a tick", ends("0-1")),
    ("lichess 1+0", online(SHUFFLE + " Ng8") + "b offerDraw", ends("1/2-1/2", termination="THREEFOLD_REPETITION")),
    (f"lichess 1+0 {LONE_KING}", "w e4; b Ke7; w offerDraw", ends("1/2-1/2")),
    (f"lichess 1+0 {LONE_KING}", "w e4; b Ke7; b offerDraw", ONGOING),
    ("lichess 0+1", "", times(3, 3, "WHITE")),
    ("lichess 0+5", "", times(5, 5, "WHITE")),

    ("uschess G/5", pressed(CHECK_IGNORED) + "w Qxe8", ends("1-0", termination="ILLEGAL_MOVES")),
    ("uschess G/5", pressed("e4 f6 Qh5") + "b a6; w Qxe8", ONGOING | last("REFUSED") | {"ply": 4}),
    ("uschess G/5", pressed(CHECK_IGNORED) + "w d1e8", ONGOING),
    ("uschess G/60", pressed(CHECK_IGNORED) + "w Qxe8", ONGOING | last("IRREGULAR")),
    (f"uschess G/5 {KNIGHT}", "b e8e6; b press; w claimIllegalMove", ends("1/2-1/2", "US Chess, Chapter 11, 8d")),
    (f"uschess G/5 {KNIGHTS}", "b e8e6; b press; w claimIllegalMove", ends("1-0")),
    (f"uschess G/5 {KNIGHTS}", "@300 w claimFlag", ends("1-0")),
    (f"uschess G/60 {KNIGHTS}", "@3600 w claimFlag", ends("1/2-1/2", "US Chess 14E")),
    (f"uschess G/5 {MATE_BY_KNIGHT}", "@300 w claimFlag", ends("1/2-1/2", "US Chess, Chapter 11, 8d")),
    (f"uschess G/60 {MATE_BY_KNIGHT}", "@3600 w claimFlag", ends("1-0")),
    ("uschess G/60", 'w e4 {"twoHands": true}; w press; b claimIllegalMove',
     last("REFUSED") | times(3600, 3600, "BLACK")),
    ("uschess G/60", pressed("e2e5") + "b e6; b claimIllegalMove", times(3600, 3720, "WHITE")),
    ("uschess G/60", pressed("e2e5 e6") + "b claimIllegalMove", times(3600, 3600, "WHITE") | {"ply": None}),
    ("uschess G/1", BOTH_FLAGS + "a claimFlag", ends("1/2-1/2", "US Chess 14G")),
    ("uschess G/1", "@61 a claimFlag", ONGOING | last("REFUSED", "US Chess 13C1")),
    ("uschess G/60", "w g1g3", last("IRREGULAR", "US Chess 8E")),
    ("uschess G/60", 'w touch {"square": "e2"}', last("ACCEPTED", "US Chess 10B")),
    ("club 60+0", "b e5", last("REFUSED", "Club, Start 1")),

    ("club 10+2", "@500 w claimQuickplayDraw", last("REFERRED", "Club, Clocks 7")),
    ("club 40/120,SD/60", "@7100 w claimQuickplayDraw", last("REFERRED", "Club, Clocks 7")),
    ("fide 60+2", "@3500 w claimQuickplayDraw", last("REFUSED", "FIDE III.2.2")),
    ("fide 15+0", WATCHED + "@2000 w claimFlag", asks("DECLARE_DRAW", "REJECT")),
    ("fide 15+0", WATCHED + f"@2000 w claimFlag; {decide('REJECT')}", ends("1-0", "FIDE 6.9")),
    ("club 15+0", WATCHED + "@2000 w claimFlag", ends("1-0")),
    ("fide 15+0", ASKED, asks("UPHOLD", "REJECT") | {"drawOffer": "COLOR_WHITE"} | times(100, 900)),
    ("fide 15+0", f"{ASKED}; b acceptDraw", ends("1/2-1/2", termination="AGREEMENT")),
    ("fide 15+0", f"{ASKED}; {decide('UPHOLD')}; " + pressed("Nf3 Nc6"), times(105, 1025, "WHITE")),
    ("fide 15+0", f"{ASKED}; {decide('REJECT')}; " + pressed("Nf3"), times(100, 900, "BLACK")),
    ("fide 15+0", "@700 w requestIncrement", last("REFUSED", "FIDE III.4")),
    ("club 15+0", ASKED, last("REFUSED")),
]
# fmt: on


@pytest.mark.parametrize(("setting", "script", "expected"), SCENES, ids=[f"{a} {b}"[:90] for a, b, _ in SCENES])
def test_a_scene_gets_its_ruling_and_its_pgn_passes_review(server, setting, script, expected):
    game = play(server, setting, script)
    assert contains(game, expected), game
    assert findings_in(server, game["pgn"], game["ruleset"]) == []
    assert "as the line shows" not in game["pgn"]


def test_the_scenes_send_every_event():
    more = [scene for module in (test_leaving, test_plans, test_whole_games) for scene in module.SCENES.values()]
    scripts = [scene[1] for scene in [*SCENES, *more]]
    assert {key for script in scripts for event in events_of(script) for key in event} >= ACTIONS


@pytest.mark.parametrize(
    ("overrides", "score"),
    [
        ({"illegalMovesToLose": 1}, "0-1"),
        ({"illegalMovesToLose": 1, "rapidIllegalMovesToLose": 0}, "*"),
        ({"rapidIllegalMovesToLose": 0, "blitzIllegalMovesToLose": 1}, "0-1"),
    ],
)
def test_an_override_holds_at_every_speed_that_has_none_of_its_own(server, overrides, score):
    assert play(server, "online 3+2", "w e2e5", ruleset=overrides)["outcome"]["score"] == score


@pytest.mark.parametrize(
    ("ruleset", "script", "moves"),
    [
        ("fide", "w Nf3; w offerDraw; w press; b declineDraw; b Nc6", "2. Nf3 { (=) } 2... Nc6 *"),
        ("fide", "w offerDraw; w Nf3; b Nc6", "2. Nf3 { (=) } 2... Nc6 *"),
        ("fide", "w offerDraw; b declineDraw", "e5 { (=) by White } *"),
        ("online", "w Nf3; w offerDraw; b Nc6", "2. Nf3 Nc6 *"),
    ],
)
def test_a_draw_offer_stands_beside_its_makers_move(server, ruleset, script, moves):
    assert play(server, f"{ruleset} -", online("e4 e5") + script)["pgn"].strip().endswith(moves)


def test_a_granted_increment_is_exported_from_its_move_on(server):
    pgn = play(server, "fide 15+0", f"{ASKED}; {decide('UPHOLD')}")["pgn"]
    assert '[TimeControl "1/900:0+5"]' in pgn
    state = server.call("StartGame", {"resume": {"pgn": pgn, "white": "100s"}, "time": at(0)})["state"]
    game = server.call("ApplyEvents", {"state": state, "events": events_of("w Nf3")})["game"]
    assert game["clock"]["white"]["remaining"] == "105s"


def test_a_corrected_rule_of_us_chess_can_be_overridden(server):
    script = 'w e4 {"twoHands": true}; w press; b claimIllegalMove'
    assert play(server, "uschess G/60", script, ruleset={"twoHandsIsIllegal": True})["white"]["illegalMoves"] == 1
    assert "illegalMoves" not in play(server, "fide G/60", script, ruleset={"twoHandsIsIllegal": False})["white"]
    assert "illegalMoves" not in play(server, "uschess G/60", script, ruleset={"claimBeforePress": False})["white"]


def test_a_ruling_has_a_code_and_its_facts(server):
    ruling = play(server, "fide 15+0", "w e2e5; w press; b claimIllegalMove")["last"]
    assert ruling["code"] == "RULING_CODE_ILLEGAL_MOVE_UPHELD"
    assert ruling["facts"] == {"player": "COLOR_WHITE", "clock": "COLOR_BLACK", "time": "60s", "count": 1}
    assert play(server, "online 5+0", conduct("NOTES", TAKE))["last"]["facts"]["time"] == "-120s"

"""What a site's page needs, so that it need know no chess."""

import json
import random

import chess
import pytest

from arbiter import ArbiterError
from tests.support.expected import ONGOING, due, ended, left, refused, ruled
from tests.support.harness import contains
from tests.support.scripts import at, check_scene, events_of, online, play, shown

OPENING = online("e4 e5")


def without(*actions):
    return {"forbidden": list(actions)}


SCENES = {
    "a forbidden action": (
        "online 1+0",
        OPENING + "b offerTakeback",
        refused("NOT_IN_THIS_GAME"),
        without("offer_takeback"),
    ),
    "by its JSON name": ("online 1+0", "b offerDraw", refused("NOT_IN_THIS_GAME"), without("offerDraw")),
    "another action": ("online 1+0", "b offerDraw", ruled("DRAW_OFFERED"), without("offer_takeback")),
    "a wrong claim is no way to offer": ("online 1+0", "w claimDraw", {"drawOffer": None}, without("offer_draw")),
    "an offer is no way to accept": ("online 1+0", "w offerDraw; b offerDraw", ONGOING, without("accept_draw")),
    "a request is no way to accept": (
        "lichess 1+0",
        OPENING + "b offerTakeback; w offerTakeback",
        {"ply": 2},
        without("accept_takeback"),
    ),
    "leaving is no way to abort": ("online 1+0", "w abandon", ended("0-1", "ABANDONED"), without("abort")),
    "the backend may still abort": ("online 1+0", "a abort", ended("*", "ABORTED"), without("abort")),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=list(SCENES))
def test_a_scene(server, scene):
    check_scene(server, scene)


@pytest.mark.parametrize("name", ["takeback", "declare_result", "move"])
def test_only_a_players_other_actions_can_be_forbidden(server, name):
    with pytest.raises(ArbiterError, match=r"forbidden\[1\]"):
        play(server, "online 1+0", "", **without("resign", name))


def actions_of(game):
    return [" ".join(game[side].get("actions", [])) for side in ("white", "black")]


def test_the_actions_are_those_that_would_be_taken(server):
    game = play(server, "lichess 1+0", OPENING + "b offerDraw", {"actions": True}, **without("give_time"))
    assert actions_of(game) == [
        "move offer_draw accept_draw decline_draw resign offer_takeback abandon premove",
        "decline_draw resign offer_takeback abandon premove plan",
    ]


@pytest.mark.parametrize(
    ("setting", "script", "expected"),
    [
        ("online 1+0", OPENING + "w resign", "declare_result reopen"),
        ("online 1+0", "w f3; b e5; w g4; b Qh4", "declare_result"),
        (
            "fide 90+30",
            "w e2e5; w pressClock",
            "claim_illegal_move stop_clocks report_setup report_conduct report_spectator report_absence correct_clock "
            "correct_position declare_result report_flag",
        ),
    ],
)
def test_the_arbiter_has_actions_too(server, setting, script, expected):
    assert play(server, setting, script, {"actions": True})["arbiterActions"] == expected.split()
    assert "arbiterActions" not in play(server, setting, script)


def as_of(server, game, seconds, **more):
    answer = server.call("ApplyEvents", {"state": game["state"], "asOf": at(seconds)} | more)
    assert answer["state"] == game["state"]
    return answer["game"]


def test_the_clocks_can_be_read_without_an_event(server):
    game = play(server, "online 1+0", "@5 w e4")
    assert contains(as_of(server, game, 25), left(55, 40) | due(65) | {"sequence": "1", "time": shown(5)})
    assert contains(as_of(server, game, 99), left(55, 0) | due(65) | ONGOING | {"flagged": ["COLOR_BLACK"]})


def test_so_can_the_actions(server):
    game = play(server, "online 5+0", OPENING + "b disconnect")
    early, late = (as_of(server, game, seconds, include={"actions": True}) for seconds in (29, 30))
    assert set(late["white"]["actions"]) - set(early["white"]["actions"]) == {"claim_abandonment"}


@pytest.mark.parametrize(("seconds", "script"), [(4, ""), (6, "@6 a tick")])
def test_as_of_is_neither_in_the_past_nor_with_events(server, seconds, script):
    with pytest.raises(ArbiterError, match="as_of"):
        as_of(server, play(server, "online 1+0", "@5 w e4"), seconds, events=events_of(script))


@pytest.mark.parametrize(
    ("language", "sans"),
    [("de", "Sf3 Kd7 b8=D Ke6 O-O"), ("fr", "Cf3 Rd7 b8=D Re6 O-O"), ("ru", "Кf3 Крd7 b8=Ф Крe6 O-O")],
)
def test_moves_are_written_in_the_pages_language_and_read_back(server, language, sans):
    setting, moves = "online - 4k3/1P6/8/8/8/8/3N4/4K2R w K", online("Nf3 Kd7 b8=Q Ke6 O-O")
    game = play(server, setting, moves, {"language": language, "moves": True, "legalMoves": True})
    assert [move["san"] for move in game["moves"]] == sans.split()
    assert "b8=Q" in game["pgn"]
    for move in game["legalMoves"]:
        sent = play(server, setting, moves + f'b {move["san"]} {{"language": "{language}"}}')
        assert sent["lastMove"]["uci"] == move["uci"]


def test_an_unknown_language_is_an_error(server):
    with pytest.raises(ArbiterError, match=r"include\.language"):
        play(server, "online -", "", {"language": "xx"})


def targets_in(game):
    return {piece["square"]: piece.get("targets", []) for piece in game["premoveBoard"]["pieces"]}


def test_every_reply_that_could_become_legal_is_a_premove_target(server):
    dice = random.Random(5)
    for _ in range(40):
        board = chess.Board(dice.choice([chess.STARTING_FEN, "r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R w KQkq - 0 1"]))
        while len(board.move_stack) < dice.randrange(90) and not board.is_game_over():
            board.push(dice.choice(list(board.legal_moves)))
        if board.is_game_over():
            continue
        targets = targets_in(play(server, f"lichess - {board.fen()}", "", {"premoveTargets": True}))
        for move in list(board.legal_moves):
            assert targets[move.uci()[:2]] == []
            board.push(move)
            assert [reply for reply in map(str, board.legal_moves) if reply[2:4] not in targets[reply[:2]]] == []
            board.pop()


def test_only_its_player_sees_the_board_after_a_queue(server):
    script = "b premove " + json.dumps({"text": "e5", "then": ["Nf6", "f8c5", "O-O", "Re8"]})
    own, other = (
        targets_in(play(server, "online -", script, {"premoveTargets": True, "premove": viewer}))
        for viewer in ("COLOR_BLACK", "COLOR_WHITE")
    )
    assert set(own) - set(other) == {"e5", "f6", "c5"}
    assert (own["e5"], own["g8"]) == (["d4", "e4", "f4"], ["f7", "g7", "h7", "f8", "h8"])
    assert "e1" in own["e8"]
    assert other["e7"] == ["e5", "d6", "e6", "f6"]

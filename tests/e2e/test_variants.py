"""The seven variants, against python-chess and the public data. Other expected values are model-labelled."""

import csv
import io
import random

import chess.pgn
import pytest

from arbiter import ArbiterError
from tests.support.harness import CLI, contains, run
from tests.support.scripts import at, findings_in, play
from tests.support.slips import review
from tests.support.variants import BOARDS, ask_who_can_win, position, random_game, winner

# python-chess ends no game by itself but by the board, and counts material in its own way.
BOARD_ONLY = {"name": "online", "fivefold": False, "seventyFiveMoves": False}


@pytest.mark.parametrize("variant", BOARDS)
def test_random_games_agree_with_python_chess(server, variant):
    dice = random.Random(15)
    for _ in range(6):
        include = {"legalMoves": True}
        answer = server.call("StartGame", position(variant) | {"ruleset": BOARD_ONLY, "include": include})
        for board in random_game(variant, dice, 160):
            if board.move_stack:
                move = {"text": board.peek().uci()}
                event = {"player": "COLOR_BLACK" if board.turn else "COLOR_WHITE", "move": move}
                answer = server.call("ApplyEvents", {"state": answer["state"], "events": [event], "include": include})
            game = answer["game"]
            assert (game["fen"], game.get("inCheck", False)) == (board.fen(), board.is_check())
            if game["outcome"].get("termination") in ("TERMINATION_INSUFFICIENT_MATERIAL", "TERMINATION_DEAD_POSITION"):
                # python-chess plays on in a position that is dead but for material, as with locked pawns.
                assert board.is_insufficient_material() or game["outcome"]["termination"].endswith("DEAD_POSITION")
                break
            legal = {} if board.is_variant_end() else {move.uci(): board.san(move) for move in board.legal_moves}
            assert {move["uci"]: move["san"] for move in game.get("legalMoves", [])} == legal, board.fen()
            score = {True: "1-0", False: "0-1", None: "*" if legal else "1/2-1/2"}[winner(board)]
            assert game["outcome"]["score"] == score
        pgn = server.call("ApplyEvents", {"state": answer["state"], "include": {"pgn": True}})["game"]["pgn"]
        assert chess.pgn.read_game(io.StringIO(pgn)).end().board().fen() == board.fen()
        assert findings_in(server, pgn, "online") == []


@pytest.mark.parametrize("variant", BOARDS)
def test_nearly_every_position_is_decided(server, variant):
    verdicts = [answer["verdict"] for _, answer in ask_who_can_win(server, variant, random.Random(3), 12, 10)]
    assert verdicts.count("VERDICT_UNDETERMINED") <= len(verdicts) / 100


def test_the_horde_positions_agree_under_lichess(server, data):
    with (data / "variants/horde_insufficient_material.csv").open() as file:
        rows = list(csv.reader(file))
    for first in range(0, len(rows), 2000):
        batch = rows[first : first + 2000]
        flag = {"ruleset": {"name": "lichess"}, "flagged": ["COLOR_BLACK"]}
        results = server.call("BatchAdjudicateGame", {"requests": [position("HORDE", row[0]) | flag for row in batch]})
        for row, item in zip(batch, results["results"], strict=True):
            assert (item["response"]["outcome"]["score"] != "1-0") == (row[1] == "true"), row


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "text", "reason"),
    [
        ("ANTICHESS", "", "e4 d5", "Nf3", "CAPTURE_COMPULSORY"),
        ("ANTICHESS", "4k3/8/8/8/8/8/8/4K2R w", "", "O-O", "NO_CASTLING"),
        ("ANTICHESS", "8/P7/8/8/8/8/8/n7 w", "", "a8", "PROMOTION_MISSING"),
        ("ATOMIC", "4k3/8/8/8/8/8/3n4/R2QK3 w", "", "Qxd2", "EXPLODES_OWN_KING"),
        ("ATOMIC", "4k3/8/8/8/8/8/3n4/4K3 w", "", "Kxd2", "KING_CANNOT_CAPTURE"),
        ("ATOMIC", "4r1k1/8/8/3p4/4N3/8/B7/4K3 w", "", "Bxd5", "LEAVES_KING_IN_CHECK"),
        ("RACING_KINGS", "", "", "Nc3", "GIVES_CHECK"),
        ("CRAZYHOUSE", "", "", "N@f3", "NOT_IN_HAND"),
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3[P] w", "", "@a8", "PAWN_DROP_ON_END_RANK"),
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3/N w", "", "N@e1", "DROP_ON_OCCUPIED_SQUARE"),
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/r3K3[N] w", "", "N@h5", "LEAVES_KING_IN_CHECK"),
        ("HORDE", "", "", "a1a3", "OWN_PIECE_ON_TARGET"),
        ("HORDE", "", "", "Kd2", "NO_PIECE"),
        ("KING_OF_THE_HILL", "4k3/8/8/8/4K3/8/8/8 b", "", "Kd8", "GAME_OVER"),
        ("THREE_CHECK", "", "e4 f5 Qh5", "a6", "LEAVES_KING_IN_CHECK"),
    ],
)
def test_an_illegal_move_is_explained(server, variant, fen, moves, text, reason):
    answer = server.call("ValidateMove", position(variant, fen, moves) | {"move": text})
    assert answer["violation"]["reason"] == f"REASON_{reason}"


@pytest.mark.parametrize(
    ("variant", "fen", "online", "lichess"),
    [
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3[QR] b", "1-0", "1-0"),
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3[qr] b", "1-0", "1-0"),
        # Lichess never counts material in crazyhouse, though python-chess does and the game is dead.
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3[N] b", "1/2-1/2", "1-0"),
        ("ANTICHESS", "n7/8/8/8/8/8/8/7N b", "1/2-1/2", "1/2-1/2"),
        ("ANTICHESS", "1n6/8/8/8/8/8/8/7N b", "1-0", "1-0"),
        ("THREE_CHECK", "4k3/8/8/8/8/8/8/1N2K3 b", "1-0", "1-0"),
        ("THREE_CHECK", "q3k3/8/8/8/8/8/8/4K3 b", "1/2-1/2", "1/2-1/2"),
        ("KING_OF_THE_HILL", "4k3/8/8/8/8/8/8/4K3 b", "1-0", "1-0"),
        # Nor does it see a king walled in, or three bishops that can never meet.
        ("KING_OF_THE_HILL", "7k/8/8/8/p1p1p1p1/P1P1P1P1/8/K7 b", "1/2-1/2", "1-0"),
        ("ATOMIC", "4kb2/8/8/8/8/8/8/1B2KB2 b", "1/2-1/2", "1-0"),
        ("ATOMIC", "2b1k3/8/8/8/8/8/8/4KB2 b", "1-0", "1-0"),
        ("HORDE", "4k3/8/8/8/8/8/8/Q7 b", "1/2-1/2", "1/2-1/2"),
        ("HORDE", "4k3/p7/8/8/8/8/8/Q7 b", "1-0", "1-0"),
    ],
)
def test_blacks_flag_falls(server, variant, fen, online, lichess):
    for name, score in (("online", online), ("lichess", lichess)):
        request = position(variant, fen) | {"ruleset": {"name": name}, "flagged": ["COLOR_BLACK"]}
        assert contains(server.call("AdjudicateGame", request)["outcome"], {"score": score, "provisional": None})


@pytest.mark.parametrize(
    ("variant", "fen", "written"),
    [
        ("THREE_CHECK", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+1", "4k3/8/8/8/8/8/8/R3K3 w - - 1+2 0 1"),
        ("CRAZYHOUSE", "4k3/8/8/8/8/8/8/Q~3K3/nPQ w - - 0 1", "4k3/8/8/8/8/8/8/Q~3K3[QPn] w - - 0 1"),
        ("ANTICHESS", chess.STARTING_FEN, chess.STARTING_FEN.replace("KQkq", "-")),
    ],
)
def test_each_form_of_fen_is_read(server, variant, fen, written):
    assert server.call("ListLegalMoves", position(variant, fen))["fen"] == written


@pytest.mark.parametrize(
    ("request_", "field", "cause"),
    [
        (position("ATOMIC") | {"ruleset": {"name": "fide"}}, "position.variant", "online only"),
        (position("CRAZYHOUSE", "4k3/8/8/8/8/8/8/4K3[K] w"), "position.fen", "pocket cannot hold"),
        (position("CRAZYHOUSE", chess.STARTING_FEN.replace(" w", "[P] w")), "position.fen", "17 pawns"),
        (position("HORDE", chess.STARTING_FEN), "position.fen", "White has a king"),
        (position("RACING_KINGS", chess.STARTING_FEN), "position.fen", "pawns"),
        (position("THREE_CHECK", "4k3/8/8/8/8/8/8/4K3 w - - 4+3"), "position.fen", "checks"),
    ],
)
def test_what_a_variant_cannot_have(server, request_, field, cause):
    for method in ("StartGame", "AdjudicateGame"):
        with pytest.raises(ArbiterError, match=cause) as caught:
            server.call(method, request_)
        assert caught.value.field == field


def test_a_whole_game_of_crazyhouse(server):
    script = 'w e4; b d5; w exd5; b Qxd5; b premove {"text": "@e4"}; @2 w Nc3; b offerTakeback; w acceptTakeback'
    game = play(server, "lichess 1+0", script, {"board": True}, **position("CRAZYHOUSE"))
    assert contains(
        game["board"]["pockets"], [{"color": "COLOR_WHITE", "targets": None}, {"role": "ROLE_PAWN", "count": 1}]
    )
    assert "crazyhouse" in run(CLI, "game", game["state"]).stdout
    resumed = server.call("StartGame", {"resume": {"pgn": game["pgn"]}, "time": at(0)})["game"]
    assert (resumed["fen"], resumed["variant"]) == (game["fen"], "VARIANT_CRAZYHOUSE")


def test_repetition_counts_pockets_and_checks(server):
    def claims(variant, fen, moves):
        return [
            claim["termination"]
            for claim in server.call("AdjudicateGame", position(variant, fen, moves)).get("claimableDraws", [])
        ]

    # Each side takes a knight and drops one, so the position comes back across captures.
    trade = "N@d8 Kxd8 Kd1 Ke8 Ke1 N@d1 Kxd1 Kd8 Ke1 Ke8 "
    assert claims("CRAZYHOUSE", "r3k3/8/8/8/8/8/7R/4K3[N] w", trade * 2) == ["TERMINATION_THREEFOLD_REPETITION"]
    assert claims("CRAZYHOUSE", "4k3/8/8/8/8/8/8/R3K3[] w - - 120 90", "") == []
    assert claims("THREE_CHECK", "4k3/8/8/8/8/8/8/R3K3 w", "Ra8 Ke7 Ra1 Ke8 " * 2) == []


def test_the_samples_review_as_sound(data):
    for name in ("antichess-programfox.pgn", "saturs-jannlee-zh-lichess.pgn"):
        assert all("findings" not in each for each in review((data / "pgn-samples" / name).read_text()))

"""Moves as callers write them, and the PGN that we write."""

import io
import re

import chess.pgn
import pytest

from arbiter import ArbiterError
from tests.support.scripts import findings_in, play, pressed


@pytest.mark.parametrize(
    ("language", "move", "uci"),
    [
        ("et", "O-O", "e1g1"),
        ("ja", "0-0", "e1g1"),
        ("ja", "b1c3", "b1c3"),
        ("ja", "♘c3", "b1c3"),
        ("de", "D2D4", "d2d4"),
    ],
)
def test_castling_uci_and_figurines_need_no_language(server, language, move, uci):
    position = {"fen": "4k3/8/8/8/8/8/3P4/1N2K2R w K", "language": language}
    assert server.call("ValidateMove", {"position": position, "move": move})["move"]["uci"] == uci
    game = play(server, f"online - {position['fen']}", f'w {move} {{"language": "{language}"}}')
    assert game["last"]["move"]["uci"] == uci


def test_a_piece_letter_does_need_its_language(server):
    with pytest.raises(ArbiterError, match=r"position\.language: unknown language"):
        server.call("ValidateMove", {"position": {"language": "ja"}, "move": "Nf3"})


def test_an_unreplaced_pawn_is_written_as_the_queen_it_became(server):
    script = "w a7a8; w press; b claimIllegalMove; b Ke7; b press; w Qb7; w press"
    pgn = play(server, "fide 90+0 4k3/P7/8/8/8/8/7r/4K3 w", script)["pgn"]
    nodes = list(chess.pgn.read_game(io.StringIO(pgn)).mainline())
    assert [(node.san(), node.clock()) for node in nodes] == [("a8=Q+", 5400), ("Ke7", 5520), ("Qb7+", 5400)]
    assert "became a queen" in " ".join(nodes[0].comment.split())
    assert findings_in(server, pgn, "fide") == []


def test_no_move_or_time_is_lost_after_an_illegal_move_that_stands(server):
    pgn = " ".join(play(server, "fide 3+2", pressed("d4 e7e4 c4 Nf6") + "w resign")["pgn"].split())
    assert re.findall(r"%clk ([\d:]+)", pgn) == ["0:03:02", "0:03:02", "0:03:04", "0:03:04"]
    assert re.search(r"1\. d4 .*e7-e4.*2\. c4.*2\.\.\. Nf6", pgn)


@pytest.mark.parametrize("name", ["1", "_x", "a b", ""])
def test_a_tag_that_could_not_be_read_back_is_refused(server, name):
    with pytest.raises(ArbiterError, match=f'include.pgn_tags: "{name}" is not a tag name'):
        play(server, "online -", "", include={"pgnTags": {name: "x"}})


def test_the_export_format(server):
    pgn = play(server, "online 5+0 4k3/8/8/8/8/8/4P3/4K3 w", "", include={"pgnTags": {"WhiteElo": "1", "ECO": "A"}})[
        "pgn"
    ]
    names = re.findall(r"(?m)^\[(\w+)", pgn)
    assert names[:7] == ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
    assert names[7:] == ["ECO", "FEN", "SetUp", "Termination", "TimeControl", "WhiteElo"]
    assert pgn.endswith("*\n\n")

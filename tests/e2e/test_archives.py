"""Files as people and their tools write them, and mending them. The expected findings are model-labelled."""

import io
import random

import chess.pgn
import pytest
from google.protobuf import json_format

from arbiter.v1.review_pb2 import ReviewGamesRequest
from tests.support.games import public_games
from tests.support.harness import CLI, DATA, contains, run
from tests.support.slips import found, moves_of, review, sans_of, tally

FOOLS = "1. f3 e5 2. g4 Qh4#"
BARE_KING = '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]'
KINGS = '[FEN "8/p7/2k5/8/8/5K2/P7/8 w - - 0 1"]'
CLOCKS = "1. e4 {[%clk 1:29:58]} e5 {[%clk 1:30:20]} *"


def control(text, moves=CLOCKS):
    return f'[TimeControl "{text}"]\n{moves}'


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        *[(control(text), "") for text in ("90 min + 30 sec", "G/90;+30", "90'+30\"", "3 days per move", "90+30")],
        *[
            (control(text), "IMPOSSIBLE_CLOCK IMPOSSIBLE_CLOCK")
            for text in ("15 min/game + 10 sec/move", "15m+10s", "0.1/move")
        ],
        (control("5+0.05; 10+0.1", "1. e4 {[%clk 0:00:05]} e5 {[%clk 0:00:10]} *"), ""),
        (control("5+0.05; 10+0.1", "1. e4 {[%clk 0:00:10]} *"), "IMPOSSIBLE_CLOCK"),
        (control("Ninety minutes for 40 moves, then 30 minutes, with 30 seconds a move"), ""),
        (control("see the rules"), "unreadable_tag"),
        (control("see the rules", "1. e4 *"), ""),
        (
            control("60", "1. e4 {[%clk 0:00:50]} e5 2. d4 {[%clk 9:00:00]} d5 3. c4 {[%clk 0:00:40]} *"),
            "impossible_clock",
        ),
        (KINGS + " 1. a3 a6 2. Ke4 Kd5 1-0", "result_signal"),
        ("1. e4 e5 2. Nf3 Kd4 0-1", "result_signal"),
        ("1. e4 e5 2. Qh5 Nc6 3. Qxf7# *", "FALSE_CLAIM"),
        ("1. f3 e5 2. g4 Qh4 0-1", ""),
        ('[Termination "Ann won by checkmate"] 1. e4 1-0', "FALSE_CLAIM"),
        (f'[Termination "Ann won by checkmate"] {FOOLS} 0-1', ""),
        ("1. Nf3 Nf6 2. Ng1 Ng8 {Game drawn by repetition} 1/2-1/2", "FALSE_CLAIM"),
        ("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 {Draw by 3-fold repetition} 1/2-1/2", ""),
        ("1. e4 e5 {White avoids a draw by repetition} 1/2-1/2", ""),
        ("1. e4 e5 {Draw by stalemate} 1/2-1/2", "FALSE_CLAIM"),
        ("1. e4 e5 {Draw by fifty moves rule} 1/2-1/2", "FALSE_CLAIM"),
        ("1. e4 e5 {Draw by insufficient mating material} 1/2-1/2", "FALSE_CLAIM"),
        ("1. e4 e5 {White wins on time.} 0-1", "FALSE_CLAIM"),
        ("1. e4 e5 {White wins on time.} 1/2-1/2", "FALSE_CLAIM"),
        ("1. e4 e5 {Draw agreed} 1-0", "FALSE_CLAIM"),
        (f'[Termination "illegal move"]{BARE_KING} 1. e4 0-1', "WRONG_RESULT"),
        ("0. e4 e5 1. Nf3", ""),
        ("1. e4 e5 2.Nf3*", ""),
        ("1. e4 e5 {better is d4 {sic} 2. Nf3 *", ""),
        ("1. e4 {lost e5 {found} *", "syntax"),
        ('[Event "A long\nname"]\n[Site\n"Here"]\n[White "A"]\n\n1. e4 *', ""),
        ('[White "A"]\n[Annotator "A"]\n[Annotator "B"]\n\n1. e4 *', ""),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1"] 1. e4 *', ""),
        ('[FEN "startpos"] 1. e4 *', ""),
        ('[Result "won"] 1. e4', "unreadable_tag"),
    ],
)
def test_one_game_has_these_findings(text, findings):
    assert found(text, "--check-clocks") == [findings]
    assert run(CLI, "review", "--check-clocks", input=text, check=False).returncode == int(findings.isupper())


@pytest.mark.parametrize(
    ("text", "score", "termination"),
    [
        ("1. e4 e5 {White wins on time.} 1-0", "1-0", "TIMEOUT"),
        ("1. e4 {+0.3/12 0.5s, Black loses on time} 1-0", "1-0", "TIMEOUT"),
        ("1. e4 {Black loses on time (5ms overrun)} {[%clk 0:00:01]} 1-0", "1-0", "TIMEOUT"),
        ("1. e4 {Ann won on time} 1-0", "1-0", "TIMEOUT"),
        ("1. e4 1-0 {White wins on time}", "1-0", "TIMEOUT"),
        (BARE_KING + " 1. e4 Kd7 {Black wins on time.} 0-1", "1/2-1/2", "TIMEOUT"),
        ('[White "A"]\n\n1-0', "1-0", "ABSENCE"),
        ('[Result "+/-"]', "1-0", "ABSENCE"),
        ('[White "A"]\n\n-/+', "0-1", "ABSENCE"),
        ('[Result "1-0 ff"]\n\n1. e4', "1-0", "ABSENCE"),
        ("1. e4 1-0 ff", "1-0", "ABSENCE"),
    ],
)
def test_how_it_ended(text, score, termination):
    (plain,), (mended,) = review(text), review(text, "--repair")
    assert contains(plain["outcome"], {"score": score, "termination": f"TERMINATION_{termination}"})
    assert review(mended["pgn"])[0]["outcome"]["termination"] == plain["outcome"]["termination"]


def test_a_draw_on_time_is_at_most_a_warning():
    text = '[Termination "Time forfeit"] 1. e4 e5 1/2-1/2'
    assert found(text, "--ruleset=lichess") + found(text, "--full-search") == ["", "wrong_result"]


def test_what_was_assumed_or_skipped_is_said():
    printed = run(CLI, "review", "--check-clocks", input="Round 1\n" + control("90+30") + "\n1. d4 (1. c4) *").stdout
    for said in ("was read in minutes", "Variations were not checked", "Skipped 1 line"):
        assert said in printed
    assert found(control("?"), "--time-control=5 min") == ["IMPOSSIBLE_CLOCK IMPOSSIBLE_CLOCK"]


def test_variations_are_checked_on_request():
    text = "1. e4 (1. d4 d5 (1... -- 2. d5) 2. Nf3 (2. Nf4 e5)) 1... e5 *"
    assert found(text) + found(text, "--check-variations") == ["", "ILLEGAL_MOVE"]


def test_encodings(server):
    content = '[White "Петров"]\n1. e4 *'.encode("cp1251")
    assert b"warning" in run(CLI, "review", input=content, text=False).stdout
    assert (
        b"warning"
        not in run(CLI, "review", input='[White "Þórður Jääskeläinen"] *'.encode("latin-1"), text=False).stdout
    )
    assert (
        "Петров" in run(CLI, "review", "--encoding=windows-1251", "--repair", input=content, text=False).stdout.decode()
    )
    chunks = [
        ReviewGamesRequest(pgn=bytes([b]), options={"encoding": "gbk"}) for b in '[White "丁立人"] *'.encode("gbk")
    ]
    assert [each.tags["White"] for each in server.client.ReviewGames(iter(chunks))] == ["丁立人"]
    assert "options.encoding" in run(CLI, "review", "--encoding=runes", input="", check=False).stderr


@pytest.mark.parametrize(
    ("fen", "note"),
    [
        ('4k3/8/8/8/8/8/8/4K3 w - - c0 "a; hmvc x";', None),
        ("4k3/8/8/8/8/8/8/4K3_w_-_-_0_1", None),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "9 pawns"),
        ("4k3/8/8/8/8/Q7/PPPPPPPP/3QK3 w", "more pieces"),
        ("4k3/8/3N4/7B/8/8/8/4RK2 b", "3 pieces"),
    ],
)
def test_positions(server, fen, note):
    notes = server.call("ListLegalMoves", {"position": {"fen": fen}}).get("notes", [])
    assert [note in each and "3.10.3" in each for each in notes] == [True] * bool(note)


def test_the_broadcasts_have_one_error(data):
    assert found((data / "broadcasts/uzchesscup.pgn").read_text(), "--check-clocks") == [""] * 45
    boards = review((data / "broadcasts/dgt-livechess.pgn").read_text(), "--check-clocks")
    findings = [finding for each in boards for finding in each.get("findings", [])]
    assert len(boards) == 12
    assert [each["kind"] for each in findings if each["severity"] == "SEVERITY_ERROR"] == ["KIND_WRONG_RESULT"]
    assert {1, 35} <= {each["ply"] for each in findings if each["kind"] == "KIND_IMPOSSIBLE_CLOCK"}
    assert [each for each in found((data / "games/twic.pgn").read_text()) if each] == ["result_signal"] * 4


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("1. e4 e5 2. Nh3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 *", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Nxe5"),
        ("1. d4 d5 2. Nf3 c5 3. Nd2 cxd4 4. Nxd4 e5 5. N2f3 *", "d4 d5 Nf3 c5 Nbd2 cxd4 Nxd4 e5 N2f3"),
        ("1. e4 d5 2. Qxd5 exd5 3. Nc3 Qa5 *", "e4 d5 exd5 Qxd5 Nc3 Qa5"),
        ("1. e4 e5 3. Nxe5 Nxe5 4. d4 Nc6 *", "e4 e5 Nf3 Nc6 Nxe5 Nxe5 d4 Nc6"),
        ("1. e4 e5 3. Nxe5 dxe5 4. d4 *", "e4 e5 Nf3 d6 Nxe5 dxe5 d4"),
        (KINGS + " 1. a3 a6 2. Ke4 Kd5 1-0", "a3 a6"),
    ],
)
def test_one_slip_is_mended(text, mended):
    (first,) = review(text, "--repair")
    assert (moves_of(first["pgn"]), first["repaired"], first["plies"]) == (mended.split(), True, len(mended.split()))
    assert "Mended" in first["pgn"] or "Dropped" in first["pgn"]
    assert contains(review(first["pgn"], "--repair"), [{"pgn": first["pgn"], "repaired": None, "findings": None}])


def test_several_changes_are_listed_and_none_is_made():
    text = "1. e4   e5 2. Nf3 Nc6 3. Bb6 Nf6 *"
    (each,) = review(text, "--repair")
    assert (each["pgn"].strip(), each.get("repaired")) == (text, None)
    assert {change.split()[-1] for change in each["findings"][0]["candidates"]} == {"Bb5", "Ba6"}


def test_the_players_went_on():
    (each,) = review("1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Nf6 4. Qc4 d5 1-0", "--repair")
    assert contains(each, {"plies": 8, "repaired": None, "outcome": {"score": "1-0"}, "findings": [{"ply": 6}]})
    assert each["fen"].startswith("r1bqkb1r/ppp3pp/2n2n2/3pp3/2Q1P3/")


def test_a_result_that_the_board_contradicts_is_mended(server):
    text = f'[Result "1/2-1/2"]\n{FOOLS} 1/2-1/2'
    (each,) = review(text, "--repair")
    assert contains(review(each["pgn"]), [{"recordedResult": "RESULT_BLACK_WINS", "findings": None}])
    (streamed,) = server.client.ReviewGames(iter([ReviewGamesRequest(pgn=text.encode(), options={"repair": True})]))
    assert json_format.MessageToDict(streamed) == each


def trees(text):
    def tree(node):
        return (node.move, node.starting_comment, node.comment, node.nags, len(node.variations))

    def nodes(game):
        waiting = [game]
        while waiting:
            waiting += (node := waiting.pop()).variations
            yield tree(node)

    file = io.StringIO(text)
    return [(dict(game.headers), list(nodes(game))) for game in iter(lambda: chess.pgn.read_game(file), None)]


ANNOTATED = "{Start ½} 1. e4!? $14 {a\n  b} ({or} 1. d4 d5?? (1... Nf6 ; rest\n) 2. c4) 1... e5 +- 2. Nf3 {x} {y} *\n"


@pytest.mark.parametrize("path", [None, *sorted(DATA.glob("[gp]*/*.pgn"))], ids=lambda path: path and path.name)
def test_repairing_loses_nothing(path):
    text = path.read_text(encoding="utf-8-sig") if path else ANNOTATED
    once = run(CLI, "review", "--repair", input=text, check=False).stdout
    assert run(CLI, "review", "--repair", input=once, check=False).stdout == once
    for before, after, each in zip(trees(text), trees(once), review(text, "--repair"), strict=True):
        assert before == after or each["repaired"]


def test_the_input_is_never_overwritten(tmp_path):
    path, link, output = tmp_path / "in.pgn", tmp_path / "link.pgn", tmp_path / "out.pgn"
    path.write_text("1.e4 *")
    link.symlink_to(path)
    assert run(CLI, "review", "--repair", path, "--output", link, check=False).returncode == 2
    assert run("bash", "-c", f"{CLI} review --repair {path} >>{path}", check=False).returncode == 2
    assert path.read_text() == "1.e4 *"
    run(CLI, "review", "--repair", path, "--output", output)
    assert output.read_text().endswith("\n\n1. e4 *\n\n")


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize(("kind", "share"), [("character", 0.8), ("swap", 0.3), ("pair", 0.05)])
def test_slips_in_real_games_are_put_right_or_left(kind, share):
    counts = tally(kind, sans_of(public_games()), random.Random(4))
    assert counts["right"] >= share * counts.total(), counts
    assert counts["wrong"] <= 0.01 * counts.total(), counts

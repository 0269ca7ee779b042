"""Review and repair of games as other programs, and other times, wrote them. The expected values are model-labelled."""

import random
import re
import subprocess

import pytest

from arbiter import ArbiterError
from arbiter.v1.review_pb2 import ReviewPgnRequest
from tests.support.harness import CLI, contains, run, running, wait_for
from tests.support.slips import found, moves_of, review

PLAYERS = '[White "Alpha 1.0, dev"]\n[Black "Alpha"]\n'
LONE_KING = '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n'
FIVE_TIMES = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6 6. Ng1 Ng8 7. Nf3 Nf6 8. Ng1 Ng8 9. e4"
BLOCKED = '[FEN "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"]\n'
ROOKS = '[FEN "r3k3/8/8/8/8/8/8/R3K3 {} - - 0 1"]\n'
BROADCAST = "--time-control=40/5400+30:1800+30"


def dated(date, rest):
    return f'[Date "{date}"]\n{rest}'


def repaired(text, *options):
    return run(CLI, "review", "--repair", *options, input=text, check=False).stdout


@pytest.mark.parametrize(
    ("text", "plies", "findings"),
    [
        ('[White "A"]\n\n1. 5254 5755 2. 7163 2836 1/2-1/2', 4, ""),
        ('[FEN "4k3/P7/8/8/8/8/8/4K2R w K"]\n1. 17182 5857 2. 5171 *', 3, ""),
        ("1. 5254 5795 *", 1, "SYNTAX"),
        ('[Termination "illegal move"]\n1. e4 e5 2. Ke3 {White makes an illegal move} 0-1', 2, ""),
        ('[Termination "rules infraction"]\n1. e4 e5 2. Ke3 0-1', 2, ""),
        ('[Termination "illegal move"]\n1. e4 e5 2. Ke3 1-0', 2, "ILLEGAL_MOVE"),
        ("1. f3 e5 2. g4 Qh4# {+M1/1 9s, Black loses on time} 1-0", 3, ""),
        *[(f"1. e4 {null} 2. d4 d5 *", 1, "ILLEGAL_MOVE") for null in ("--", "---", "<>")],
        ("1. e4 --- 2. d4 d5 3. Ke3 *", 1, "ILLEGAL_MOVE ILLEGAL_MOVE"),
        ("1. e4 e5 2. Nf3 Nc6 5. Bb5 a6 *", 6, "move_number"),
        ("1. e4 e5 ; game 12\nNf3 *", 3, ""),
        ('[FEN "6k1/8/8/8/8/8/5P2/R5K1 w"]\n40. Ra7 Kf8 41. Kd4 1-0', 2, "result_signal"),
        ('[White "A"]\n[Date "2020.01.01"]\n[Date "2020.01.02"]\n[Black "B"]\n\n1. e4 *', 1, ""),
        ('[White "A"]\n[Result "1-0"]\n[Result "1-0"]\n\n1. e4 1-0', 1, ""),
        ('[White "A"]\n[Result "1-0"]\n[Result "0-1"]\n\n1. e4 1-0', 1, "unreadable_tag"),
        ('[White "A"]\n[]\n[Black "B"]\n\n1. e4 *', 1, ""),
        (ROOKS.format("w") + "1... Ra4 *", 1, "MOVE_NUMBER"),
        (ROOKS.format("b") + "1. Ra4 *", 1, "move_number"),
        (ROOKS.format("b") + "1. Kd7 *", 1, ""),
        ('[Variant "Chess960"]\n1. Ng3 *', 0, "BAD_POSITION"),
        ('[Variant "Chess960"]\n1. e4 *', 1, "bad_position"),
        *[(dated(date, f"{FIVE_TIMES} 1-0"), 17, "") for date in ("1886.02.03", "1990.??.??", "2014.06.30")],
        (dated("2014.07.01", f"{FIVE_TIMES} 1-0"), 17, "WRONG_RESULT MOVES_AFTER_END"),
        (dated("2022.12.31", LONE_KING + "1. e4 0-1"), 1, ""),
        (dated("2023.01.01", LONE_KING + "1. e4 0-1"), 1, "WRONG_RESULT"),
        (dated("1990.01.01", BLOCKED + "1. Ke2 1-0"), 1, ""),
        (f"{FIVE_TIMES} 1/2-1/2", 17, "moves_after_end"),
        (BLOCKED + "1. Ke2 1/2-1/2", 1, "moves_after_end"),
        ("1. e4 D e5 *", 2, ""),
        ("1. e4, e5 2. Nf3, Nc6 *", 4, ""),
        ("1. d4 d5 2. Cc3 e6 3. Ff4 *", 2, "SYNTAX"),
        ('[Event "a"]\n[Event "a"]\n[White "W"]\n[Black "B"]\n[White "V"]\n[Result "*"]\n\n1. e4 *', 1, ""),
        ("1. e4 e5 2. Ke3 {Second illegal move} 0-1", 2, ""),
        ("1. e4 e5 2. Ke3 {illegal} Nc6 3. Kf3 *", 2, "ILLEGAL_MOVE"),
        ("1. f3 e5 2. g4 Qh4# {Black was disqualified} 1-0", 4, "WRONG_RESULT"),
        ('[FEN "k7/8/1K6/8/8/8/8/2Q5 w"]\n1. Qc7 1-0', 1, "WRONG_RESULT"),
        ('[Event "Armageddon"]\n[FEN "7k/8/8/8/8/8/1r6/KN6 w"]\n1. Kxb2 1-0', 1, "WRONG_RESULT"),
        ("1. e4 e5 2. Nh3 Nc6 (2... d5 3. Nf4) 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 *", 8, "ILLEGAL_MOVE"),
        ("My game: 1.e4 e5 2.Nf3 Nc6 *", 4, ""),
        ("1) e4 e5 2) Nf3", 3, ""),
        ('[Variant "Odds"]\n[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq"]\n1. Rb1 *', 1, ""),
        ('[Variant "Atomic960"]\n' + ROOKS.format("w") + "1. Ra4 *", 0, "unsupported_variant"),
    ],
)
def test_a_game_is_read_so_and_repair_keeps_it(text, plies, findings):
    assert [each.get("plies", 0) for each in review(text)] == [plies]
    assert found(text) == found(repaired(text)) == [findings]
    assert not review(text, "--repair")[0].get("repaired")
    assert set(re.findall(r"(?<![\w.])\d+(?=\.+ )", text)) <= set(re.findall(r"\d+", repaired(text)))


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 (a strong move, said Fischer) e5 *",
        "1. e4 e5 (1... c5, 1... e6) 2. Nf3 *",
        "1. e4 (0:05) e5 (0:03) *",
        "1. c4 d5 2. Cxd5 *",
        "1. e4 e5 2. Nf3+ *",
    ],
)
def test_what_export_format_would_alter_is_copied(text):
    assert repaired(text) == text + "\n\n"


def test_games_of_tags_alone_and_prose_are_told_apart():
    pairings = '[Event "E"]\n[Round "1"]\n[White "A"]\n[Black "B"]\n[Round "2"]\n[White "C"]\n[Black "D"]\n'
    assert [each["tags"]["Round"] for each in review(pairings)] == ["1", "2"]
    assert len(review("He likes 1.e4 e5 and little else.\n\n1. d4 *")) == 1


@pytest.mark.parametrize(
    ("ending", "score", "termination"),
    [
        ("1- 0", "1-0", "RESIGNATION"),
        ("0 -1", "0-1", "RESIGNATION"),
        ("0.5-0", "1/2-0", None),
        ("0-0.5", "0-1/2", None),
        ("{Alpha 1.0, dev forfeits on time} 0-1", "0-1", "TIMEOUT"),
        ("{Game 7 (Alpha 1.0, dev vs. Alpha) Alpha forfeits on time} 1-0", "1-0", "TIMEOUT"),
        ("{Alpha forfeits by disconnection} 1-0", "1-0", "ABANDONED"),
        ("{White's connection stalls} 0-1", "0-1", "ABANDONED"),
        ("{+0.1/2 1s, White wins by adjudication: SyzygyTB} 1-0", "1-0", "ADJUDICATED"),
        ("{Game drawn because both players ran out of time} 1/2-1/2", "1/2-1/2", "BOTH_FLAGS"),
        ("{Alpha ran out of time and Alpha 1.0, dev has no material to mate} 1/2-1/2", "1/2-1/2", "TIMEOUT"),
    ],
)
def test_endings(ending, score, termination):
    (each,) = review(f"{PLAYERS}1. e4 e5 {ending}")
    outcome = {"score": score, "termination": termination and f"TERMINATION_{termination}"}
    assert contains(each, {"plies": 2, "outcome": outcome, "findings": None}), each


def test_a_named_loser_must_have_lost():
    assert found(f"{PLAYERS}1. e4 e5 {{Alpha resigns}} 0-1") == ["FALSE_CLAIM"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "1. e4 d5 2. xd5",
            "does not say what takes on d5: a pawn's file or a piece's letter is missing. It could be exd5",
        ),
        ("1. Cf3", "name the language"),
        ('[Result "0-1"]\n1. e4 e5 2. Ke4 Kd5', "It signals 1-0, but the result is recorded as 0-1"),
        ("1. P@e4", 'A drop needs the tag Variant "Crazyhouse"'),
        ('[Variant "Chess960"]\n1. Ng3', "The position is missing"),
    ],
)
def test_a_finding_says_what_is_missing(text, said):
    assert said in review(f'[White "A"]\n{text}')[0]["findings"][0]["message"]


@pytest.mark.parametrize(
    ("control", "times", "findings", "note"),
    [
        ("600", ["[%clk 0:10:00,5]", "[%clk 0:11:00,5]"], "IMPOSSIBLE_CLOCK", None),
        ("600", ["+0.3/9 0.0s, tl=600.0s", "-0.3/9 0.0s, tl=600.5s"], "IMPOSSIBLE_CLOCK", None),
        ("5", ["+0.3/9 4.0s", "0.1s", "+0.3/9 4.0s"], "IMPOSSIBLE_CLOCK", None),
        ("1", ["+0.3/9 0.90s", "0.1s", "+0.3/9 0.90s"], "impossible_clock", None),
        ("300", ["[%clk 0:05:01]", "[%clk 0:05:00]", "[%clk 0:05:02]"], "IMPOSSIBLE_CLOCK", None),
        ("5400", ["[%clk 1:30]", "[%clk 1:29]", "[%clk 1:20]"], "", "hours and minutes"),
        ("5400", ["[%clk 1:30]", "[%clk 1:45]"], "IMPOSSIBLE_CLOCK", "hours and minutes"),
        ("90", ["[%clk 1:30]", "[%clk 1:29]"], "", None),
        ("600", ["[%clk 0:10:00]", "[%clk soon]"], "", "could not be read"),
        ("600", ["a fine move"], "", "no clock times were found"),
        ("15'/game & 10\"/move", ["[%clk 0:15:10]", "[%clk 0:16:00]"], "IMPOSSIBLE_CLOCK", None),
    ],
)
def test_clock_times(control, times, findings, note):
    moves = " ".join(f"{move} {{{time}}}" for move, time in zip(["1. e4", "e5", "2. d4"], times, strict=False))
    text = f'[TimeControl "{control}"]\n{moves} *'
    assert found(text, "--check-clocks") == [findings]
    assert [note in each for each in review(text, "--check-clocks")[0].get("notes", [])] == [True] * bool(note)


def test_what_an_illegal_move_hides_is_said():
    text = '[TimeControl "60"]\n1. e4 {[%clk 0:00:59]} Ke3 2. d4 (2. c4) *'
    notes = " ".join(review(text, "--check-clocks", "--check-variations")[0]["notes"])
    assert "only as far as the moves" in notes
    assert "variations were not checked" in notes


def test_fastchesss_games_are_sound_and_stay_as_they_are(data):
    text = "".join(path.read_text() for path in sorted(data.glob("engines/*.pgn")))
    reviews = review(text, "--ruleset=fastchess", "--check-clocks")
    assert [each.get("findings") for each in reviews] == [None] * 130
    assert all("not checked" not in str(each.get("notes")) for each in reviews if each.get("plies"))
    assert "IMPOSSIBLE_CLOCK" in "".join(found(text.replace("tl=10.2", "tl=10.9"), "--check-clocks")).upper()
    unnamed = review(text, "--repair")
    said = [finding["message"] for each in unnamed for finding in each.get("findings", [])]
    assert said
    assert all("under the ruleset fastchess there is no such finding" in message for message in said)
    assert "fastchess" not in str([each.get("findings") for each in review(text, "--ruleset=online")])
    assert [moves_of(each["pgn"]) for each in unnamed] == [moves_of(game) for game in re.split(r"\n(?=\[Event )", text)]
    assert re.findall(r'Result "(.*)"', repaired(text)) == re.findall(r'Result "(.*)"', text)


def test_a_result_that_is_right_on_its_own_site_is_not_mended():
    game = '[FEN "4k3/8/8/p1p1p1p1/P1P1P3/6P1/8/4K3 w"]\n[Termination "Time forfeit"]\n1. g4 1-0'
    assert review(game, "--repair")[0]["repaired"]
    for options in ([], ["--ruleset=online"]):
        (each,) = review('[Site "https://lichess.org/abcdefgh"]\n' + game, "--repair", *options)
        assert not each.get("repaired")
        assert ("under the ruleset lichess" in each["findings"][0]["message"]) == (not options)


def clock_errors(text):
    return ["IMPOSSIBLE_CLOCK" in each for each in found(text, BROADCAST)]


def test_a_broadcast_whose_clocks_add_at_zero(data):
    games = re.split(r"\n(?=\[ContentType \"Model Game)", (data / "broadcasts/european-teams-2025.pgn").read_text())[1:]
    assert sum(clock_errors("\n".join(games))) <= 13
    dice, raised = random.Random(26), []
    for game in games:
        times = list(re.finditer(r"%clk (\d)", game))
        if len(times) < 20 or any(clock_errors(game)):
            continue
        # From some move on, one side has two hours more.
        for time in reversed(times[dice.randrange(len(times)) :: 2]):
            game = f"{game[: time.start(1)]}{int(time[1]) + 2}{game[time.end(1) :]}"
        raised.append(game)
    assert len(raised) > 180
    assert all(any(clock_errors(game)) for game in raised)


def test_a_mended_slip_gives_both_plies():
    (each,) = review("1. e4 e5 2. Nh3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5 *", "--repair")
    assert contains(each["findings"], [{"ply": 9, "mendedPly": 3}])


def test_a_larger_slip_that_fits_too_is_listed_and_nothing_is_changed():
    text = "1. d4 d5 2. c4 dxc4 3. Nf3 Nf6 4. e3 e6 5. Bxc4 cxd4 6. O-O c5 7. exd4 Be7 8. Qe2 O-O 9. Nc3 Nc6 *"
    (each,) = review(text, "--repair")
    assert each["pgn"].strip() == text
    assert each["findings"][0]["candidates"][:2] == [
        '5... "cxd4" should be Qxd4',
        '5... "cxd4" should change places with "c5"',
    ]


def test_a_dropped_signal_leaves_its_numbers_and_times():
    pgn = repaired('[FEN "8/p7/2k5/8/8/5K2/P7/8 w"] 1. a3 a6 2. Ke4 {[%clk 0:01:00]} Kd5 {Black resigns} 1-0')
    assert "signal: 2. Ke4 Kd5." in " ".join(pgn.split())
    assert "; {[%clk 0:01:00]}\n" in pgn
    assert contains(review(pgn), [{"plies": 2, "findings": None}])


def test_what_is_not_understood_is_copied_byte_for_byte(server):
    text = 'Round ½ — Sunday\x1a\n\n[White "\u202bA"]\n\n1.\u00a0e4 Ke3 {x} ½–½\n\nThe end …\n\n'
    assert repaired(text) == repaired(text, "--server", server.address) == text


@pytest.mark.parametrize(
    ("words", "encoding", "options"),
    [
        ("Хороший", "cp1251", []),
        ("Хороший", "cp1251", ["--encoding=utf-8"]),
        ("丁立人", "gbk", []),
        ("Hübner", "cp850", []),
    ],
)
def test_repair_refuses_what_it_would_garble(server, words, encoding, options):
    content = f'[White "A"]\n1. e4 {{{words}}} *'.encode(encoding)
    for where in ([], ["--server", server.address]):
        done = run(CLI, "review", "--repair", *options, *where, input=content, text=False, check=False)
        assert (done.returncode, done.stdout) == (2, b"")
        assert b"--encoding" in done.stderr
    with pytest.raises(ArbiterError) as caught:
        server.client.ReviewPgn(ReviewPgnRequest(pgn=content, options={"repair": True}))
    assert caught.value.field == "options.encoding"


def test_the_output_file_is_replaced_only_by_a_whole_one(tmp_path):
    output = tmp_path / "out.pgn"
    output.write_text("old")
    output.chmod(0o640)
    command = (CLI, "review", "--repair", "--output", output)
    assert run(*command, "-", tmp_path / "missing.pgn", input="1. e4 *", check=False).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with running(*command, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"1. e4 e5 *\n" * 50_000)
        process.stdin.flush()
        wait_for(lambda: any(path.stat().st_size > 1000 for path in tmp_path.iterdir()))
    assert output.read_text() == "old"
    run(*command, input="1. e4 *")
    assert (output.read_text()[-9:], output.stat().st_mode & 0o777) == ("1. e4 *\n\n", 0o640)

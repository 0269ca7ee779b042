"""`arbiter review` and the ReviewGames stream, on files as real tools wrote them."""

import gzip
import json
import random
import re
from pathlib import Path

import pytest
from google.protobuf import json_format

from arbiter.v1.review_pb2 import ReviewGamesRequest
from tests.support.games import read_games
from tests.support.harness import CLI, DATA, run

FILES = sorted([*DATA.glob("games/*.pgn"), *DATA.glob("pgn-samples/*.pgn")])
# Where we differ from python-chess: our plies for each game, and why.
DIFFERENCES = {
    "anastasian-lewis.pgn": ([81], "a null move is not a legal move, so the game is read up to it"),
}
PGN_EXTRACT = Path("/usr/games/pgn-extract")
# Games that pgn-extract drops whole, though their moves can be judged.
DROPPED_BY_PGN_EXTRACT = {
    "anastasian-lewis.pgn": "the 81 plies before its null move are legal",
    "castling.pgn": "its moves are legal, and its result is in the tag",
}


def review(content, *options):
    done = run(CLI, "review", "--json", *options, input=content, text=False, check=False)
    reviews = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == int(b"SEVERITY_ERROR" in done.stdout), done.stderr
    return reviews


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_plies_and_positions_agree_with_python_chess(path):
    reviews = review(path.read_bytes())
    if path.name in DIFFERENCES:
        assert [each.get("plies", 0) for each in reviews] == DIFFERENCES[path.name][0]
        assert all(each["findings"] for each in reviews)
    else:
        expected = [(len(list(game.mainline_moves())), game.end().board().fen()) for game in read_games(path)]
        assert [(each.get("plies", 0), each["fen"]) for each in reviews] == expected


@pytest.mark.skipif(not PGN_EXTRACT.exists(), reason="Debian's pgn-extract is not installed")
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_plies_and_positions_agree_with_pgn_extract(path):
    if path.name.startswith(("antichess", "saturs")):
        pytest.skip("pgn-extract plays no variants")
    extracted = run(
        PGN_EXTRACT, "-s", "--plycount", "-F", "--nofauxep", "-C", "-w9999", path, check=False, errors="replace"
    ).stdout
    # It prints no position for a game without moves.
    counts = [int(count) for count in re.findall(r'PlyCount "([1-9]\d*)"', extracted)]
    theirs = list(zip(counts, re.findall(r'\{ "(\S+ [wb])', extracted), strict=True))
    ours = [(each["plies"], " ".join(each["fen"].split()[:2])) for each in review(path.read_bytes()) if "plies" in each]
    if path.name in DROPPED_BY_PGN_EXTRACT:
        assert (len(ours), theirs) == (1, [])
    else:
        assert ours == theirs


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_resaving_a_file_changes_nothing(path):
    text = path.read_text(encoding="utf-8-sig")
    spaced = "\n".join(line if line.startswith("[") else line.replace(" ", "\u00a0\t ") for line in text.split("\n"))
    forms = [text.replace("\n", end).encode() for end in ("\r\n", "\r")]
    forms += [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le")]
    forms += [spaced.encode(), gzip.compress(text.encode()), run("zstd", input=text.encode(), text=False).stdout]
    if all(ord(character) < 256 for character in text):
        forms.append(text.encode("latin-1"))
    expected = review(path.read_bytes(), "--threads=1")
    for form in forms:
        assert review(form, "--threads=3") == expected


def test_the_stream_gives_the_commands_reviews_wherever_chunks_split(server, data):
    content = b"\n".join(path.read_bytes() for path in FILES)
    dice = random.Random(2)
    cuts = [0, *sorted(dice.sample(range(len(content)), 300)), len(content)]
    chunks = (ReviewGamesRequest(pgn=content[cuts[i] : cuts[i + 1]]) for i in range(len(cuts) - 1))
    streamed = [json_format.MessageToDict(each) for each in server.client.ReviewGames(chunks)]
    assert streamed == review(content) == review(content, "--server", server.address)


def test_the_full_search_shows_the_mate(server):
    game = b'[FEN "8/8/3k4/7p/8/2N5/8/4K3 b"][Termination "Time forfeit"] 1-0'
    (ours,) = review(game, "--full-search")
    assert ours["outcome"]["mateLine"][-1]["san"].endswith("#")
    (streamed,) = server.client.ReviewGames(iter([ReviewGamesRequest(pgn=game, options={"full_search": True})]))
    assert json_format.MessageToDict(streamed) == ours


def test_the_stream_stops_reading_when_the_caller_does(server):
    sent = 0

    def endless():
        nonlocal sent
        for sent in range(1, 2000):  # noqa: B007
            yield ReviewGamesRequest(pgn=b"1. e4 e5 *\n" * 10_000)

    reviews = server.client.ReviewGames(endless())
    for _ in range(20_000):
        next(reviews)
    assert sent < 1000
    reviews.close()


@pytest.mark.parametrize("content", [b"", b"<html><body>Not found</body></html>", bytes(range(256)) * 50])
def test_no_games_found(content):
    done = run(CLI, "review", input=content, text=False, check=False)
    assert done.returncode == 2
    assert b"No games found" in done.stderr


def test_an_archive_cut_short_is_not_passed_as_sound():
    done = run(CLI, "review", input=gzip.compress(b"1. e4 e5 *\n" * 999)[:-9], text=False, check=False)
    assert done.returncode == 2
    assert b"cut short" in done.stderr


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_no_control_code_reaches_the_terminal(options):
    game = '[White "\x1b[2J\x9b\u202e"]\n1. e4 x\x07\x7fy'.encode()
    output = run(CLI, "review", *options, input=game, text=False, check=False).stdout.decode()
    assert "2J" in output
    assert all(character == "\n" or character.isprintable() for character in output)

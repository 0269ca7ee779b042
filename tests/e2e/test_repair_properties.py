"""Repair never destroys: on every public game, whole and damaged at random."""

import collections
import random
import re

import pytest

from arbiter.v1.review_pb2 import SEVERITY_ERROR, ReviewPgnRequest
from tests.support.harness import DATA

FILES = sorted(path for path in DATA.glob("*/*") if path.is_file())
NAGS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6"}
RESULTS = ["1-0", "0-1", "1/2-1/2", "*"]
INSERTS = [
    *RESULTS,
    *("{", "}", "(", ")", "[]", "\n[]\n", ";", "$", "$14", "!?", "+-", "±", "--", "<>", "D", "77.", "1851", "5254"),
    *("{ a remark }", "; to the end\n", "(1. h3)", "Ke4", "Ke4 Kd5", "\x1a", "\u202b", "é", "\n\nRound two\n\n"),
    *('\n[Date "1886.01.11"]\n', '\n[Result "0-1"]\n', "\nЗаметка\n", "\n%escaped\n", " ff", "0.5-0"),
]


def pieces_of(path):
    """The games of a file, or the start of one that has none, with a game after it."""
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix != ".pgn":
        return [text[:2000] + '\n[Event "?"]\n1. e4 *\n']
    return re.split(r"(?:(?<=\*)|(?<=1-0)|(?<=0-1)|(?<=1/2))\s*\n(?=\[)", text)


def damaged(text, dice):
    for _ in range(dice.choice([1, 1, 1, 2, 4])):
        # The moves and the end matter most.
        at = dice.choice([dice.randrange(len(text) + 1), len(text) - dice.randrange(min(len(text), 30) + 1)])
        words = re.split(r"(\s+)", text)
        i, j = (2 * dice.randrange((len(words) + 1) // 2) for _ in "ij")
        match dice.randrange(7):
            case 0:
                text = text[:at] + text[at + dice.choice([1, 1, 3, 40]) :]
            case 1:
                text = text[:at] + dice.choice("abcdefgh12345678NBRQKx+#=.") + text[at + dice.randrange(2) :]
            case 2:
                j = min(i + dice.choice([2, 4, 6]), len(words) - 1)
                words[i], words[j] = words[j], words[i]
                text = "".join(words)
            case 3:
                text = "".join(words[:i] + words[i + dice.choice([2, 6]) :])
            case 4:
                text = re.sub(r"1-0|0-1|1/2-1/2", dice.choice(RESULTS), text, count=dice.randrange(2))
            case 5:
                text = "".join([*words[:i], dice.choice(INSERTS), " ", *words[i:]])
            case _:
                text = text[:at] + dice.choice(INSERTS) + text[at:]
    return text


def tokens(text):
    """Words, signs and opening brackets. Marks are as export format has them."""
    text = re.sub(r"\$[1-6](?!\d)", lambda nag: " " + next(k for k, v in NAGS.items() if v == nag[0]), text)
    return collections.Counter(
        re.findall(r"[^\W_]+|[^\w\s.,\"'+#=\])}/:-]", text.replace("½", "1/2").replace("P@", "@"))
    )


def target_of(word):
    """What all spellings of a move share."""
    if numeric := re.fullmatch(r"[1-8]{2}([1-8])([1-8])[1-4]?", word):
        return "abcdefgh"[int(numeric[1]) - 1] + numeric[2]
    if re.fullmatch(r"[0Oo]{1,3}|e[18][cg][18]", word):
        return "O"
    return (square := re.search(r"([a-h][1-8])[qrbn]?$", word.lower())) and square[1]


def lost_tokens(before, after):
    had, has = tokens(before), tokens(after)
    spelt_anew = {target_of(word) for word in has - had}
    # A move's number is not repeated where nothing stands between it and the reply.
    return [
        word
        for word in had - has
        if not (target_of(word) and target_of(word) in spelt_anew) and not (word.isdigit() and word in has)
    ]


def repair(server, text):
    options = {"repair": True, "include_other_text": True}
    answers = server.client.ReviewPgn(ReviewPgnRequest(pgn=text.encode(), options=options)).reviews
    return "".join(each.other_text + each.pgn for each in answers)


def review(server, text):
    return server.client.ReviewPgn(ReviewPgnRequest(pgn=text.encode(), options={"include_moves": True})).reviews


def check(server, text):
    once = repair(server, text)
    assert lost_tokens(text, once) == [], text
    assert repair(server, once) == once, text
    for before, after in zip(review(server, text), review(server, once), strict=True):
        if not before.findings:
            assert [move.uci for move in after.moves] == [move.uci for move in before.moves], text
            assert after.outcome.result == before.outcome.result, text
        errors = [sum(finding.severity == SEVERITY_ERROR for finding in each.findings) for each in (before, after)]
        assert errors[0] > 0 or errors[1] == 0, text


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_repair_loses_nothing_and_settles_at_once(server, path):
    dice = random.Random(path.name)
    pieces = pieces_of(path)
    for piece in pieces:
        check(server, piece)
    for piece in pieces * max(1, 40 // len(pieces)):
        check(server, damaged(piece, dice) + "\n\n" + '[Event "Next"]\n\n1. d4 *\n')


@pytest.mark.parametrize(
    "after", ["1. e4 {fine} e5 *", "1. e4! e5 2. Nf3 *", "1. e4! {fine} e5 2. Nc3 *", "1. e4! {fine} e5 3. Nf3 *"]
)
def test_the_check_sees_a_loss(after):
    assert lost_tokens("1. e4! {fine} e5 2. Nf3 *", after)

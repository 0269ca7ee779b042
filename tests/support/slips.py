"""Real games with one slip of the pen in each, and what `arbiter review --repair` makes of them."""

import collections
import json
import re

import chess

from tests.support.harness import CLI, run

ALPHABETS = {"file": "abcdefgh", "rank": "12345678", "piece": "KQRBN"}
KINDS = ["character", *ALPHABETS, "origin", "turned", "swap", "pair", "numbered pair"]


def slip(kind, sans, dice):
    """The moves with a slip of that kind, if they have a place for one. A pair left out is two Nones."""
    ply = dice.randrange(len(sans) - 3)
    slipped, san = list(sans), sans[ply]
    if kind == "swap":
        slipped[ply], slipped[ply + 2] = sans[ply + 2], san
    elif kind == "turned":
        slipped[ply] = san.translate(str.maketrans("abcdefgh12345678", "hgfedcba87654321"))
    elif kind.endswith("pair"):
        ply -= ply % 2
        slipped[ply : ply + 2] = [None, None] if kind == "numbered pair" else []
    elif kind == "origin":
        if places := [i for i, text in enumerate(sans) if re.match(r"[NBRQ][a-h1-8]x?[a-h]", text)]:
            ply = dice.choice(places)
            slipped[ply] = sans[ply][0] + sans[ply][2:]
    else:
        alphabets = ALPHABETS.values() if kind == "character" else [ALPHABETS[kind]]
        if places := [(i, letters) for i, c in enumerate(san) for letters in alphabets if c in letters]:
            at, letters = dice.choice(places)
            slipped[ply] = san[:at] + dice.choice(letters.replace(san[at], "")) + san[at + 1 :]
    return slipped


def movetext(sans):
    return " ".join(f"{i // 2 + 1}. " * (i % 2 == 0) + san for i, san in enumerate(sans) if san) + " *\n\n"


def review(text, *options):
    return [
        json.loads(line) for line in run(CLI, "review", "--json", *options, input=text, check=False).stdout.splitlines()
    ]


def found(text, *options):
    """For each game, its findings: errors in capitals, and warnings in small letters."""
    return [
        " ".join(
            f["kind"][5:] if f["severity"] == "SEVERITY_ERROR" else f["kind"][5:].lower()
            for f in each.get("findings", [])
        )
        for each in review(text, *options)
    ]


def moves_of(pgn):
    return re.findall(r"[A-Oa-hQR][\w=+#-]+", re.sub(r"(?s)\[.*?\]|\{.*?\}", "", pgn))


def sans_of(games):
    """The games from the usual start that are sound, as lists of SAN."""
    usual = [game for game in games if game.board() == chess.Board() and not game.board().chess960]
    text = [moves_of(str(game.mainline_moves())) for game in usual if game.end().ply() >= 10]
    reviews = review("".join(map(movetext, text)))
    return [sans for sans, each in zip(text, reviews, strict=True) if "findings" not in each]


def tally(kind, originals, dice):
    """Of the games that the slip made illegal: how many were put right, mended wrongly, and left alone."""
    text = "".join(movetext(slip(kind, sans, dice)) for sans in originals)
    counts = collections.Counter()
    for sans, plain, mended in zip(originals, review(text), review(text, "--repair"), strict=True):
        if any(
            finding["kind"] in ("KIND_ILLEGAL_MOVE", "KIND_AMBIGUOUS_MOVE") for finding in plain.get("findings", [])
        ):
            counts[
                "left" if not mended.get("repaired") else "right" if moves_of(mended["pgn"]) == sans else "wrong"
            ] += 1
    return counts

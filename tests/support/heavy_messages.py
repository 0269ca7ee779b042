"""Requests that are costly to receive or to answer."""

import functools
import gzip

from arbiter.v1.review_pb2 import ReviewPgnRequest
from tests.support.games import endless_game
from tests.support.harness import request_for

# White cannot mate, but there are too many bishops for any proof to follow, so a search uses all its budget.
HARD = {
    "position": {"fen": "B1B1B1B1/pBpBpBp1/P1P1P1P1/b1b1b1b1/1b1b1b1b/b1b1b1b1/1b1b1b1b/k1b1b2K w"},
    "winner": "COLOR_WHITE",
}
QUEENS = {"position": {"fen": "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"}}
CROWDED = "kr6/nn6/qQqQqQqQ/QqQqQqQq/qQqQqQqQ/QqQqQqQq/6NN/6RK w"


def crowded_frames(state):
    """For a game from `CROWDED`: 60 frames from an electronic board, which no move fits."""
    ranks = CROWDED.split()[0].split("/")
    frames = ["/".join([*ranks[:rank], ranks[rank].swapcase(), *ranks[rank + 1 :]]) for rank in range(2, 6)]
    request = request_for("ApplyEvents", {"events": [{"board": {"placement": each}} for each in frames * 15]})
    request.state = state
    return request


def long_repairs(games=100):
    """Games of 300 plies, each ending in three impossible moves."""
    return (f"{' '.join(endless_game(300))} Kh5 Ka4 Kd1 *\n\n" * games).encode()


@functools.cache
def message(name):
    def encoded(method, fields):
        return request_for(method, fields).SerializeToString()

    return {
        "bomb": lambda: gzip.compress(bytes(500 << 20)),
        "answers": lambda: encoded("BatchListLegalMoves", {"requests": [QUEENS]}) * 10_000,
        "batch": lambda: (
            encoded("BatchAdjudicateGame", {"requests": [{"position": {"moves": ["Nf3", "Nf6", "Ng1", "Ng8"] * 20}}]})
            * 9_600
        ),
        "tags": lambda: encoded("StartGame", {"include": {"pgnTags": {f"{n:x}": "" for n in range(350_000)}}}),
        "searches": lambda: encoded("BatchAnalyzeWinnability", {"requests": [HARD | {"nodeBudget": 100_000_000}] * 4}),
        "repairs": lambda: ReviewPgnRequest(pgn=long_repairs(), options={"repair": True}).SerializeToString(),
        "reviews": lambda: ReviewPgnRequest(pgn=b"1. e4 e5 2. Nf3 Nc6 *\n\n" * 40_000).SerializeToString(),
        "move": lambda: encoded("ValidateMove", {"move": "e4"}),
    }[name]()

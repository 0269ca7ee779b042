"""Requests that are costly to receive or to answer."""

import functools
import gzip

from tests.support.harness import request_for

# White cannot mate, but there are too many bishops for any proof to follow, so a search uses all its budget.
HARD = {
    "position": {"fen": "B1B1B1B1/pBpBpBp1/P1P1P1P1/b1b1b1b1/1b1b1b1b/b1b1b1b1/1b1b1b1b/k1b1b2K w"},
    "winner": "COLOR_WHITE",
}
QUEENS = {"position": {"fen": "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"}}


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
        "move": lambda: encoded("ValidateMove", {"move": "e4"}),
    }[name]()

"""Batches that gather separate calls: `options.defer_slow`."""

from tests.support.bystander import HARD_FLAG
from tests.support.harness import Server
from tests.support.heavy_messages import QUEENS

PROMPT = {"options": {"deferSlow": True}}


def reasons(answer):
    return [result.get("error", {}).get("reason") for result in answer["results"]]


def test_only_what_needs_a_long_search_is_deferred(server):
    easy, hard = ({"position": {"fen": fen}, "flagged": ["COLOR_WHITE"]} for fen in ("k7/q7/8/8/8/8/8/7K w", HARD_FLAG))
    for count in (1, 120):
        answer = server.call("BatchAdjudicateGame", PROMPT | {"requests": [hard, easy] * count + [{"flagged": [0]}]})
        assert reasons(answer) == ["DEFERRED", None] * count + ["MISSING_FIELD"]
        assert answer["results"][0]["error"]["code"] == 10
        assert answer["results"][-2]["response"] == server.call("AdjudicateGame", easy)


def test_each_item_has_the_limits_of_a_call():
    with Server("--max_events=2") as server:
        item = {"state": server.call("StartGame", {})["state"], "events": [{"tick": {}}] * 2}
        assert reasons(server.call("BatchApplyEvents", {"requests": [item] * 2})) == [None, "LIMIT_EXCEEDED"]
        assert reasons(server.call("BatchApplyEvents", PROMPT | {"requests": [item] * 2})) == [None, None]


def test_items_past_the_room_for_answers_are_deferred(server):
    found = reasons(server.call("BatchListLegalMoves", PROMPT | {"requests": [QUEENS] * 1000}))
    assert (set(found[:500]), found[-1]) == ({None}, "DEFERRED")

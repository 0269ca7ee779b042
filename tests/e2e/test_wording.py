"""Every message that a player can see can be rebuilt from the catalogue that ships."""

import json
import re

import pytest

from tests.e2e import test_leaving, test_plans, test_processes, test_sites
from tests.support.harness import ROOT
from tests.support.scripts import play

CATALOGUE = json.loads((ROOT / "clients/messages.json").read_text())
SCENES = [
    *(scene for module in (test_leaving, test_plans, test_processes, test_sites) for scene in module.SCENES.values()),
    ("online 1+0 4k3/8/8/8/8/8/K7/R6R w", "w Rd1", None),
    ("online 1+0 4k3/4r3/8/8/8/8/4N3/4K3 w", "w Nc3", None),
    ("online 1+0 8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K7 w", "", None),
    ("uschess 1+0 8/8/3k4/7p/8/2N5/8/4K3 b", "@61 w claimFlag", None),
    ("fide 1+0", 'w reportSetup {"fault": "SETUP_FAULT_PIECES"}', None),
    ("online 1+0", 'w resign; a declareResult {"result": "RESULT_DRAW", "reason": "Süß. {x}"}; a reopen', None),
]


def said(wording):
    """Also checks each part of it."""
    arguments = wording.get("arguments", {})
    assert set(re.findall(r"{(\w+)}", CATALOGUE[wording["id"]])) == set(arguments)
    assert wording["id"] != "Stored"
    for name, phrase in wording.get("phrases", {}).items():
        assert said(phrase).lower() == arguments[name].lower()
    for name in {"player", "opponent", "role"} & set(arguments) - set(wording.get("phrases", {})):
        assert CATALOGUE[arguments[name].capitalize()] == arguments[name]
    return CATALOGUE[wording["id"]].format(**arguments)


def messages_in(value):
    if isinstance(value, dict) and "message" in value:
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from messages_in(part)


def test_each_message_has_its_wording(server):
    ids = set()
    for setting, script, _, *more in SCENES:
        game = play(server, setting, script, **dict(*more))
        reopened = server.call("ApplyEvents", {"state": game["state"]})["game"]
        assert reopened["outcome"] == game["outcome"]
        for each in messages_in([game, reopened]):
            assert said(each["wording"]) == each["message"]
            ids.add(each["wording"]["id"])
    assert len(ids) > 40


@pytest.mark.parametrize("method", ["ValidateMove", "AdjudicateGame"])
def test_so_has_one_from_another_method(server, method):
    request = {"move": "Ke2"} if method == "ValidateMove" else {"position": {"moves": ["f3", "e5", "g4", "Qh4"]}}
    (each,) = messages_in(server.call(method, request))
    assert said(each["wording"]) == each["message"]


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("rnbqkbnr/1PPPPP2/8/8/8/8/8/K7 w - - 0 1", 50),
        ("rnbqkbnr/PPPPPPPP/8/8/8/8/8/K7 w - - 0 1", 70),
    ],
)
def test_a_refusal_that_lists_many_moves_can_be_parsed(server, fen, count):
    position = {"fen": fen, "variant": "VARIANT_ANTICHESS"}
    alone = server.call("ValidateMove", {"position": position, "move": "Kb1"})["violation"]
    state = server.call("StartGame", {"position": position})["state"]
    request = {"state": state, "events": [{"player": "COLOR_WHITE", "move": {"text": "Kb1"}}]}
    (result,) = server.call("BatchApplyEvents", {"requests": [request]})["results"]
    (ruling,) = result["response"]["rulings"]
    assert ruling["violation"] == alone
    assert len(alone["candidates"]) == alone["message"].count(" or ") + 1 == count
    assert [said(each["wording"]) for each in (alone, ruling)] == [alone["message"], ruling["message"]]


def test_the_catalogue_has_the_codes_phrases():
    rows = re.findall(r"(?m)^ARBITER_PHRASE\(k(\w+),", (ROOT / "core/wording/catalogue.inc").read_text())
    assert list(CATALOGUE) == rows

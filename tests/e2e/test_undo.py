"""Striking mistaken entries with `supersedes`."""

import pytest

from arbiter import ArbiterError
from tests.support.scripts import at, events_of, online, play, pressed

MISTAKE = 'a reportIllegalMove {"offender": "COLOR_WHITE"}'
OPENING = pressed("e4 e5 Nf3 Nc6")


def undo(server, earlier, newest, script="", **more):
    request = {"state": earlier["state"], "supersedes": newest["state"], "events": events_of(script)}
    answer = server.call("ApplyEvents", request | {"include": {"pgn": True}} | more)
    return answer["game"] | {"state": answer["state"]}


def test_a_struck_incident_no_longer_counts(server):
    earlier, newest = (play(server, "fide 90+0", OPENING + more) for more in ("", MISTAKE))
    game = undo(server, earlier, newest)
    assert int(game["sequence"]) > int(newest["sequence"])
    assert (game["clock"], game["white"]) == (earlier["clock"], earlier["white"])
    assert "struck an entry" in " ".join(game["pgn"].split())
    again = server.call("ApplyEvents", {"state": game["state"], "events": events_of(MISTAKE)})["game"]
    assert again["outcome"]["result"] == "RESULT_ONGOING"
    assert [(incident["kind"], incident.get("count")) for incident in again["incidents"]] == [
        ("KIND_ENTRIES_STRUCK", 1),
        ("KIND_ILLEGAL_MOVE", None),
    ]


def test_entries_that_were_right_are_sent_again_with_their_own_times(server):
    since = "@5 w Bb5; w press"
    earlier, newest = (play(server, "fide 90+0", OPENING + more) for more in ("", f"{MISTAKE}; {since}; @9 b resign"))
    game = undo(server, earlier, newest, since)
    assert (game["ply"], game["outcome"]["score"], game["incidents"][0]["count"]) == (5, "*", 4)
    assert game["clock"]["white"]["remaining"] == "5395s"


def test_a_call_that_only_looks_still_returns_the_new_token(server):
    earlier, newest = (play(server, "fide 90+0", OPENING + more) for more in ("", MISTAKE))
    assert undo(server, earlier, newest, asOf=at(5))["state"] == undo(server, earlier, newest)["state"]


@pytest.mark.parametrize(
    ("setting", "before", "mistake"),
    [
        ("fide 90+0", OPENING, 'a correctPosition {"ply": 0}; w d4'),
        ("fide 90+0", pressed("e4 e5 g1g3 Nc6 d3"), "b claimIllegalMove"),
        ("fide 90+0", OPENING, 'a reportTouch {"offender": "COLOR_BLACK", "squares": ["g8"]}; b Nf6'),
        ("club 90+0", OPENING, '@9 a reportSetup {"fault": "SETUP_FAULT_PIECES"}'),
        ("online 5+0", online("e4 e5 Nf3 Nc6"), "w offerTakeback; b acceptTakeback; " * 2 + "w d4"),
        ("online 5+0", online("e4 e5 Nf3 Nc6 Bb5 a6"), 'a correctPosition {"ply": 0}'),
    ],
)
def test_an_entry_that_took_moves_back_can_be_struck(server, setting, before, mistake):
    earlier, newest = (play(server, setting, before + more) for more in ("", mistake))
    assert newest["fen"] != earlier["fen"] == undo(server, earlier, newest)["fen"]


@pytest.mark.parametrize(
    ("setting", "script", "cause"),
    [
        ("fide 90+0", OPENING, "must be newer"),
        ("fide 90+0", "w e4", "must be newer"),
        ("fide 90+0", pressed("d4 d5 c4 e6 Nc3"), "another game"),
        ("uschess 90+0", OPENING + MISTAKE, "another game"),
    ],
)
def test_only_a_later_token_of_the_same_game_is_superseded(server, setting, script, cause):
    with pytest.raises(ArbiterError, match=cause) as caught:
        undo(server, play(server, "fide 90+0", OPENING), play(server, setting, script))
    assert caught.value.field == "supersedes"


def test_a_damaged_token_is_named(server):
    with pytest.raises(ArbiterError) as caught:
        undo(server, play(server, "fide 90+0", OPENING), {"state": "AAAA"})
    assert (caught.value.field, caught.value.reason) == ("supersedes", "INVALID_STATE")

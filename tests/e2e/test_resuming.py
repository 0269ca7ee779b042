"""Whatever Arbiter writes as PGN, it reads back."""

import base64
import json

from tests.support.scripts import at, events_of, play


def resume(server, pgn):
    return server.call("StartGame", {"resume": {"pgn": pgn}, "time": at(0), "include": {"pgn": True}})


def test_a_ply_with_many_incidents_is_resumed_with_all_its_comments(server):
    game = play(server, "online 3+0", "w e4; " + 'w giveTime {"amount": "15s"}; ' * 23)
    resumed = resume(server, game["pgn"])
    assert resumed["game"]["fen"] == game["fen"]
    request = {"state": resumed["state"], "events": events_of("b e5"), "include": {"pgn": True}}
    pgn = server.call("ApplyEvents", request)["game"]["pgn"]
    assert " ".join(pgn.split()).count("White gave time. Black gets 15 seconds more.") == 23
    assert resume(server, pgn)["game"]["ply"] == 2
    assert b"long_comments" in base64.b64decode(resumed["state"]), "an earlier release must take it for newer"


def test_a_comment_that_grows_in_writing_is_resumed(server):
    game = play(server, "online 3+0", "w e4 " + json.dumps({"comment": "\x01" * 1024}))
    assert resume(server, game["pgn"])["game"]["lastMove"]["comment"] == "\ufffd" * 1024


def test_comments_past_the_limit_for_a_game_are_left_out_with_a_note(server):
    resumed = resume(server, f"1. e4 {{{'x' * 200_000}}} e5 {{{'y' * 100_000}}} 2. Nf3 {{short}} *")
    assert resumed["game"]["lastMove"]["comment"] == "short"
    assert "Comments past the limit of 262144 bytes for a game were left out." in resumed["notes"]

"""Games told as scripts: "w e4; b e5; @61 a claimFlag", where w, b and a are White, Black and the arbiter.

After the sender comes a move, or an event's JSON name and then, if it has any, its fields as JSON. A "?" after the
sender sets `onlyIfOngoing`.
"""

import datetime
import json

from arbiter.v1.event_pb2 import Event
from tests.support.harness import contains, request_for

NOON = datetime.datetime(2026, 1, 1, 12, tzinfo=datetime.UTC)
ACTIONS = {field.json_name for field in Event.DESCRIPTOR.oneofs_by_name["action"].fields}
SENDERS = {"w": {"player": "COLOR_WHITE"}, "b": {"player": "COLOR_BLACK"}, "a": {}}


def at(seconds):
    return (NOON + datetime.timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def shown(seconds):
    """The same instant as JSON gives it back, which is to the millisecond or the second."""
    return at(seconds).replace("000Z", "Z").replace(".000Z", "Z")


def events_of(script):
    events, seconds = [], 0.0
    for step in filter(None, map(str.strip, script.split(";"))):
        if step.startswith("@"):
            time, step = step.split(" ", 1)
            seconds = float(time[1:])
        sender, word, *fields = step.split(" ", 2)
        word = "pressClock" if word == "press" else word
        details = json.loads(fields[0]) if fields else {}
        action = {word: details} if word in ACTIONS else {"move": {"text": word} | details}
        condition = {"onlyIfOngoing": True} if sender.endswith("?") else {}
        events.append({"time": at(seconds)} | SENDERS[sender[0]] | condition | action)
    return events


def online(moves):
    """A script in which the sides in turn, White first, make these moves."""
    return "".join(f"{'wb'[i % 2]} {move}; " for i, move in enumerate(moves.split()))


def pressed(moves):
    """A script in which the sides in turn, White first, make these moves and press."""
    return "".join(f"{'wb'[i % 2]} {move}; {'wb'[i % 2]} press; " for i, move in enumerate(moves.split()))


def start_request(setting, **more):
    """`setting` is a ruleset's name, a time control and a FEN, or the first two; `ruleset` adds overrides."""
    name, control, *fen = setting.split(" ", 2)
    ruleset = {"name": name} | more.pop("ruleset", {})
    control = {"shorthand": control} | more.pop("timeControl", {})
    return {"ruleset": ruleset, "timeControl": control, "position": {"fen": "".join(fen)}, "time": at(0)} | more


def play(server, setting, script, include=None, **more):
    """Sends the events one by one, and returns the last answer, with `last` for its ruling."""
    answer = server.call("StartGame", start_request(setting, **more))
    for events in [[event] for event in events_of(script)] or [[]]:
        request = {"state": answer["state"], "events": events, "include": {"pgn": True} | (include or {})}
        answer = server.call("ApplyEvents", request)
    return answer["game"] | {"last": answer.get("rulings", [{}])[0], "state": answer["state"]}


def forward(server, game, sender, seconds, *events, include=None):
    """Passes on what a player sent. The answer is as from `play`, with all the `rulings`."""
    from_player = SENDERS[sender] | {"time": at(seconds)}
    request = {"state": game["state"], "events": list(events), "fromPlayer": from_player, "include": include or {}}
    answer = server.call("ApplyEvents", request)
    return answer["game"] | {"last": answer["rulings"][-1], "rulings": answer["rulings"], "state": answer["state"]}


def check_scene(server, scene):
    """A scene is a setting, a script, what it leads to, and any more of the StartGame request."""
    setting, script, expected, *more = scene
    game = play(server, setting, script, **dict(*more))
    assert contains(game, expected), game


def findings_in(server, pgn, ruleset):
    request = request_for("ReviewGames", {"options": {"ruleset": {"name": ruleset}, "checkClocks": True}})
    request.pgn = pgn.encode()
    (review,) = server.client.ReviewGames(iter([request]))
    return [finding.message for finding in review.findings]

"""Every public game, refereed through the server."""

import random

import pytest

from tests.support.games import position_of, public_games
from tests.support.harness import request_for
from tests.support.scripts import at

ACCEPTED = 1


def events_for(game, dice):
    """With `dice`, each move is pressed: at once, after the reply, or now and then never."""
    events, late = [], []
    for node in game.mainline():
        player = {"player": "COLOR_BLACK" if node.turn() else "COLOR_WHITE"}
        events += [player | {"move": {"text": node.move.uci()}}]
        if dice and not node.is_end():
            roll = dice.random()
            due, late = late + [player] * (roll < 0.7), [player] * (0.7 <= roll < 0.95)
            events += [presser | {"pressClock": {}} for presser in dice.sample(due, len(due))]
    return [event | {"time": at(i / 4)} for i, event in enumerate(events)]


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("ruleset", ["online", "fide"])
def test_no_irregularity_is_found(server, ruleset):
    dice = random.Random(5) if ruleset == "fide" else None
    for game in public_games():
        start = {"ruleset": {"name": ruleset}, "timeControl": {"shorthand": "3+2"}, "time": at(0)}
        state = server.call("StartGame", start | {"position": position_of(game.board())})["state"]
        answer = server.client.ApplyEvents(
            request_for("ApplyEvents", {"state": state, "events": events_for(game, dice)})
        )
        # A few games go on after a dead position or a fifth occurrence, or end in a board's result signal.
        rulings = [ruling for ruling in answer.rulings if not ruling.message.startswith("The game is over")]
        assert [ruling.message for ruling in rulings if ruling.decision != ACCEPTED] == [], game.headers
        assert not answer.game.irregularities
        assert answer.game.ply == game.end().ply() - game.ply() or answer.game.outcome.score == "1/2-1/2"

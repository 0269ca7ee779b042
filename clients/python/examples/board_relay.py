"""Turns an electronic board's placements, one a line, into a PGN."""

import argparse
import sys

from arbiter import ArbiterError, Client
from arbiter.v1.board_pb2 import Position
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import (
    DECISION_REFUSED,
    RULING_CODE_RESULT_SIGNALLED,
    Include,
    Ruling,
    StartGameRequest,
)
from arbiter.v1.rules_pb2 import RESULT_ONGOING, Ruleset


def as_signalled(signal: Ruling) -> Event:
    reason = "as signalled"
    if signal.facts.squares:
        reason += "; moves are missing"
    elif signal.facts.count:
        reason += f"; ply {signal.facts.count} may be part of the signal"
    return Event(declare_result=Event.DeclareResult(result=signal.facts.result, reason=reason))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("address", metavar="HOST:PORT")
parser.add_argument("fen", nargs="?", default="", help="the starting position, in quotes")
parser.add_argument("--assume", action="store_true", help="where the board missed moves, take a line that fits")
options = parser.parse_args()

with Client(options.address) as client:
    table = client.new_game(StartGameRequest(ruleset=Ruleset(name="fide"), position=Position(fen=options.fen)))
    ruling = Ruling()
    for number, line in enumerate(sys.stdin, 1):
        said = ruling.message
        try:
            (ruling,) = table.send(Event(board=Event.SeeBoard(placement=line, assume=options.assume)))
        except ArbiterError as error:
            if not error.field:
                raise
            print(f"line {number}: {error}", file=sys.stderr)  # A garbled line costs nothing.
            continue
        signalled = ruling.code == RULING_CODE_RESULT_SIGNALLED
        if (signalled or ruling.decision == DECISION_REFUSED) and ruling.message != said:
            print(f"line {number}: {ruling.message}", file=sys.stderr)
        if signalled:
            break  # What follows is packing up.
    table.include = Include(pgn=True)
    is_open = table.game.outcome.result == RESULT_ONGOING
    table.send(*([as_signalled(ruling)] if is_open and ruling.code == RULING_CODE_RESULT_SIGNALLED else []))
    print(table.game.pgn, end="")

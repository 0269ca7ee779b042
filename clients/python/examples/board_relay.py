"""Turns an electronic board's placements, one a line, into a PGN. Usage: python board_relay.py HOST:PORT [FEN]"""

import sys

from arbiter import ArbiterError, Client
from arbiter.v1.board_pb2 import Position
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import (
    DECISION_REFUSED,
    RULING_CODE_RESULT_SIGNALLED,
    Include,
    StartGameRequest,
)
from arbiter.v1.rules_pb2 import RESULT_ONGOING, Ruleset

with Client(sys.argv[1]) as client:
    start = StartGameRequest(ruleset=Ruleset(name="fide"), position=Position(fen="".join(sys.argv[2:])))
    table = client.new_game(start)
    last: list[Event] = []
    for number, line in enumerate(sys.stdin, 1):
        try:
            (ruling,) = table.send(Event(board=Event.SeeBoard(placement=line)))
        except ArbiterError as error:
            if not error.field:
                raise
            print(f"line {number}: {error}", file=sys.stderr)  # A garbled line costs nothing.
            continue
        if ruling.decision == DECISION_REFUSED or ruling.code == RULING_CODE_RESULT_SIGNALLED:
            print(f"line {number}: {ruling.message}", file=sys.stderr)
        if ruling.code == RULING_CODE_RESULT_SIGNALLED:
            if table.game.outcome.result == RESULT_ONGOING:
                doubt = f"; ply {ruling.facts.count} may be part of the signal" if ruling.facts.count else ""
                declared = Event.DeclareResult(result=ruling.facts.result, reason=f"as signalled{doubt}")
                last = [Event(declare_result=declared)]
            break  # What follows is packing up.
    table.include = Include(pgn=True)
    table.send(*last)
    print(table.game.pgn, end="")

"""Referees a short timed game. Usage: python example.py HOST:PORT"""

import sys

from arbiter import Client
from arbiter.v1.board_pb2 import COLOR_BLACK, COLOR_WHITE
from arbiter.v1.clock_pb2 import TimeControl
from arbiter.v1.event_pb2 import Event
from arbiter.v1.game_pb2 import DECISION_REFUSED, StartGameRequest

with Client(sys.argv[1]) as client:
    table = client.new_game(StartGameRequest(time_control=TimeControl(shorthand="1+0")))

    for player, text in [(COLOR_WHITE, "e4"), (COLOR_BLACK, "Ke7"), (COLOR_BLACK, "e5")]:
        ruling = table.move(player, text)  # A backend then keeps table.state in one column.
        print("Refused:" if ruling.decision == DECISION_REFUSED else "Played:", ruling.message)

    # White never moves again. A backend would call table.tick() at flag_time; this skips the wait.
    table.send(Event(time=table.game.flag_time, tick=Event.Plain()))
    print(table.game.outcome.score, table.game.outcome.article)

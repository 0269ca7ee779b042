"""Three replicas behind a real HAProxy, scraped by a real Prometheus."""

import asyncio
import contextlib
import json
import os
import random
import re
import signal
import urllib.parse

import chess
import pytest

import arbiter.aio
from arbiter.v1 import game_pb2
from tests.support.harness import HTTP, ROOT, Server, call, free_port, request_for, run, running, wait_for

GAMES = 1000


class Fleet:
    def __init__(self, stack):
        self._stack = stack
        self.ports = [(free_port(), free_port()) for _ in range(3)]
        self.address = f"127.0.0.1:{free_port()}"
        self.servers = {}
        settings = {"ARBITER_FRONTEND": self.address}
        for number, (port, metrics) in enumerate(self.ports, 1):
            settings |= {f"ARBITER_{number}": f"127.0.0.1:{port}", f"ARBITER_{number}_METRICS_PORT": str(metrics)}
        self.start(0)
        self.start(1)
        stack.enter_context(running("/usr/sbin/haproxy", "-f", ROOT / "deploy/haproxy.cfg", env=os.environ | settings))

    def start(self, i):
        flags = [f"--listen=127.0.0.1:{self.ports[i][0]}", f"--metrics_listen=127.0.0.1:{self.ports[i][1]}"]
        self.servers[i] = self._stack.enter_context(Server(*flags, "--drain_delay=1s"))

    def calls(self, i):
        """Those of ApplyEvents, whether or not they came in batches."""
        return self.servers[i].metric("arbiter_rulings_total")

    def restart(self, i, how):
        self.servers[i].stop(how)
        self.start(i)
        wait_for(lambda: self.calls(i) > 200)


@pytest.fixture
def fleet():
    with contextlib.ExitStack() as stack:
        yield Fleet(stack)


def script():
    dice, board = random.Random(3), chess.Board()
    while len(board.move_stack) < 80 and not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
    return [move.uci() for move in board.move_stack]


def event(ply, moves):
    """A game's events never run out: after its moves, time passes."""
    action = {"player": 1 + ply % 2, "move": {"text": moves[ply], "ply": ply + 1}} if ply < len(moves) else {"tick": {}}
    return {"time": f"2026-01-01T12:{ply // 60:02}:{ply % 60:02}Z", **action}


def start(number):
    return {"timeControl": {"pgn": f"{4000 + number}+1"}, "time": "2026-01-01T12:00:00Z"}


def play_through(fleet, server, disturbance, retries):
    """Plays the games at once while `disturbance` runs, then checks each against an undisturbed server."""
    moves = script()
    events = [request_for("ApplyEvents", {"events": [event(ply, moves)]}).events for ply in range(1000)]

    async def play(client, number, over):
        state, ply = (await client.StartGame(request_for("StartGame", start(number)))).state, 0
        while not over.done() and ply < len(events):
            state = (await client.ApplyEvents(game_pb2.ApplyEventsRequest(state=state, events=events[ply]))).state
            ply += 1
        return state, ply

    async def main():
        async with arbiter.aio.Client(fleet.address) as client:
            await client.ListRulesets(request_for("ListRulesets", {}))
            async with arbiter.aio.grpc.aio.insecure_channel(fleet.address, [("grpc.enable_retries", 0)]) as bare:
                over = asyncio.create_task(asyncio.to_thread(disturbance))
                stub = client if retries else arbiter.aio.ArbiterServiceStub(bare)
                return (await asyncio.gather(over, *(play(stub, number, over) for number in range(GAMES))))[1:]

    for number, (state, plies) in enumerate(asyncio.run(main())):
        fresh = server.client.StartGame(request_for("StartGame", start(number))).state
        replay = game_pb2.ApplyEventsRequest(state=fresh, events=[each[0] for each in events[:plies]])
        assert plies > 0
        assert server.client.ApplyEvents(replay).state == state


def test_a_new_replica_gets_its_share_and_a_rolling_restart_fails_no_call(fleet, server):
    def roll():
        fleet.start(2)
        wait_for(lambda: fleet.calls(2) > 0)
        before = [fleet.calls(i) for i in range(3)]
        wait_for(lambda: fleet.calls(0) > before[0] + 2000)
        gained = [fleet.calls(i) - before[i] for i in range(3)]
        assert gained[2] > 0.25 * sum(gained)
        for i in range(3):
            fleet.restart(i, signal.SIGTERM)

    play_through(fleet, server, roll, retries=False)


def test_killing_a_replica_loses_no_game(fleet, server):
    def kill():
        fleet.start(2)
        wait_for(lambda: fleet.calls(1) > 2000)
        fleet.restart(1, signal.SIGKILL)

    play_through(fleet, server, kill, retries=True)


def test_every_dashboard_query_returns_data(fleet, tmp_path):
    fleet.start(2)
    targets = [each.metrics_address for each in fleet.servers.values()]
    job = {"job_name": "arbiter", "scrape_interval": "1s", "static_configs": [{"targets": targets}]}
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [job]}))
    address = f"127.0.0.1:{free_port()}"
    panels = json.loads((ROOT / "deploy/monitoring/dashboard.json").read_text())["panels"]

    def has_data(query):
        call(client, "BatchValidateMove", {"requests": [{"move": "e4"}, {"move": "e5"}]})
        call(client, "AdjudicateGame", {"flagged": ["COLOR_WHITE"]})
        call(client, "AnalyzeWinnability", {"winner": "COLOR_WHITE"})
        with contextlib.suppress(arbiter.ArbiterError):
            call(client, "ValidateMove", {})
        query = query.replace("$job", "arbiter").replace("$__rate_interval", "1m")
        answer = json.load(HTTP.open(f"http://{address}/api/v1/query?" + urllib.parse.urlencode({"query": query})))
        return any(series["value"][1] != "NaN" for series in answer["data"]["result"])

    with (
        arbiter.Client(fleet.address) as client,
        running(
            "prometheus",
            f"--web.listen-address={address}",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            cwd=tmp_path,
        ),
    ):
        wait_for(lambda: has_data("sum(up) == 3"), 60)
        for panel in panels:
            wait_for(lambda panel=panel: has_data(panel["targets"][0]["expr"]))


def test_the_metrics_pass_promtool(server):
    server.call("ValidateMove", {"move": "e4"})
    run("promtool", "check", "metrics", input=server.page())


def test_each_alert_fires_and_uses_real_metrics(server):
    rules = (ROOT / "deploy/helm/arbiter/files/alerts.yaml").read_text()
    cases = ROOT / "tests/deploy/alerts_test.yaml"
    run("promtool", "test", "rules", cases)
    assert set(re.findall(r"alert: (\w+)", rules)) == set(re.findall(r'alertname="(\w+)"', cases.read_text()))
    for name in re.findall(r"\b(?:arbiter_|grpc_server_|process_)\w+", rules):
        server.metric(name)

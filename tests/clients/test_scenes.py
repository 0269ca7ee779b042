"""Every game handle plays the scenes of scenes.toml, which says how they are written."""

import contextlib
import datetime
import itertools
import json
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.clients.driving import driving
from tests.support.harness import Server, free_port

SCENES = tomllib.loads(Path(__file__).with_name("scenes.toml").read_text())
YEAR_2100_MS = 4_102_444_800_000


def fits(actual, expected):
    """As `contains`, where false means absent, and a pair of numbers is a range."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(fits(actual.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return actual is not None and expected[0] <= float(str(actual).removesuffix("s")) <= expected[1]
    return actual is None if expected is False else actual == expected


class Stage:
    """One client's driver, with a server of its own."""

    def __init__(self, stack, installed):
        self.stack, self.address = stack, f"127.0.0.1:{free_port()}"
        self.server = stack.enter_context(Server(f"--listen={self.address}"))
        self.driver = stack.enter_context(driving(installed, self.address))
        self.lines, self.outcomes = itertools.count(), {}

    def begin(self, do, at=None, timeout=0):
        name, method, player, *rest = do.split(" ", 3)
        received = 0 if at is None else self.zero + round(at * 1000)
        words = (name, method, "-wb".index(player), received, round(timeout * 1000), "".join(rest))
        self.driver.write("Handle", line := next(self.lines), *words)
        return line

    def outcome(self, line):
        while line not in self.outcomes:
            self.outcomes.update([self.driver.read()])
        return self.outcomes.pop(line)

    def calls(self):
        return self.server.metric("grpc_server_started_total", grpc_method="ApplyEvents")

    def check(self, step, outcome):
        expected = {key: step[key] for key in ("game", "answer") if key in step} | {"error": step.get("error", False)}
        if "code" in step:
            expected["answer"] = {"code": f"RULING_CODE_{step['code']}"}
        assert "game" in outcome or "error" in outcome, outcome
        assert fits(outcome, expected), (step, outcome)
        for left, wanted in zip(outcome.get("left", ()), step.get("left", ()), strict=False):
            assert fits(left / 1000, wanted), (step, outcome["left"])
        assert "flag" not in step or fits((outcome["flagTime"] - self.zero) / 1000, step["flag"]), (step, outcome)

    def play(self, scene):
        if self.server.process.poll() is not None:
            self.server = self.stack.enter_context(Server(f"--listen={self.address}"))
        self.zero = time.time_ns() // 1_000_000 if scene.get("live") else YEAR_2100_MS
        began = datetime.datetime.fromtimestamp(0, datetime.UTC) + datetime.timedelta(milliseconds=self.zero)
        start = {"timeControl": {"shorthand": "1+0"}, "time": f"{began:%Y-%m-%dT%H:%M:%S.%fZ}"} | scene.get("start", {})
        self.check({}, self.outcome(self.begin(f"a new - {json.dumps(start)}")))
        left_for_later = {}
        for step in scene["steps"]:
            if "sleep" in step:
                time.sleep(step["sleep"])
            elif step.get("server") == "kill":
                self.server.process.kill()
                self.server.process.wait()
            elif "server" in step:
                self.server = self.stack.enter_context(Server(f"--listen={self.address}"))
            elif "ends" in step:
                self.check(step, self.outcome(left_for_later[step["ends"]]))
            else:
                before = "calls" in step and self.calls()
                line = self.begin(step["do"], step.get("at"), step.get("timeout", 0))
                if step.get("later"):
                    left_for_later[step["do"].split()[0]] = line
                    continue
                self.check(step, self.outcome(line))
                assert "calls" not in step or self.calls() - before == step["calls"], step


@pytest.fixture(scope="module")
def stages(every_client):
    with contextlib.ExitStack() as stack:
        yield {language: Stage(stack, installed) for language, installed in every_client.items()}


@pytest.mark.parametrize("name", SCENES)
def test_scene(stages, name):
    scene = SCENES[name]
    with ThreadPoolExecutor(len(stages)) as pool:
        plays = {
            language: pool.submit(stage.play, scene)
            for language, stage in stages.items()
            if language != "cpp" or "needs" not in scene
        }
    failures = [f"{language}: {play.exception()!r}" for language, play in plays.items() if play.exception()]
    assert not failures, "\n".join(failures)

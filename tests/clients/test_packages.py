"""Each package, installed in an empty directory, against the real server."""

import contextlib
import json
import re
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

from arbiter.v1.board_pb2 import ValidateMoveResponse
from tests.clients.driving import CLEAN, DIST, EXAMPLE_GAME, bazel_run, cpp, driving, python, python_example, typescript
from tests.support.conformance import check_conformance
from tests.support.harness import ROOT, Server, free_port, run, wait_for


def test_the_example(installed, server):
    assert run(*installed[0], server.address, env=CLEAN).stdout == EXAMPLE_GAME


def test_the_conformance_suite(installed, server):
    with driving(installed, server.address) as send:
        check_conformance(send)


def test_a_game_survives_a_restart(installed):
    address = f"127.0.0.1:{free_port()}"
    with driving(installed, address) as send, contextlib.ExitStack() as stack:
        with Server(f"--listen={address}") as first:
            state = send("StartGame", {})["response"]["state"]
            first.process.kill()
            first.process.wait()
        # The move goes out while nothing is listening.
        request = {"state": state, "events": [{"player": "COLOR_WHITE", "move": {"text": "e4"}}]}
        answer = send("ApplyEvents", request, lambda: stack.enter_context(Server(f"--listen={address}")))
        assert answer["response"]["game"]["ply"] == 1


@contextlib.contextmanager
def mock_server(first_call):
    """Gives its address and the requests it got. Every call but the first is answered at once."""
    calls = []

    def answer(request, context):
        calls.append(request)
        if len(calls) == 1:
            first_call(context)
        return ValidateMoveResponse(legal=True).SerializeToString()

    methods = {"ValidateMove": grpc.unary_unary_rpc_method_handler(answer)}
    mock = grpc.server(
        ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler("arbiter.v1.ArbiterService", methods)]
    )
    address = f"127.0.0.1:{mock.add_insecure_port('127.0.0.1:0')}"
    mock.start()
    try:
        yield address, calls
    finally:
        mock.stop(0)


def test_an_answer_that_breaks_off_is_asked_for_again(installed):
    if installed == cpp(None):
        pytest.skip("the C++ client is the bare stub")

    # As a proxy does when a replica dies between an answer's headers and its end.
    def break_off(context):
        context.send_initial_metadata([("content-language", "en")])
        context.abort(grpc.StatusCode.UNKNOWN, "Stream removed")

    with mock_server(break_off) as (address, calls), driving(installed, address) as send:
        assert send("ValidateMove", {"move": "e4"})["response"]["legal"]
    assert calls == 2 * calls[:1]


@pytest.mark.parametrize("code", ["UNAVAILABLE", "CANCELLED", "RESOURCE_EXHAUSTED"])
def test_a_request_as_large_as_the_limit_is_retried(installed, code):
    with (
        mock_server(lambda context: context.abort(grpc.StatusCode[code], "not now")) as (address, calls),
        driving(installed, address) as send,
    ):
        assert send("ValidateMove", {"move": "e" * ((4 << 20) - 100)})["response"]["legal"]
    assert len(calls) == 2


@pytest.mark.parametrize(("env", "seconds"), [({}, 30), ({"TIMEOUT": "120"}, 120)])
def test_thirty_seconds_is_a_default_and_the_server_is_told(installed, env, seconds):
    told = []
    with (
        mock_server(lambda context: told.append(context.time_remaining())) as (address, _),
        driving(installed, address, **env) as send,
    ):
        send("ValidateMove", {"move": "e4"})
    assert seconds - 20 < told[0] <= seconds + 2


def test_no_call_fails_while_its_replica_restarts(installed):
    address, done, answers = f"127.0.0.1:{free_port()}", threading.Event(), []

    def keep_calling(send):
        while not done.is_set():
            answers.append(send("ValidateMove", {"move": "e4"}))

    with driving(installed, address) as send, ThreadPoolExecutor() as pool:
        caller = None
        try:
            for last in [False] * 5 + [True]:
                with Server(f"--listen={address}") as replica:
                    caller = caller or pool.submit(keep_calling, send)
                    wait_for(lambda replica=replica: replica.metric("grpc_server_handled_total") > 20)
                    if last:
                        done.set()
                        caller.result()
        finally:
            done.set()
    assert [answer for answer in answers if "error" in answer] == []


def test_python_installs_from_git(tmp_path, server):
    assert python_example(tmp_path, f"git+file://{ROOT}#subdirectory=clients/python", server) == EXAMPLE_GAME


def test_each_package_has_the_catalogue_where_the_manual_says(install):
    catalogue = json.loads((ROOT / "clients/messages.json").read_text())
    show = "from importlib.resources import files; print(files('arbiter').joinpath('messages.json').read_text())"
    assert json.loads(run(install(python)[0][0], "-c", show, env=CLEAN).stdout) == catalogue
    show = "import m from 'arbiter-client/messages.json' with { type: 'json' }; console.log(JSON.stringify(m))"
    folder = Path(install(typescript)[0][1]).parent
    assert json.loads(run("node", "--input-type=module", "-e", show, cwd=folder).stdout) == catalogue
    assert json.loads(zipfile.ZipFile(next(DIST.glob("*.jar"))).read("arbiter/client/messages.json")) == catalogue
    assert json.loads((DIST / "go/src/arbiter.example/go/messages.json").read_text()) == catalogue


def test_another_workspace_builds_on_core_as_the_manual_says(tmp_path):
    section = (ROOT / "docs/clients.md").read_text()
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).stdout.strip()
    for text, name in re.findall(
        r"```\w+\n((?:#|//) (WORKSPACE|BUILD|\.bazelrc|main\.cc)\n.*?)```", section, re.DOTALL
    ):
        (tmp_path / name).write_text(text.replace("ARBITER_URL", f"file://{ROOT}").replace("COMMIT", commit))
    shutil.copytree(ROOT / "third_party/no_java", tmp_path / "no_java")
    assert bazel_run(tmp_path, "//:main") == "White is checkmated.\n"

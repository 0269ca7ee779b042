"""Each earlier release's examples, on its own clients, against this server."""

import os
import shutil
import sys

import pytest

from tests.clients.driving import CLEAN, EXAMPLE_GAME, bazel_run, go_example, python_example, typescript_example
from tests.support.harness import ROOT, run

# The first two releases have no tag.
RELEASES = ["77ce8c8", "2ad4b41", *run("git", "tag", "--list", "v*", cwd=ROOT).stdout.split()]


@pytest.fixture(scope="module", params=RELEASES)
def earlier(request, tmp_path_factory):
    """A clone of the release, with the packages that its own script builds."""
    folder = tmp_path_factory.mktemp("earlier")
    run("git", "clone", "--no-checkout", ROOT, folder)
    run("git", "checkout", request.param, cwd=folder)
    for name in ["environment.yml", "third_party/environments/clients.yml"]:
        shutil.copy(ROOT / name, folder / name)  # Today's tools, so that no second environment is made.
    run(folder / "clients/build.sh", env=CLEAN)
    return folder


def test_the_api_breaks_nothing(earlier):
    run("buf", "breaking", ROOT / "proto", "--against", earlier / "proto")


def test_python(earlier, server, tmp_path):
    assert python_example(tmp_path, next(earlier.glob("dist/*.whl")), server, earlier) == EXAMPLE_GAME


def test_typescript(earlier, server, tmp_path):
    assert typescript_example(tmp_path, next(earlier.glob("dist/*.tgz")), server, earlier) == EXAMPLE_GAME


def test_go(earlier, server):
    assert go_example(earlier / "dist/go", server) == EXAMPLE_GAME


def test_java(earlier, server):
    path = f"{next(earlier.glob('dist/*.jar'))}:{os.environ['CLASSPATH']}"
    example = earlier / "clients/java/example/Example.java"
    assert run("java", "-cp", path, example, server.address).stdout == EXAMPLE_GAME


def test_cpp(earlier, server):
    assert bazel_run(earlier, "//clients/cpp:example", "--", server.address) == EXAMPLE_GAME


def test_the_recipes(earlier, server, tmp_path):
    examples = earlier / "clients/python/examples"
    if not examples.exists():
        pytest.skip("1.0.0 had none")
    env = CLEAN | {"PYTHONPATH": str(earlier / "clients/python")}

    def recipe(name, *arguments, given=""):
        return run(sys.executable, examples / name, server.address, *arguments, input=given, env=env).stdout

    move = '{"game": "a", "player": "COLOR_WHITE", "move": {"text": "e4"}}\n'
    assert '"ply": 1' in recipe("site_backend.py", tmp_path / "games.db", given=move)
    assert "1. e4" in recipe("board_relay.py", given="rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\n")
    match = recipe("engine_match.py", "/usr/games/stockfish", "/usr/games/stockfish", "1+0.01", "e4", "c5")
    assert match.count("[Result ") == 2
    assert '[Result "*"]' not in match

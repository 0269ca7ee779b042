"""Installs each package in an empty directory, with a driver that makes calls through it.

A driver reads lines, and prints JSON lines. TIMEOUT is the seconds for each call, and NO_BATCHING turns that off.
  METHOD JSON       One call. It prints {"response": ...} or {"error": {"code", "field", "reason"}}.
  Together CALL...  A ValidateMove for each "move,timeout,cancel,traceparent" at once, with times in ms. As each
                    ends it prints [index, SAN or "code:field"].
  Closing CALL...   The same, closing the client as soon as they are made. Java and TypeScript only.
  Handle ID NAME METHOD PLAYER RECEIVED TIMEOUT REST
                    Calls a method of the handle with this name, and reads on while that runs. PLAYER is a color's
                    number, RECEIVED and TIMEOUT are in ms, and 0 is none. It prints [ID, {"error": ...}], or
                    [ID, {"answer", "game", "flagTime", "left"}] with times in ms. Besides the handle's methods:
                      new REQUEST   a fresh client, a game, and a store that has its token
                      open, stored  another handle on that store
                      store MS      the store takes so long to save; with -1 it refuses
                      close, cancel the client's two ways to close
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.harness import BIN, ROOT, run, running

DIST, DRIVERS = ROOT / "dist", ROOT / "tests/clients/drivers"
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
# What the example prints, in every language.
EXAMPLE_GAME = """Played: White plays e4.
Refused: Black's own pawn stands on e7.
Played: Black plays e5.
0-1 FIDE 6.9
"""


def pip_install(folder, source):
    """The dependencies are the environment's."""
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", source, env=CLEAN)
    return python


def npm_install(folder, source):
    (folder / "package.json").write_text("{}")
    run("npm", "install", "--no-audit", "--no-fund", source, cwd=folder)


def python_example(folder, source, server, checkout=ROOT):
    """What the checkout's example prints, with the client installed from `source`."""
    example = shutil.copy(checkout / "clients/python/example.py", folder)
    return run(pip_install(folder, source), example, server.address, env=CLEAN).stdout


def typescript_example(folder, source, server, checkout=ROOT):
    npm_install(folder, source)
    return run("node", shutil.copy(checkout / "clients/typescript/example.mts", folder), server.address).stdout


def go_example(gopath, server):
    env = CLEAN | {"GOPATH": f"{gopath}:/usr/share/gocode"}
    return run(os.environ["GO"], "run", "arbiter.example/go/example", server.address, env=env).stdout


def bazel_run(workspace, *arguments):
    """What a program of another workspace prints. Its build is removed afterwards."""
    root = Path(os.environ["CONDA_PREFIX"], "share/bazel")
    bazel = ["bazel-real", "--batch", f"--output_user_root={root}"]
    try:
        return run(*bazel, "run", *arguments, cwd=workspace).stdout
    finally:
        run(*bazel, "clean", "--expunge", cwd=workspace, check=False)


# Each returns the commands that run its example and its driver.
def python(folder, style="blocking"):
    interpreter = pip_install(folder, next(DIST.glob("*.whl")))
    return [interpreter, shutil.copy(ROOT / "clients/python/example.py", folder)], [
        interpreter,
        DRIVERS / "driver.py",
        style,
    ]


def python_asyncio(folder):
    return python(folder, "asyncio")


def go(folder):
    shutil.copytree(DIST / "go", folder, dirs_exist_ok=True)
    shutil.copytree(DRIVERS / "go", folder / "src/driver")
    run(
        os.environ["GO"],
        "install",
        "driver",
        "arbiter.example/go/example",
        env=CLEAN | {"GOPATH": f"{folder}:/usr/share/gocode"},
    )
    return [folder / "bin/example"], [folder / "bin/driver"]


def java(folder):
    path = f"{folder}:{shutil.copy(next(DIST.glob('*.jar')), folder)}:{os.environ['CLASSPATH']}"
    run("javac", "-cp", path, "-d", folder, ROOT / "clients/java/example/Example.java", *DRIVERS.glob("*.java"))
    return ["java", "-cp", path, "Example"], ["java", "-cp", path, "Driver"]


def typescript(folder):
    npm_install(folder, next(DIST.glob("*.tgz")))
    example, driver = (
        shutil.copy(source, folder) for source in (ROOT / "clients/typescript/example.mts", DRIVERS / "driver.mjs")
    )
    shutil.copy(DRIVERS / "handles.mjs", folder)
    run(
        ROOT / "clients/typescript/node_modules/.bin/tsc",
        "--strict",
        "--noEmit",
        *("--module", "nodenext"),
        example,
        cwd=folder,
    )
    return ["node", example], ["node", driver]


def cpp(_):
    return [BIN / "clients/cpp/example"], [BIN / "tests/clients/driver"]


class Driver:
    def __init__(self, process):
        self._process = process

    def write(self, *words):
        print(*words, file=self._process.stdin, flush=True)

    def read(self):
        return json.loads(self._process.stdout.readline())

    def __call__(self, method, request, meanwhile=lambda: None):
        self.write(method, json.dumps(request))
        meanwhile()
        return self.read()

    def outcomes(self, count):
        return dict(self.read() for _ in range(count))

    def together(self, calls):
        self.write("Together", *calls)
        outcomes = self.outcomes(len(calls))
        return [outcomes[i] for i in range(len(calls))]


@contextlib.contextmanager
def driving(installed, address, *wrapper, **env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": None}
    with running(*wrapper, *installed[1], address, **pipes, text=True, env=CLEAN | env) as process:
        yield Driver(process)

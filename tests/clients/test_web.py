"""The HTTP door from JavaScript: an independent Connect client, an OpenAPI validator, and the console in Chromium.

The example site is tested in Chromium too, and what only the TypeScript handle has is tested in Node.
"""

import json
import os
import random
import shutil
import subprocess

import pytest

from tests.support.conformance import check_conformance
from tests.support.connect import fetch
from tests.support.games import public_games
from tests.support.harness import ROOT, SERVER, run, running
from tests.support.slips import KINDS, moves_of, movetext, review, sans_of, slip


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/clients/web", tmp_path_factory.mktemp("web"), dirs_exist_ok=True)
    run("npm", "install", "--no-audit", "--no-fund", next(ROOT.glob("dist/*.tgz")), cwd=folder)
    return folder


def check_node_tests(web, file, **env):
    assert "# fail 0" in run("node", "--test", "--test-reporter=tap", file, cwd=web, env=os.environ | env).stdout


@pytest.mark.parametrize("encoding", ["json", "binary"])
def test_the_conformance_suite_through_connect_web(web, server, encoding):
    command = ["node", "connect_driver.mjs", f"http://{server.http_address}", encoding]
    with running(*command, cwd=web, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=None, text=True) as driver:

        def send(method, request):
            print(method, json.dumps(request), file=driver.stdin, flush=True)
            return json.loads(driver.stdout.readline())

        check_conformance(send)


def test_the_openapi_document_is_valid(web, server):
    (web / "openapi.json").write_bytes(fetch(server.http_address, "/openapi.json").body)
    assert json.loads(run("node_modules/.bin/validate-api", "openapi.json", cwd=web).stdout)["valid"]


@pytest.mark.parametrize("part", ["board", "refereeing", "calls", "links", "mate", "review"])
def test_the_console(web, server, part):
    check_node_tests(web, f"console/{part}.test.mjs", CONSOLE=f"http://{server.http_address}/")


@pytest.mark.usefixtures("data")
def test_a_finding_in_the_console_leads_to_the_move_that_was_changed(web, server):
    dice, cases = random.Random(28), []
    originals = sans_of(dice.sample(public_games(), 300))
    while len(cases) < 200:
        games = [(sans, slip(dice.choice(KINDS), sans, dice)) for sans in dice.choices(originals, k=100)]
        reviews = review("".join(movetext(slipped) for _, slipped in games), "--repair")
        for (sans, slipped), each in zip(games, reviews, strict=True):
            if each.get("repaired") and moves_of(each["pgn"]) == sans:
                ply = next(i for i, pair in enumerate(zip(sans, slipped, strict=False)) if pair[0] != pair[1])
                cases.append({"pgn": movetext(slipped), "move": f"{ply // 2 + 1}{'.…'[ply % 2]} {sans[ply]}"})
    (web / "slips.json").write_text(json.dumps(cases[:200]))
    check_node_tests(web, "console/slips.test.mjs", CONSOLE=f"http://{server.http_address}/", SLIPS="slips.json")


def test_the_typescript_handle(web, server):
    check_node_tests(web, "handle.test.mjs", ARBITER=server.address)


def test_games_on_the_example_site(web, tmp_path):
    site = ["node", ROOT / "clients/site/run.ts", SERVER, tmp_path / "site.db", 0]
    check_node_tests(web, "site.test.mjs", SITE=json.dumps(list(map(str, site))))

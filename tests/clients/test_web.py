"""The HTTP door from JavaScript: an independent Connect client, an OpenAPI validator, and the console in Chromium.

The example site is tested in Chromium too, and what only the TypeScript handle has is tested in Node.
"""

import json
import os
import shutil
import subprocess

import pytest

from tests.support.conformance import check_conformance
from tests.support.connect import fetch
from tests.support.harness import ROOT, SERVER, run, running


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


def test_each_job_of_the_console(web, server):
    check_node_tests(web, "console.test.mjs", CONSOLE=f"http://{server.http_address}/")


def test_the_typescript_handle(web, server):
    check_node_tests(web, "handle.test.mjs", ARBITER=server.address)


def test_games_on_the_example_site(web, tmp_path):
    site = ["node", ROOT / "clients/site/run.ts", SERVER, tmp_path / "site.db", 0]
    check_node_tests(web, "site.test.mjs", SITE=json.dumps(list(map(str, site))))

"""One version, which everything carries."""

import json
import runpy
import shutil
import sys

import pytest

from tests.support.harness import CLI, HTTP, ROOT, SERVER, run

SCRIPT = "deploy/release/version.py"
TABLES = runpy.run_path(ROOT / SCRIPT)
VERSION = TABLES["find"](ROOT, *TABLES["SOURCE"])[1]
COPIES = sorted({path for path, _ in TABLES["COPIES"]})


@pytest.fixture
def checkout(tmp_path):
    """A copy of the files that hold a version."""
    for path in [SCRIPT, "core/base/version.h", "CHANGELOG.md", *COPIES]:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, tmp_path / path)
    return tmp_path


def script(root, *arguments):
    return run(sys.executable, root / SCRIPT, *arguments, check=False)


def test_the_packages_the_chart_and_the_changelog_have_it():
    done = script(ROOT)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_programs_have_it(server):
    assert run(CLI, "--version").stdout == f"arbiter {VERSION}\n"
    assert run(SERVER, "--version").stdout == f"arbiter-server {VERSION}\n"
    assert server.metric("arbiter_build_info", version=VERSION) == 1
    assert json.load(HTTP.open(f"http://{server.http_address}/openapi.json"))["info"]["version"] == VERSION


def test_it_has_golden_tokens():
    assert (ROOT / f"tests/golden/{VERSION}.json").exists()


@pytest.mark.parametrize("path", [*COPIES, "CHANGELOG.md"])
def test_a_copy_that_differs_is_named(checkout, path):
    (checkout / path).write_text((checkout / path).read_text().replace(VERSION, "0.9.0"))
    done = script(checkout)
    assert done.returncode == 1
    assert f"{path} has 0.9.0, but core/base/version.h has {VERSION}" in done.stderr


def test_a_new_version_changes_nothing_else(checkout):
    (checkout / "CHANGELOG.md").write_text("## 10.0.0\n")
    assert script(checkout, "10.0.0").returncode == 0
    for path in ["core/base/version.h", *COPIES]:
        written = (checkout / path).read_text()
        assert "10.0.0" in written
        assert written.replace("10.0.0", VERSION) == (ROOT / path).read_text()


@pytest.mark.parametrize(
    ("version", "cause"),
    [("v10.0", "is not a version"), ("1.0.1", "is lower than"), ("10.0.0", 'first add "## 10.0.0"')],
)
def test_a_wrong_version_is_refused_before_anything_is_written(checkout, version, cause):
    assert cause in script(checkout, version).stderr
    assert script(checkout).returncode == 0
    assert VERSION in (checkout / "core/base/version.h").read_text()

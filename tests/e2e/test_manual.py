"""The manual's commands run, and what it names exists."""

import re
import shutil
import sys

import pytest

from tests.support.harness import CLI, ROOT, SERVER, request_for, run
from tests.support.manual import PAGES, blocks, is_shown, on_server, tutorial_programs


@pytest.mark.parametrize(
    "session",
    [part for block in blocks("console") for part in re.split(r"(?m)^\$ ", block)[1:]],
    ids=lambda text: text[:40],
)
def test_a_command_prints_what_is_shown(server, session):
    command, shown = session.replace("\\\n", "").split("\n", 1)
    if command.startswith("helm") and not shutil.which("helm"):
        pytest.skip("helm comes with ./dev test-deploy")
    command = on_server(command.replace("./dev cli", str(CLI)), server)
    printed = run("bash", "-c", f"exec 2>&1; {command}", check=False, cwd=ROOT).stdout
    assert shown
    assert is_shown(printed, shown), printed


def test_output_may_be_left_out_only_where_a_cut_is_marked():
    assert is_shown("a\nb\nc\n", "a\n[...]\nc\n")
    assert not is_shown("a\nb\nc\n", "a\nc\n")
    assert not is_shown("a\nb\nc\n", "[...]\nb\n")


@pytest.mark.parametrize(("program", "shown"), tutorial_programs("python"), ids=["online", "board"])
def test_the_tutorials_python_prints_what_is_shown(server, program, shown):
    assert run(sys.executable, "-c", on_server(program, server)).stdout == shown


@pytest.mark.parametrize("word", ["sqlite3", "supersedes", "except ArbiterError"])
def test_a_whole_program_runs(server, word):
    (program,) = [block for block in blocks("python") if word in block]
    run(sys.executable, "-c", program, server.address)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]


def test_each_rule_names_a_real_test():
    sources = "".join(path.read_text() for path in ROOT.glob("core/**/*_test.cc"))
    named = re.findall(r"`(\w+Test)\.(\w+)`", (ROOT / "docs/rules.md").read_text())
    assert len(named) > 60
    assert [name for name in named if "({}, {})".format(*name) not in sources] == []


def test_the_tables_of_rulesets_agree_with_the_rulesets(server):
    """Two rulesets have the same words in a row exactly if they have the same values in its fields."""
    page = (ROOT / "docs/rulesets.md").read_text()
    values = {}
    for ruleset in server.client.ListRulesets(request_for("ListRulesets", {})).rulesets:
        for field, value in ruleset.ListFields():
            values.setdefault(ruleset.name, {}).setdefault(re.sub("^(rapid|blitz)_", "", field.name), []).append(value)
    differing = {
        field for field, value in values["online"].items() if any(each[field] != value for each in values.values())
    }
    assert {field for field in differing - {"name"} if f"`{field}`" not in page} == set()
    tables = re.findall(r"(?m)^\| \| (`.*) Fields \|\n.*\n((?:\|.*\n)+)", page)
    assert [name for head, _ in tables for name in re.findall(r"`(\w+)`", head)] == list(values)
    for head, rows in tables:
        for row in rows.splitlines():
            _, *cells, fields = row.strip("|").split("|")
            held = [
                [values[name][field] for field in re.findall(r"\w+", fields)] for name in re.findall(r"`(\w+)`", head)
            ]
            assert [cells.index(cell) for cell in cells] == [held.index(value) for value in held], row


def test_the_flags_and_metrics_it_names_exist(server):
    page = (ROOT / "docs/operations.md").read_text()
    flags = run(SERVER, "--help", check=False).stdout
    assert [flag for flag in re.findall(r"`(--\w+)`", page) if flag + " " not in flags] == []
    assert [
        name for name in re.findall(r"`((?:arbiter|grpc_server)_\w+)`", page) if f"# TYPE {name} " not in server.page()
    ] == []

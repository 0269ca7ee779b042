"""The manual's commands run, and what it names exists."""

import re
import shutil
import sys

import pytest

from tests.support.harness import CLI, ROOT, SERVER, request_for, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.mark.parametrize(
    "session",
    [part for block in blocks("console") for part in re.split(r"(?m)^\$ ", block)[1:]],
    ids=lambda text: text[:40],
)
def test_a_command_prints_what_is_shown(server, session):
    command, *shown = session.replace("\\\n", "").splitlines()
    if command.startswith("helm") and not shutil.which("helm"):
        pytest.skip("helm comes with ./dev test-deploy")
    command = command.replace("./dev cli", str(CLI)).replace("127.0.0.1:50051", server.address)
    command = command.replace("127.0.0.1:8080", server.http_address)
    printed = run("bash", "-c", command, check=False, cwd=ROOT).stdout
    assert shown
    for line in shown:
        assert line in printed


@pytest.mark.parametrize("word", ["sqlite3", "supersedes"])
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


def test_every_package_has_the_servers_version():
    version = run(CLI, "--version").stdout.split()[1]
    for path in (
        "clients/python/pyproject.toml",
        "clients/java/pom.xml",
        "clients/typescript/package.json",
        "deploy/helm/arbiter/Chart.yaml",
    ):
        assert re.search(rf"[vV]ersion\W+{re.escape(version)}", (ROOT / path).read_text()), path

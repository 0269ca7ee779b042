import json

import pytest

from tests.support.harness import CLI, run

COMMANDS = [
    (["validate", "e4", "e5", "Nf3"], 0, "Legal: Nf3 (g1f3)"),
    (
        ["validate", "--fen", "4k3/8/8/8/8/8/5r2/4K2R w K", "O-O"],
        1,
        "2  .  .  .  .  . [r] .  .\n1  .  .  .  .  K [.] .  R",
    ),
    (["moves", "7k/8/8/8/8/8/8/K7 w"], 0, "3 legal moves: Kb1 Ka2 Kb2"),
    (["adjudicate", "1. f3 e5 2.g4 Qh4# 0-1"], 0, "0-1 at ply 4: White is checkmated. (FIDE 5.1.1)"),
    (["adjudicate", "8/8/3k4/7p/8/2N5/8/4K3 b", "--flagged=black", "--ruleset=uschess"], 0, "US Chess 14E"),
    (["winnable", "8/8/3k4/7q/8/2N5/8/4K3 b", "--winner", "white"], 0, "White can never mate"),
    (["clock", "5+3", "10", "5m"], 0, "White 0:04:53.000  Black 0:00:00.000\nBlack's flag fell."),
    (["rulesets"], 0, "uschess"),
]


@pytest.mark.parametrize(("words", "status", "text"), COMMANDS)
def test_a_command_answers_alike_in_process_and_remotely(server, words, status, text):
    for where in ([], ["--server", server.address]):
        done = run(CLI, *words, *where, check=False)
        assert done.returncode == status
        assert text in done.stdout
    local, remote = (run(CLI, *where, *words, "--json", check=False) for where in ([], ["--server", server.address]))
    assert json.loads(local.stdout) == json.loads(remote.stdout)
    assert "--json" in run(CLI, words[0], "--help").stdout


def test_it_finds_every_key_of_a_map_that_protobuf_parsed(server):
    described = server.call("ListRulesets", {})["descriptions"]
    assert dict(line.split(maxsplit=1) for line in run(CLI, "rulesets").stdout.splitlines()) == described
    tags = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "Ann", "Black": "Bob"}
    game = "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. f3 e5 2. g4 Qh4# 1-0\n"
    assert run(CLI, "review", "--server", server.address, input=game * 20, check=False).stdout.count("Ann - Bob") == 20


def test_standard_input():
    assert "3 legal moves" in run(CLI, "moves", "-", input="7k/8/8/8/8/8/8/K7 w\r\n").stdout


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["validate", "hello"], 'move: "hello" is not a move'),
        (["moves", "--nope"], "unknown option"),
        (["castle"], "unknown command"),
        (["review", "missing.pgn"], "missing.pgn: No such file"),
        (["clock", "300+3"], "minutes or seconds?"),
    ],
)
def test_what_cannot_run_exits_with_2(words, text):
    done = run(CLI, *words, check=False)
    assert done.returncode == 2
    assert text in done.stderr

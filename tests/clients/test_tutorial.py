"""The tutorial's steps for TypeScript, from a clean clone. tests/e2e/test_manual.py runs its Python."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.clients.driving import CLEAN
from tests.support.harness import ROOT, run
from tests.support.manual import TUTORIAL, blocks, on_server, tutorial_programs


def test_typescript_needs_only_node_and_prints_what_is_shown(tmp_path, server):
    run("git", "clone", "--depth=1", f"file://{ROOT}", tmp_path / "arbiter")
    (tmp_path / "bin").mkdir()
    for program in ("node", "npm", "sh", "mkdir"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    (steps,) = [block for block in blocks("sh", [TUTORIAL]) if "npm pack" in block]
    env = CLEAN | {"PATH": str(tmp_path / "bin"), "npm_config_audit": "false"}
    run("sh", "-ec", steps, cwd=tmp_path, env=env)
    assert run("git", "status", "--short", cwd=tmp_path / "arbiter").stdout == ""

    folder, (programs, shown) = tmp_path / "first-game", zip(*tutorial_programs("ts"), strict=True)
    paths = [folder / f"{number}.mts" for number in range(len(programs))]
    for path, program in zip(paths, programs, strict=True):
        path.write_text(on_server(program, server))
    with ThreadPoolExecutor() as pool:  # They mostly wait for their clocks.
        assert tuple(pool.map(lambda path: run("node", path).stdout, paths)) == shown
    tsc = tmp_path / "arbiter/clients/typescript/node_modules/.bin/tsc"
    run(tsc, "--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", *paths, cwd=folder)

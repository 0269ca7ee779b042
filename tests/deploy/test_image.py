import json
import os
import signal
from pathlib import Path

import pytest

from tests.support.harness import ROOT, Server, run


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    return folder, run(ROOT / "dev", "image", folder).stdout


def test_two_builds_give_one_digest(built, tmp_path):
    assert built[1].startswith("sha256:")
    assert run(ROOT / "dev", "image", tmp_path).stdout == built[1]


def test_the_image_runs_as_its_own_user_on_a_read_only_root(built, tmp_path):
    archive = built[0] / "arbiter-oci.tar"
    assert archive.stat().st_size < 40_000_000
    run("skopeo", "inspect", f"docker-archive:{built[0]}/arbiter-docker.tar")
    run("skopeo", "copy", "--insecure-policy", f"oci-archive:{archive}", f"oci:{tmp_path}/oci:it")
    run("umoci", "raw", "unpack", "--rootless", "--image", f"{tmp_path}/oci:it", tmp_path / "root")
    config = json.loads(run("skopeo", "inspect", "--config", f"oci-archive:{archive}").stdout)["config"]
    files = [path.name for path in (tmp_path / "root").rglob("*") if path.is_file() and ".so" not in path.name]
    assert sorted(files) == ["LICENSE", "arbiter", "arbiter-server", "messages.json"]

    user = config["User"].split(":")[0]
    assert int(user) > 0
    sandbox = [
        "bwrap",
        "--die-with-parent",
        "--unshare-user",
        "--uid",
        user,
        "--ro-bind",
        tmp_path / "root",
        "/",
        "--ro-bind",
        "/proc",
        "/proc",
        "--dev",
        "/dev",
    ]
    assert "Legal" in run(*sandbox, "/opt/arbiter/bin/arbiter", "validate", "e4").stdout
    with Server(command=[*sandbox, *config["Entrypoint"]]) as server:
        assert server.call("ValidateMove", {"move": "e4"})["legal"]
        assert server.metric("process_resident_memory_bytes") > 0
        pid = server.process.pid
        os.kill(int(Path(f"/proc/{pid}/task/{pid}/children").read_text()), signal.SIGTERM)
        assert server.process.wait(30) == 0


def test_the_tarball_needs_no_environment(built, tmp_path):
    run("tar", "-xf", next(built[0].glob("*.tar.gz")), cwd=tmp_path)
    programs = tmp_path / "arbiter/bin"
    assert os.environ["CONDA_PREFIX"] not in run("ldd", *programs.iterdir()).stdout
    with Server(command=["/usr/bin/env", "-i", programs / "arbiter-server"]) as server:
        assert "Legal" in run(programs / "arbiter", "validate", "e4", "--server", server.address, env={}).stdout

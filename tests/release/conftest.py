import pytest

from tests.support.harness import ROOT, Server, run


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    run("tar", "-xf", next(ROOT.glob("dist/release/*-linux-x86_64.tar.gz")), cwd=folder)
    return folder / "arbiter"


@pytest.fixture(scope="session")
def server(unpacked):
    """The server as users get it."""
    with Server(command=["/usr/bin/env", "-i", unpacked / "bin/arbiter-server"]) as running:
        yield running

"""What `./dev release` built, installed outside the checkout."""

import json

from tests.clients.driving import EXAMPLE_GAME, go_example, python_example, typescript_example
from tests.support.harness import CLI, ROOT, run

RELEASE = ROOT / "dist/release"
VERSION = run(CLI, "--version").stdout.split()[1]


def test_every_artifact_is_there_under_its_checksum():
    assert run("sha256sum", "--check", "SHA256SUMS", cwd=RELEASE).stdout.replace(": OK", "").split() == sorted(
        [
            f"arbiter-{VERSION}-linux-x86_64.tar.gz",
            f"arbiter-{VERSION}.tgz",
            *(f"arbiter-client-{VERSION}.{kind}" for kind in ("jar", "pom", "tgz")),
            "arbiter-docker.tar",
            f"arbiter-go-{VERSION}.tar.gz",
            "arbiter-oci.tar",
            f"arbiter_chess_client-{VERSION}-py3-none-any.whl",
        ]
    )


def test_the_tarball_has_this_version_and_the_catalogue(unpacked, server):
    assert run(unpacked / "bin/arbiter", "--version", env={}).stdout == f"arbiter {VERSION}\n"
    assert server.metric("arbiter_build_info", version=VERSION) == 1
    assert (unpacked / "messages.json").read_text() == (ROOT / "clients/messages.json").read_text()


def test_the_chart_names_the_images_tag():
    chart = RELEASE / f"arbiter-{VERSION}.tgz"
    assert f"arbiter:{VERSION}" in run("helm", "template", chart, "--kube-version", "1.34.0").stdout
    manifest = run("tar", "-xOf", RELEASE / "arbiter-docker.tar", "manifest.json").stdout
    assert json.loads(manifest)[0]["RepoTags"][0].endswith(f"arbiter:{VERSION}")


def test_the_wheel_plays_a_game(server, tmp_path):
    assert python_example(tmp_path, next(RELEASE.glob("*.whl")), server) == EXAMPLE_GAME


def test_the_npm_package_plays_a_game(server, tmp_path):
    assert typescript_example(tmp_path, RELEASE / f"arbiter-client-{VERSION}.tgz", server) == EXAMPLE_GAME


def test_the_go_archive_plays_a_game(server, tmp_path):
    run("tar", "-xf", RELEASE / f"arbiter-go-{VERSION}.tar.gz", cwd=tmp_path)
    (tmp_path / "src/arbiter.example").mkdir(parents=True)
    (tmp_path / "arbiter-go").rename(tmp_path / "src/arbiter.example/go")
    assert go_example(tmp_path, server) == EXAMPLE_GAME


def test_the_baseline_is_this_api(tmp_path):
    run("buf", "build", "proto", "--exclude-source-info", "-o", tmp_path / "api.binpb", cwd=ROOT)
    assert (tmp_path / "api.binpb").read_bytes() == (ROOT / "proto/released.binpb").read_bytes()

import shutil
import ssl

import pytest

from tests.support.harness import CLI, ROOT, SERVER, Server, run, wait_for
from tests.support.pki import make_certificates


@pytest.fixture(scope="module")
def pki(tmp_path_factory):
    return make_certificates(tmp_path_factory.mktemp("pki"))


def test_mutual_tls_admits_only_a_valid_client(pki):
    flags = [f"--tls_cert={pki}/server.crt", f"--tls_key={pki}/server.key", f"--tls_client_ca={pki}/ca.crt"]
    with Server(*flags, "--health_listen=127.0.0.1:0") as server:

        def admitted(*options, address=server.address):
            method = "arbiter.v1.ArbiterService/ListRulesets"
            return run("grpcurl", "-connect-timeout=2", *options, address, method, check=False, cwd=pki).returncode == 0

        assert admitted("-cacert=ca.crt", "-cert=client.crt", "-key=client.key")
        assert not admitted("-cacert=ca.crt", "-cert=stranger.crt", "-key=stranger.key")
        assert not admitted("-cacert=ca.crt")
        assert not admitted("-plaintext")
        assert not admitted("-plaintext", address=server.health_address)
        assert run("grpcurl", "-plaintext", server.health_address, "list", check=False).returncode != 0
        health = ["-import-path", ROOT / "third_party", "-proto", "grpc/health/v1/health.proto", server.health_address]
        assert '"SERVING"' in run("grpcurl", "-plaintext", *health, "grpc.health.v1.Health/Check").stdout
        run(
            CLI,
            "rulesets",
            "--server",
            server.address,
            "--tls-ca=ca.crt",
            "--tls-cert=client.crt",
            "--tls-key=client.key",
            cwd=pki,
        )


def test_a_rotated_certificate_is_served_and_a_bad_one_never(pki, tmp_path):
    def install(name):
        for suffix in ("key", "crt"):
            shutil.copy(pki / f"{name}.{suffix}", tmp_path / f"tls.{suffix}")
        return (pki / f"{name}.crt").read_text()

    first = install("server")
    with Server(f"--tls_cert={tmp_path}/tls.crt", f"--tls_key={tmp_path}/tls.key", "--reload_interval=1s") as server:
        address = ("127.0.0.1", int(server.address.split(":")[1]))
        assert ssl.get_server_certificate(address) == first
        # As during a copy: an empty file, half a chain, a key that does not match yet. Or an old file.
        for suffix, text in [
            ("crt", ""),
            ("key", ""),
            ("crt", first + first[:200]),
            ("key", (pki / "rotated.key").read_text()),
            ("crt", (pki / "expired.crt").read_text()),
        ]:
            (tmp_path / f"tls.{suffix}").write_text(text)
            before = server.metric("arbiter_reload_failures_total", secret="tls")
            wait_for(lambda n=before: server.metric("arbiter_reload_failures_total", secret="tls") > n + 1)
            assert ssl.get_server_certificate(address) == first
            assert server.metric("arbiter_secret_stale", secret="tls") == 1
            install("server")
        assert "keeping the old certificate" in server.log_text()
        second = install("rotated")
        wait_for(lambda: ssl.get_server_certificate(address) == second)


def test_a_key_that_does_not_match_stops_start_up(pki):
    done = run(
        SERVER,
        "--listen=127.0.0.1:0",
        "--tls_cert=server.crt",
        "--tls_key=client.key",
        check=False,
        cwd=pki,
        timeout=30,
    )
    assert done.returncode == 1
    assert "--tls_key" in done.stderr

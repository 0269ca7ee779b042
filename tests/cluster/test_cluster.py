"""The image and the chart under a real kubelet. Games go on throughout, and no call may fail."""

import contextlib
import json
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import arbiter
from tests.cluster.node import NODE_PORT, node
from tests.support.bystander import play_while, scripts
from tests.support.control_plane import CHART, control_plane
from tests.support.harness import Server, call, free_port, run, wait_for
from tests.support.pki import make_certificates

OLD_KEY, NEW_KEY = "the first secret key\n", "the second secret key\n"
VALUES = [
    "image.pullPolicy=Never",
    "autoscaling.enabled=false",
    "replicas=2",
    "resources.requests.cpu=100m",
    "tls.secretName=tls",
    "tokenKeys.secretName=keys",
    "flags.reload_interval=1s",
]
MINUTES = 8 * 60


class Cluster:
    def __init__(self, plane, pki, port):
        self.plane, self.pki, self.port = plane, pki, port

    def client(self):
        return arbiter.Client(f"127.0.0.1:{self.port}", arbiter.Tls((self.pki / "ca.crt").read_bytes()))

    def set_secret(self, name, **entries):
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": entries}
        self.plane.kubectl("apply", "-f", "-", input=json.dumps(secret))

    def set_certificate(self, name):
        self.set_secret("tls", **{f"tls.{end}": (self.pki / f"{name}.{end}").read_text() for end in ("crt", "key")})

    def deploy(self, *values):
        settings = [f"--set={value}" for value in (*VALUES, *values)]
        run(
            "helm",
            "upgrade",
            "--install",
            "arbiter",
            CHART,
            "-n",
            "chess",
            f"--kubeconfig={self.plane.config}",
            *settings,
        )
        self.await_rollout()

    def await_rollout(self):
        self.plane.kubectl("rollout", "status", "deployment/arbiter", f"--timeout={MINUTES}s")
        wait_for(
            lambda: [pod["status"].get("containerStatuses", [{}])[0].get("ready") for pod in self.pods()] == [True] * 2,
            MINUTES,
        )

    def pods(self):
        return json.loads(self.plane.kubectl("get", "pods", "-o", "json").stdout)["items"]

    def answers_of_all(self, method, request):
        """Each new connection picks one of two pods, so twenty all but surely meet both."""
        for _ in range(20):
            with self.client() as client:
                try:
                    yield call(client, method, request)
                except arbiter.ArbiterError as error:
                    yield {"error": error.reason}

    @contextlib.contextmanager
    def games_going_on(self):
        done = threading.Event()
        with self.client() as client, ThreadPoolExecutor() as pool:
            games = pool.submit(play_while, client, lambda: not done.wait(0.05), scripts())
            try:
                time.sleep(3)
                yield
                time.sleep(3)
            finally:
                done.set()
            assert len(games.result()) > 10


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    port, guest = free_port(), tmp_path_factory.mktemp("node")
    with control_plane(tmp_path_factory.mktemp("plane"), controllers=True) as plane, node(guest, plane.port, port):
        it = Cluster(plane, make_certificates(tmp_path_factory.mktemp("pki")), port)
        it.set_certificate("server")
        it.set_secret("keys", keys=OLD_KEY)
        try:
            it.deploy()
        except AssertionError:
            print((guest / "console").read_text(errors="replace")[-6000:], plane.kubectl("describe", "pods").stdout)
            raise
        selector = json.loads(plane.kubectl("get", "service", "arbiter", "-o", "json").stdout)["spec"]["selector"]
        spec = {"type": "NodePort", "selector": selector, "ports": [{"port": 50051, "nodePort": NODE_PORT}]}
        plane.kubectl(
            "apply",
            "-f",
            "-",
            input=json.dumps({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "door"}, "spec": spec}),
        )
        wait_for(lambda: ssl.get_server_certificate(("127.0.0.1", port), timeout=5), MINUTES)
        yield it


def names(pods):
    return {pod["metadata"]["name"] for pod in pods}


def test_a_rolling_upgrade(cluster):
    before = names(cluster.pods())
    with cluster.games_going_on():
        cluster.deploy("flags.max_queue=100")
    assert not before & names(cluster.pods())


def test_each_pod_killed_in_turn(cluster):
    with cluster.games_going_on():
        for name in names(cluster.pods()):
            cluster.plane.kubectl("delete", "pod", name, "--force", "--grace-period=0")
            cluster.await_rollout()


def test_the_token_keys_and_the_certificate_rotate(cluster, tmp_path):
    def signed_with(key):
        (tmp_path / "keys").write_text(key)
        with Server(f"--token_keys={tmp_path}/keys") as server:
            return server.call("StartGame", {})["state"]

    def everywhere(state, answer):
        wait_for(
            lambda: all(
                each.get("state", each.get("error")) == answer
                for each in cluster.answers_of_all("ApplyEvents", {"state": state})
            ),
            MINUTES,
        )

    old, new, before = signed_with(OLD_KEY), signed_with(NEW_KEY), cluster.pods()
    with cluster.games_going_on():
        cluster.set_certificate("rotated")
        cluster.set_secret("keys", keys=OLD_KEY + NEW_KEY)
        everywhere(new, old)
        cluster.set_secret("keys", keys=NEW_KEY + OLD_KEY)
        everywhere(old, new)
        cluster.set_secret("keys", keys=NEW_KEY)
        everywhere(old, "INVALID_STATE")
    served = {ssl.get_server_certificate(("127.0.0.1", cluster.port)) for _ in range(20)}
    assert served == {(cluster.pki / "rotated.crt").read_text()}
    assert names(cluster.pods()) == names(before)
    assert [pod["status"]["containerStatuses"][0]["restartCount"] for pod in cluster.pods()] == [0, 0]

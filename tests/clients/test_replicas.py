"""Every client at once, on a name with several addresses, as behind a headless Service.

dnsmasq answers for the name on loopback, and each driver gets a resolv.conf of its own that says so.
"""

import contextlib
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients.driving import driving
from tests.support.harness import Server, free_port, running, wait_for

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root may serve DNS on its usual port")

NAME, NAME_SERVER = "arbiter.test", "127.53.0.1"
BATCHING = ("python_asyncio", "go", "java", "typescript")


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.port, self.hosts = stack, free_port(), folder / "hosts"
        self.hosts.touch()
        (folder / "resolv.conf").write_text(f"nameserver {NAME_SERVER}\n")
        self.wrapper = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/"]
        self.wrapper += ["--ro-bind", folder / "resolv.conf", os.path.realpath("/etc/resolv.conf")]
        own = ["--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--local=/#/", f"--addn-hosts={self.hosts}"]
        listen = [f"--listen-address={NAME_SERVER}", "--bind-interfaces"]
        self.dns = stack.enter_context(running("/usr/sbin/dnsmasq", "--no-daemon", *own, *listen))

    def start(self, *numbers):
        return [self.stack.enter_context(Server(f"--listen=127.53.1.{n}:{self.port}")) for n in numbers]

    def publish(self, replicas):
        self.hosts.write_text("".join(f"{replica.address.split(':')[0]} {NAME}\n" for replica in replicas))
        assert self.dns.poll() is None
        self.dns.send_signal(signal.SIGHUP)


@pytest.fixture
def cluster(tmp_path):
    with contextlib.ExitStack() as stack:
        yield Cluster(stack, tmp_path)


@contextlib.contextmanager
def load(cluster, every_client):
    """Each client keeps calling, singly and in batches. Gives the calls of each as (start, whether all is well)."""
    calls, done = {language: [] for language in every_client}, threading.Event()

    def keep_calling(language):
        target = f"dns:///{NAME}:{cluster.port}"
        with driving(every_client[language], target, *cluster.wrapper) as driver:
            while not done.wait(0.01):
                start = time.monotonic()
                if language in BATCHING and len(calls[language]) % 3 == 2:
                    is_well = driver.together(["e4,,,"] * 20) == ["e4"] * 20
                else:
                    is_well = "response" in driver("ValidateMove", {"move": "e4"})
                calls[language].append((start, is_well))

    with ThreadPoolExecutor(len(calls)) as pool:
        callers = [pool.submit(keep_calling, language) for language in calls]
        try:
            wait_until_each_has_called(calls)
            yield calls
        finally:
            done.set()
    for caller in callers:
        caller.result()
    assert [language for language, own in calls.items() if not all(is_well for _, is_well in own)] == []


def wait_until_each_has_called(calls, times=20):
    now = time.monotonic()
    wait_for(lambda: all(sum(start > now for start, _ in own) >= times for own in calls.values()), 25)


def test_a_frozen_replica_fails_no_call_and_soon_gets_none(cluster, every_client):
    cluster.publish(replicas := cluster.start(1, 2))
    with load(cluster, every_client) as calls:
        assert all(replica.metric("grpc_server_handled_total") > 0 for replica in replicas)
        replicas[0].process.send_signal(signal.SIGSTOP)
        try:
            # Were each second call still to wait for the frozen replica, these would take minutes.
            wait_until_each_has_called(calls, 200)
        finally:
            replicas[0].process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("fate", [signal.SIGTERM, signal.SIGSTOP], ids=["stopped", "silent"])
def test_no_call_fails_while_every_address_changes_twice(cluster, every_client, fate):
    cluster.publish(old := cluster.start(1, 2))
    with load(cluster, every_client) as calls:
        for numbers in [(3, 4), (5, 6)]:
            cluster.publish(new := cluster.start(*numbers))
            for replica in old:
                replica.process.send_signal(fate)
            try:
                wait_until_each_has_called(calls)
            finally:
                for replica in old:
                    replica.process.kill()
                    replica.process.wait()
            old = new

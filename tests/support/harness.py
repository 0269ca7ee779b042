"""Starts servers on loopback and talks to them in proto3 JSON."""

import atexit
import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from google.protobuf import json_format, message_factory

import arbiter
from arbiter.v1 import service_pb2

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["ARBITER_BIN"])
SERVER = BIN / "service/arbiter-server"
CLI = BIN / "clients/cli/arbiter"
DATA = Path(os.environ.get("ARBITER_DATA") or ROOT / "no-data")
METHODS = service_pb2.DESCRIPTOR.services_by_name["ArbiterService"].methods_by_name
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def request_for(method, fields):
    return json_format.ParseDict(fields, message_factory.GetMessageClass(METHODS[method].input_type)())


def call(client, method, fields, **options):
    return json_format.MessageToDict(getattr(client, method)(request_for(method, fields), **options))


def contains(actual, expected):
    """Whether `actual` has all of `expected`. A null means that the field must be absent."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(contains(actual.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return isinstance(actual, list) and len(actual) == len(expected) and all(map(contains, actual, expected))
    return actual == expected


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def free_port():
    """A port that refuses connections until a server is started on it, and again after the server stops.

    It stays bound until this process ends, or the kernel would give it to the next program that asks for any port.
    A server can still listen on it with SO_REUSEADDR, which they all set.
    """
    holder = socket.socket()
    atexit.register(holder.close)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def run(*command, check=True, text=True, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=text, check=False, **options)
    assert not check or done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done


@contextlib.contextmanager
def running(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([str(word) for word in command], **(quiet | options)) as process:
        try:
            yield process
        finally:
            process.kill()


def memory_mib(pid, field="VmRSS"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def read_metric(address, name, **labels):
    """The sum of the matching series."""
    page = HTTP.open(f"http://{address}/metrics").read().decode()
    series = re.findall(rf"^{name}(\{{.*\}})? (\S+)$", page, re.MULTILINE)
    assert series, name
    return sum(float(value) for have, value in series if all(f'{k}="{v}"' in have for k, v in labels.items()))


HTTP_ON = "--http_listen=127.0.0.1:0"


class Server:
    def __init__(self, *flags, command=(SERVER,), env=None):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        command = [*command, "--listen=127.0.0.1:0", "--metrics_listen=127.0.0.1:0", *flags]
        self.process = subprocess.Popen([str(word) for word in command], stderr=self._log, env=os.environ | (env or {}))
        wait_for(lambda: '"serving"' in self.log_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log_text()
        started = next(entry for entry in self.logs() if entry["message"] == "serving")
        self.address, self.metrics_address = started["listen"], started["metrics_listen"]
        self.health_address, self.http_address = started["health_listen"], started["http_listen"]
        self.client = arbiter.Client(self.address)

    def call(self, method, fields, **options):
        return call(self.client, method, fields, **options)

    def log_text(self):
        return Path(self._log.name).read_text()

    def logs(self):
        return [json.loads(line) for line in self.log_text().splitlines()]

    def page(self, path="/metrics"):
        return HTTP.open(f"http://{self.metrics_address}{path}").read().decode()

    def metric(self, name, **labels):
        return read_metric(self.metrics_address, name, **labels)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.client.close()
        if self.process.poll() is None:
            code = self.stop(signal.SIGKILL if failure else signal.SIGTERM)
            assert failure or code == 0, self.log_text()

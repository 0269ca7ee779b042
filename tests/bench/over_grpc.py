"""The server's CPU time for unary calls, beside an echo's and beside libraries behind gRPC."""

import statistics
import sys

import arbiter
from tests.bench import workloads
from tests.bench.costs import cpu_per_call, other_server, our_server, varied_load
from tests.bench.report import Row, both
from tests.support.harness import BIN, ROOT, call, memory_mib, request_for, run

PEERS = ROOT / "tests/bench/peers"


def echo_server(server, method, requests):
    size = round(statistics.mean(getattr(server.client, method)(request).ByteSize() for request in requests))
    return other_server(BIN / "tests/bench/echo_server", None, size)


def checked_validations(address):
    cases = workloads.validations(1024)
    with arbiter.Client(address) as client:
        assert all(call(client, "ValidateMove", request)["fen"] == fen for request, fen in cases)
    return [request_for("ValidateMove", request) for request, _ in cases]


def beside_echo():
    with our_server() as server:
        yield Row("Idle memory, MiB", [memory_mib(server.process.pid)], 40, True)
        ours = server.address, server.process
        validations = checked_validations(server.address)
        for method, requests in [("ValidateMove", validations), ("ApplyEvents", workloads.moves_in_play(server, 1024))]:
            with echo_server(server, method, requests) as echo:
                for name, at_once, target in [(f"A lone `{method}`", 1, 0.8), (f"`{method}`, 128 at once", 128, None)]:
                    costs = cpu_per_call(*(varied_load(*each, method, requests, at_once) for each in (ours, echo)))
                    ratios = [b / a for a, b in costs]
                    yield Row(f"{name}: an echo's server CPU over ours", ratios, target, note=both(costs))
        batches = [request_for("BatchValidateMove", {}) for _ in range(4)]
        for i, request in enumerate(validations):
            batches[i % 4].requests.append(request)
        costs = cpu_per_call(
            varied_load(*ours, "BatchValidateMove", batches, 4, 256), varied_load(*ours, "ValidateMove", validations)
        )
        note = both((whole / 256, single) for whole, single in costs)
        yield Row(
            "`ValidateMove` in batches of 256: times cheaper than singly",
            [256 * b / a for a, b in costs],
            25,
            note=note,
        )


def beside_peers():
    run("npm", "install", "--no-audit", "--no-fund", cwd=PEERS)
    for name, command in [
        ("python-chess behind grpcio", [sys.executable, PEERS / "python_chess.py", "serve", None]),
        ("chess.js behind grpc-js", ["node", PEERS / "chess_js.js", None, ROOT / "proto"]),
    ]:
        with our_server() as server, other_server(*command) as peer:
            requests = checked_validations(peer[0])
            servers = (peer, (server.address, server.process))
            costs = cpu_per_call(
                *(varied_load(*each, "ValidateMove", requests, calls=2048) for each in servers), turns=7
            )
        note = both((ours, theirs) for theirs, ours in costs)
        yield Row(f"Unbatched `ValidateMove`: times cheaper than {name}", [a / b for a, b in costs], 10, note=note)

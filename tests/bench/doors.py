"""What HTTP and tracing cost the server, beside plain gRPC."""

import tempfile

from google.protobuf import json_format

from tests.bench import workloads
from tests.bench.costs import cpu_per_call, our_server, varied_load
from tests.bench.report import OTHER_CORE, REPEATS, Row, both
from tests.support.collector import collecting
from tests.support.connect import JSON, PROTO, SERVICE
from tests.support.harness import HTTP_ON, request_for, run
from tests.support.load import h2load

CALLS = 6400


def http_load(server, body, kind):
    """As many calls at once as over gRPC, which takes a connection for each."""

    def send():
        with tempfile.NamedTemporaryFile() as file:
            file.write(body)
            file.flush()
            url = f"http://{server.http_address}{SERVICE}ValidateMove"
            report = run(
                *OTHER_CORE,
                "h2load",
                "--h1",
                "-c128",
                f"-n{CALLS}",
                "-d",
                file.name,
                "-H",
                f"content-type: {kind}",
                url,
            )
        assert f"{CALLS} 2xx" in report.stdout, report.stdout
        return CALLS

    return server.process, send


def grpc_load(server, request):
    def send():
        h2load(server.address, "ValidateMove", request.SerializeToString(), CALLS, prefix=OTHER_CORE)
        return CALLS

    return server.process, send


def requests(count):
    return [request_for("ValidateMove", item) for item, _ in workloads.validations(count)]


def rows(names, costs):
    for i, name in enumerate(names, 1):
        note = both((each[i], each[0]) for each in costs)
        yield Row(name, [each[i] / each[0] for each in costs], None, note=note)


def http():
    with our_server(HTTP_ON) as server:
        costs = [
            turn
            for request in requests(REPEATS)  # h2load repeats one at a time.
            for turn in cpu_per_call(
                grpc_load(server, request),
                http_load(server, request.SerializeToString(), PROTO),
                http_load(server, json_format.MessageToJson(request, indent=None).encode(), JSON),
                turns=2,
            )
        ]
    yield from rows(
        [f"`ValidateMove` over HTTP in {kind}, times its cost over gRPC" for kind in ("binary", "JSON")], costs
    )


def tracing():
    with collecting() as collector:
        # A queue long enough that every span is paid for in full.
        env = collector.env | {"OTEL_BSP_MAX_QUEUE_SIZE": "16384", "OTEL_BSP_SCHEDULE_DELAY": "20"}
        few = env | {"OTEL_TRACES_SAMPLER": "traceidratio", "OTEL_TRACES_SAMPLER_ARG": "0.01"}
        with our_server() as off, our_server(env=env) as every, our_server(env=few) as some:
            loads = (
                varied_load(each.address, each.process, "ValidateMove", requests(1024)) for each in (off, every, some)
            )
            costs = cpu_per_call(*loads, turns=15)
            assert "spans may be lost" not in every.log_text()
    yield from rows(
        [f"Tracing {share}, times the cost with tracing off" for share in ("every call", "one call in 100")], costs
    )

"""Receives spans over OTLP, on loopback."""

import contextlib
import http.server
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest


def attributes(item):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in item.attributes}


class Collector:
    def __init__(self):
        self.exports, self.env = [], {}

    def requests(self):
        return [ExportTraceServiceRequest.FromString(body) for body in self.exports]

    def spans(self):
        return [
            span
            for request in self.requests()
            for part in request.resource_spans
            for scope in part.scope_spans
            for span in scope.spans
        ]


@contextlib.contextmanager
def collecting(protocol="http/protobuf"):
    """Gives a Collector, whose `env` points a server at it."""
    collector = Collector()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            collector.exports.append(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200 if self.path == "/v1/traces" else 404)
            self.send_header("content-length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with contextlib.ExitStack() as stack:
        if protocol == "grpc":
            export = grpc.unary_unary_rpc_method_handler(lambda body, _: collector.exports.append(body) or b"")
            service = "opentelemetry.proto.collector.trace.v1.TraceService"
            server = grpc.server(
                ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(service, {"Export": export})]
            )
            port = server.add_insecure_port("127.0.0.1:0")
            server.start()
            stack.callback(server.stop, 0)
        else:
            server = stack.enter_context(http.server.HTTPServer(("127.0.0.1", 0), Handler))
            port = server.server_port
            threading.Thread(target=server.serve_forever, args=[0.02]).start()
            stack.callback(server.shutdown)
        collector.env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}",
            "OTEL_EXPORTER_OTLP_PROTOCOL": protocol,
            "no_proxy": "127.0.0.1",
        }
        yield collector

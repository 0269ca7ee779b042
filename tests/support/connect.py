"""Calls a loopback server's HTTP port, by the Connect protocol or in ways that break it."""

import http.client
import json
import socket
from dataclasses import dataclass

SERVICE = "/arbiter.v1.ArbiterService/"
JSON, PROTO, PGN = "application/json", "application/proto", "application/x-chess-pgn"


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


def read_reply(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Reply(response.status, response.headers, response.read())


def dial(address, timeout=60):
    host, port = address.rsplit(":", 1)
    assert host == "127.0.0.1"
    return socket.create_connection((host, int(port)), timeout)


def head(method, size, content_type=PROTO, extra=""):
    lines = f"POST {SERVICE}{method} HTTP/1.1\r\nhost: test\r\ncontent-type: {content_type}\r\n{extra}"
    return (lines + ("" if size is None else f"content-length: {size}\r\n") + "\r\n").encode()


def fetch(address, path, verb="GET", body=None, headers=None, tls=None):
    connection = http.client.HTTPSConnection(address, context=tls) if tls else http.client.HTTPConnection(address)
    try:
        connection.request(verb, path, body, headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def post(address, method, body, content_type=JSON, tls=None, **headers):
    """A dict is sent as JSON. Underscores in a header's name stand for hyphens."""
    headers = {"content-type": content_type} | {name.replace("_", "-"): value for name, value in headers.items()}
    return fetch(address, SERVICE + method, "POST", json.dumps(body) if isinstance(body, dict) else body, headers, tls)

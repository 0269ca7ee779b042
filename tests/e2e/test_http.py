"""The HTTP door: the Connect protocol, and what curl and browsers need."""

import base64
import gzip
import json

import pytest
from google.protobuf import json_format, message_factory
from google.rpc import error_details_pb2

from tests.support.conformance import check_conformance
from tests.support.connect import JSON, PGN, PROTO, SERVICE, dial, fetch, head, post, read_reply
from tests.support.harness import HTTP_ON, METHODS, SERVER, Server, request_for, run

FOOLS_MATE = b'[White "\xe9"]\n\n1. f3 {[%clk 0:02:58] oh} e5 2. g4 Qh4# 1-0\n'


@pytest.mark.parametrize("kind", [JSON, PROTO])
def test_the_conformance_suite(server, kind):
    def send(method, request):
        is_review = method == "ReviewGames"
        method = "ReviewPgn" if is_review else method
        body = request if kind == JSON else request_for(method, request).SerializeToString()
        reply = post(server.http_address, method, body, kind, connect_protocol_version="1")
        if reply.status != 200:
            assert (reply.status, reply.json()["code"]) == (400, "invalid_argument")
            info = error_details_pb2.ErrorInfo.FromString(base64.b64decode(reply.json()["details"][0]["value"] + "=="))
            assert (info.reason, info.metadata["field"]) == (
                reply.headers["arbiter-reason"],
                reply.headers["arbiter-field"],
            )
            return {"error": {"code": 3, "field": info.metadata["field"], "reason": info.reason}}
        assert reply.headers["content-type"] == kind
        answer_type = message_factory.GetMessageClass(METHODS[method].output_type)
        answer = reply.json() if kind == JSON else json_format.MessageToDict(answer_type.FromString(reply.body))
        assert answer == server.call(method, request)
        return {"response": answer["reviews"][0] if is_review else answer}

    check_conformance(send)


@pytest.mark.parametrize("padding", [0, 20_000], ids=["short", "long"])
@pytest.mark.parametrize(
    ("method", "body", "field"),
    [
        ("ValidateMove", '{"postion": {}}', "postion"),
        ("ValidateMove", '{"position": {"fne": ""}}', "position.fne"),
        ("ValidateMove", '{"position": {"variant": "CHESS"}}', "position.variant"),
        ("ValidateMove", '{"position": {"moves": ["e4", 5]}}', "position.moves[1]"),
        ("ValidateMove", '{"move": "e4", "move": "d4"}', "move"),
        ("ValidateMove", '{"a\\r\\nb: c": 1}', "request"),
        ("ValidateMove", '{"move": "e4"} x', "request"),
        ("ValidateMove", "[]", "request"),
        ("ValidateMove", '{"position":' * 40, "request"),
        ("StartGame", '{"time": "noon"}', "time"),
        ("StartGame", '{"time": "2026-25-12T00:00:00Z"}', "time"),
        ("StartGame", '{"time": "2026-02-29T00:00:00Z"}', "time"),
        ("StartGame", '{"time": "2026-01-01T2\\u0035:00:00Z"}', "time"),
        ("ApplyEvents", '{"events": [{}, {"time": "2026-01-01T00:61:00+01:00"}]}', "events[1].time"),
        ("StartGame", '{"timeControl": {"margin": 5}}', "time_control.margin"),
        ("ApplyEvents", '{"state": "!"}', "state"),
        ("ApplyEvents", '{"events": [{}, {"resign": {}, "tick": {}}]}', "events[1].tick"),
    ],
)
def test_bad_json_names_its_field(server, method, body, field, padding):
    reply = post(server.http_address, method, " " * padding + body)
    assert (reply.status, reply.headers["arbiter-field"]) == (400, field), reply.body
    assert reply.json()["message"].startswith(field + ": ")


def test_a_misspelt_time_is_shown_the_right_form(server):
    reply = post(server.http_address, "StartGame", {"time": "2026-01-01 00:00:00Z"})
    assert reply.json()["message"].endswith("write a time as 2026-01-31T12:00:00Z")


def test_a_request_may_name_the_whole_url(server):
    for address, path in [(server.http_address, "/openapi.json"), (server.metrics_address, "/ready")]:
        with dial(address) as connection:
            connection.sendall(f"GET http://{address}{path}?a=/b HTTP/1.1\r\nhost: {address}\r\n\r\n".encode())
            assert read_reply(connection).status == 200


def test_only_a_timestamp_must_be_a_real_time(server):
    include = {"pgn": True, "pgnTags": {"Event": "2026-25-12T00:00:00Z"}}
    game = post(server.http_address, "StartGame", {"time": "2028-02-29T23:59:59.5-01:00", "include": include}).json()
    assert game["game"]["time"] == "2028-03-01T00:59:59.500Z"
    assert '[Event "2026-25-12T00:00:00Z"]' in game["game"]["pgn"]


@pytest.mark.parametrize("count", [0, 1, 2000])
def test_a_batch_of_any_size_is_answered_as_over_grpc(server, count):
    request = {"requests": [{"move": "e4"}, {"move": "\u2658f6"}, {"move": ""}] * count}
    packed = gzip.compress(json.dumps(request).encode())
    for reply in (
        post(server.http_address, "BatchValidateMove", request),
        post(server.http_address, "BatchValidateMove", packed, content_encoding="gzip"),
    ):
        assert reply.json() == server.call("BatchValidateMove", request)


@pytest.mark.parametrize("method", ["ReviewPgn", "ReviewGames"])
def test_a_pgn_file_is_one_post(server, method):
    query = "?repair=true&includeMoves&ruleset=fide&time_control=180%2B2"
    first, second = post(server.http_address, method + query, FOOLS_MATE * 2, PGN).json()["reviews"]
    assert (first["tags"]["White"], first["repaired"], second["line"]) == ("é", True, 4)
    assert first["pgn"].rstrip().endswith("0-1")
    assert [move["san"] for move in first["moves"]] == ["f3", "e5", "g4", "Qh4#"]
    assert (first["moves"][0]["remaining"], first["moves"][0]["comment"]) == ("178s", "oh")
    assert first["moves"][1]["fenBefore"].startswith("rnbqkbnr/pppppppp/8/8/8/5P2/")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Nf3 Nc6 3. Qh5 a6 4. Ka5", {"text": "Qh5", "origin": "d1", "target": "h5", "reason": "REASON_PATH_BLOCKED"}),
        ("Nh3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. Nxe5", {}),
        ("Nf3 Nc6 3. -- a6", {"text": "--"}),
        ("Nf3 Nc6 3. Bb5 (3. Nh5) a6", {}),
    ],
)
def test_the_move_that_stops_a_game_comes_with_its_moves(server, moves, expected):
    text = f"1. e4 e5 2. {moves} *"
    plain, full = (
        post(server.http_address, f"ReviewPgn?repair&checkVariations{more}", text, PGN).json()["reviews"][0]
        for more in ("", "&includeMoves")
    )
    bad = full.get("badMove", {})
    bad |= bad.get("violation", {})
    assert {name: bad[name] for name in ("text", "origin", "target", "reason") if name in bad} == expected
    assert full["findings"] and "badMove" not in plain
    if expected:
        assert (bad["ply"], bad["number"], bad["player"], bad["fenBefore"]) == (5, 3, "COLOR_WHITE", full["fen"])


def test_a_files_charset_is_its_encoding(server):
    reply = post(
        server.http_address, "ReviewPgn", '[White "Иван"]\n1. e4 *'.encode("cp1251"), f"{PGN}; charset=windows-1251"
    )
    assert reply.json()["reviews"][0]["tags"]["White"] == "Иван"


def test_the_times_of_a_mended_game_stay_with_their_moves(server):
    text = "1. e4 {[%clk 0:01:00]} d5 3. Nc3 {[%clk 0:00:50]} Qa5 4. d4 c6 5. d5 cxd5 6. Qxd5 e5 7. Qxe5+ *"
    (review,) = post(server.http_address, "ReviewPgn?repair&includeMoves", text, PGN).json()["reviews"]
    assert review["repaired"], review
    assert [move.get("remaining") for move in review["moves"][:5]] == ["60s", None, None, None, "50s"]


@pytest.mark.parametrize(
    ("query", "field"),
    [("repiar=1", "options"), ("repair=maybe", "options.repair"), ("ruleset=x", "options.ruleset.name")],
)
def test_a_bad_option_is_named(server, query, field):
    assert post(server.http_address, f"ReviewPgn?{query}", FOOLS_MATE, PGN).headers["arbiter-field"] == field


def test_what_is_no_call_gets_the_status_that_http_has_for_it(server):
    address = server.http_address
    assert [
        (reply.status, reply.json()["code"])
        for reply in (
            post(address, "Nothing", {}),
            fetch(address, SERVICE + "ValidateMove"),
            fetch(address, "/", "POST"),
            post(address, "ValidateMove", "move=e4", "application/x-www-form-urlencoded"),
            post(address, "ValidateMove", "1. e4", PGN),
            post(address, "ValidateMove", {}, content_encoding="br"),
            post(address, "ValidateMove", {}, connect_protocol_version="2"),
            post(address, "ValidateMove", {}, connect_timeout_ms="soon"),
            post(address, "ValidateMove", {}, cookie="x" * 20_000),
        )
    ] == [
        (404, "unimplemented"),
        *[(405, "unimplemented")] * 2,
        *[(415, "invalid_argument")] * 2,
        (501, "unimplemented"),
        *[(400, "invalid_argument")] * 2,
        (431, "invalid_argument"),
    ]


def test_one_connection_takes_requests_however_they_are_framed(server):
    body = b'{"move": "e4"}'
    with dial(server.http_address) as connection:
        connection.sendall(head("ValidateMove", len(body), JSON, "expect: 100-continue\r\n"))
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert read_reply(connection).json()["legal"]
        for byte in (
            head("ValidateMove", None, JSON, "transfer-encoding: chunked\r\n") + b"e\r\n" + body + b"\r\n0\r\n\r\n"
        ):
            connection.sendall(bytes([byte]))
        assert read_reply(connection).json()["legal"]
        connection.sendall((head("ValidateMove", len(body), JSON) + body) * 300 + b"HEAD / HTTP/1.0\r\n\r\n")
        everything = connection.makefile("rb").read()
        assert (everything.count(b"200 OK"), everything.count(b'"legal":true'), everything[-4:]) == (
            301,
            300,
            b"\r\n\r\n",
        )


@pytest.mark.parametrize(
    "sent",
    [
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        head("ValidateMove", None, JSON, "transfer-encoding: gzip\r\n"),
        head("ValidateMove", 2, JSON, "transfer-encoding: chunked\r\n"),
        head("ValidateMove", None, JSON, "transfer-encoding: chunked\r\n") + b"zz\r\n",
    ],
)
def test_broken_framing_is_refused_and_ends_the_connection(server, sent):
    with dial(server.http_address) as connection:
        connection.sendall(sent)
        assert read_reply(connection).status == 400
        assert connection.recv(1) == b""


def test_the_limits_are_named():
    with Server(HTTP_ON, "--max_request_bytes=5000", "--max_response_bytes=1000", "--max_json_depth=3") as server:
        for method, body, kind, status, flag in [
            ("ValidateMove", bytes(5001), PROTO, 429, "--max_request_bytes"),
            ("ValidateMove", {"move": "e" * 6000}, JSON, 429, "--max_request_bytes"),
            ("ValidateMove", " " * 10_001, JSON, 429, "--max_json_bytes"),
            ("BatchValidateMove", {"requests": [{"position": {}}]}, JSON, 400, "--max_json_depth"),
            ("ReviewPgn", FOOLS_MATE * 20, PGN, 400, "--max_response_bytes"),
            ("ListRulesets", "", JSON, 400, "--max_response_bytes"),
        ]:
            reply = post(server.http_address, method, body, kind)
            assert (reply.status, flag in reply.json()["message"]) == (status, True), reply.body
        assert server.metric("grpc_server_handled_total", grpc_code="ResourceExhausted") == 3


def test_cors_is_off_unless_origins_are_named(server):
    def allowed(address, origin):
        preflight = fetch(address, SERVICE + "ValidateMove", "OPTIONS", headers={"origin": origin})
        failure = post(address, "ValidateMove", {}, origin=origin)
        return {reply.headers["access-control-allow-origin"] for reply in (preflight, failure)}

    assert allowed(server.http_address, "https://a.example") == {None}
    with Server(HTTP_ON, "--http_cors_origins=https://a.example, https://b.example") as named:
        assert allowed(named.http_address, "https://b.example") == {"https://b.example"}
        assert allowed(named.http_address, "https://b.example.org") == {None}
    assert "--http_cors_origins" in run(SERVER, "--http_cors_origins=a.example", check=False).stderr


def test_openapi_has_every_unary_method(server):
    api = fetch(server.http_address, "/openapi.json").json()
    assert set(api["paths"]) == {SERVICE + name for name, method in METHODS.items() if not method.client_streaming}
    position = api["components"]["schemas"]["arbiter.v1.Position"]["properties"]
    assert position["chess960Number"]["description"].startswith("A Chess960 start")


def test_it_is_off_by_default():
    with Server() as server:
        assert server.http_address == ""

"""What users stored with a release must open in every later one.

Never regenerate a sample in tests/golden/. `./dev release` adds a file for each release.
"""

import base64
import contextlib
import io
import json

import chess.pgn
import pytest

from arbiter import ArbiterError
from tests.support.harness import ROOT, Server, contains
from tests.support.scripts import play

SAMPLES = [sample for path in sorted(ROOT.glob("tests/golden/*.json")) for sample in json.loads(path.read_text())]


def with_pgn_read(response):
    """What a PGN holds must last; its layout and its notes may improve."""
    if "pgn" not in response.get("game", {}):
        return response
    game = chess.pgn.read_game(io.StringIO(response["game"]["pgn"]))
    held = {"tags": dict(game.headers), "moves": [[node.uci(), node.clock()] for node in game.mainline()]}
    return response | {"game": response["game"] | {"pgn": held}}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_a_stored_sample_opens_whole(server, sample, tmp_path):
    (tmp_path / "keys").write_text(sample.get("key", ""))
    with Server(f"--token_keys={tmp_path}/keys") if "key" in sample else contextlib.nullcontext(server) as opener:
        answer = opener.call(sample["method"], sample["request"])
    assert contains(with_pgn_read(answer), with_pgn_read(sample["response"]))


def test_there_are_samples_of_both_kinds():
    assert {sample["method"] for sample in SAMPLES} == {"ApplyEvents", "TickClock"}
    assert {base64.b64decode(s["request"]["state"])[0] for s in SAMPLES if "state" in s["request"]} == {1, 2}


def resealed(token, change):
    """`token` after `change`, with its length and CRC-32C mended."""
    body = bytearray(change(base64.b64decode(token)[:-4]))
    body[2:6] = (len(body) + 4).to_bytes(4, "little")
    crc = 0xFFFFFFFF
    for byte in body:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return base64.b64encode(body + (crc ^ 0xFFFFFFFF).to_bytes(4, "little")).decode()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda body: body.replace(b"\x30\xce", b"\x30\xfe"), "INVALID_STATE"),  # a8=Q becomes kind 15.
        (lambda body: body.replace(b"\x30\xce", b"\x30\xbe"), "INVALID_STATE"),  # Or a8=R.
        (lambda body: b"\x03" + body[1:], "NEWER_STATE"),
    ],
)
def test_a_forged_token_is_invalid_and_a_newer_one_unavailable(server, change, reason):
    token = play(server, "online - 4k3/P7/8/8/8/8/7r/4K3 w", "w a8=Q")["state"]
    with pytest.raises(ArbiterError) as caught:
        server.call("ApplyEvents", {"state": resealed(token, change), "include": {"pgn": True}})
    assert caught.value.reason == reason
    assert caught.value.code.name == ("UNAVAILABLE" if reason == "NEWER_STATE" else "INVALID_ARGUMENT")

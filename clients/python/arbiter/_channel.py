"""What the blocking and the asyncio client share: channel settings and the typed error."""

import time
from dataclasses import dataclass
from importlib import resources
from types import ModuleType
from typing import Any

import grpc

DEFAULT_TIMEOUT = 30.0
_LONGEST_TIMEOUT = 1e7  # gRPC takes infinity for a time that has passed.


class ArbiterError(Exception):
    """A failed call. `field` and `reason` are empty if it never reached Arbiter."""

    def __init__(self, cause: grpc.RpcError) -> None:
        super().__init__(cause.details())
        trailers = {key: value for key, value in cause.trailing_metadata() or () if isinstance(value, str)}
        self.code: grpc.StatusCode = cause.code()
        self.field: str = trailers.get("arbiter-field", "")
        self.reason: str = trailers.get("arbiter-reason", "")


def own_error(code: grpc.StatusCode, cause: str, field: str = "") -> ArbiterError:
    """For what the client finds out by itself."""
    facts = [("arbiter-field", field), ("arbiter-reason", "INVALID_VALUE")] if field else []
    return ArbiterError(grpc.aio.AioRpcError(code, grpc.aio.Metadata(), grpc.aio.Metadata(*facts), cause))


def closed_error() -> ArbiterError:
    return own_error(grpc.StatusCode.CANCELLED, "the client is closed")


def was_cut_off(error: ArbiterError) -> bool:
    """Whether the answer broke off midway. gRPC's own retries stop once its headers have come."""
    return not error.reason and error.code.name in ("UNKNOWN", "INTERNAL", "CANCELLED")


def deadline_in(timeout: float | None) -> float:
    """When a call must end, with all its attempts, by `time.monotonic`."""
    return time.monotonic() + (DEFAULT_TIMEOUT if timeout is None else min(timeout, _LONGEST_TIMEOUT))


@dataclass(frozen=True)
class Tls:
    """PEM data. Without `roots` the system's are trusted; `key` and `chain` are for mutual TLS."""

    roots: bytes | None = None
    key: bytes | None = None
    chain: bytes | None = None


def open_channels(api: ModuleType, target: str, tls: Tls | None) -> tuple[Any, Any]:
    """One for calls and one for streams, from `grpc` or `grpc.aio`. Each connects when it is first used.

    A replica that does not answer a ping soon is dropped, and its calls go to another. A stream cannot go again, so it
    is more patient.
    """
    common = [
        ("grpc.service_config", resources.files("arbiter").joinpath("service_config.json").read_text()),
        ("grpc.max_receive_message_length", 64 << 20),
        ("grpc.per_rpc_retry_buffer_size", 5 << 20),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        ("grpc.min_reconnect_backoff_ms", 5000),  # Despite its name, the time allowed for connecting.
        ("grpc.dns_min_time_between_resolutions_ms", 250),
    ]
    for_calls = [*common, ("grpc.keepalive_time_ms", 1000), ("grpc.http2.ping_timeout_ms", 1500)]
    for_streams = [*common, ("grpc.keepalive_time_ms", 5000), ("grpc.http2.ping_timeout_ms", 10_000)]
    if tls is None:
        return api.insecure_channel(target, for_calls), api.insecure_channel(target, for_streams)
    credentials = grpc.ssl_channel_credentials(tls.roots, tls.key, tls.chain)
    return api.secure_channel(target, credentials, for_calls), api.secure_channel(target, credentials, for_streams)

"""What the blocking and the asyncio client share: channel settings and the typed error."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources

import grpc

DEFAULT_TIMEOUT = 30.0


class ArbiterError(Exception):
    """A failed call. `field` and `reason` are empty if it never reached Arbiter."""

    def __init__(self, cause: grpc.RpcError) -> None:
        super().__init__(cause.details())
        trailers = {key: value for key, value in cause.trailing_metadata() or () if isinstance(value, str)}
        self.code: grpc.StatusCode = cause.code()
        self.field: str = trailers.get("arbiter-field", "")
        self.reason: str = trailers.get("arbiter-reason", "")


def was_cut_off(error: ArbiterError) -> bool:
    """Whether the answer broke off midway. gRPC's own retries stop once its headers have come."""
    return not error.reason and error.code.name in ("UNKNOWN", "INTERNAL", "CANCELLED")


def countdown(timeout: float | None) -> Callable[[], float]:
    """Gives the seconds that a call has left, over all its attempts."""
    end = time.monotonic() + (DEFAULT_TIMEOUT if timeout is None else timeout)
    return lambda: end - time.monotonic()


@dataclass(frozen=True)
class Tls:
    """PEM data. Without `roots` the system's are trusted; `key` and `chain` are for mutual TLS."""

    roots: bytes | None = None
    key: bytes | None = None
    chain: bytes | None = None


def credentials(tls: Tls) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(tls.roots, tls.key, tls.chain)


def options() -> list[tuple[str, int | str]]:
    return [
        ("grpc.service_config", resources.files("arbiter").joinpath("service_config.json").read_text()),
        ("grpc.max_receive_message_length", 64 << 20),
        ("grpc.per_rpc_retry_buffer_size", 5 << 20),
        ("grpc.keepalive_time_ms", 30_000),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
    ]

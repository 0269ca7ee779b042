"""Just enough HTTP/2 to call a loopback server in ways that a gRPC client will not."""

import contextlib
import socket
import struct
import threading

DATA, HEADERS, RESET, SETTINGS, PING, GO_AWAY, WINDOW_UPDATE = 0, 1, 3, 4, 6, 7, 8
END_STREAM = ACK = 1
END_HEADERS = 4
INITIAL_WINDOW = 4


def frame(kind, flags, stream, payload=b""):
    return struct.pack(">I", len(payload))[1:] + struct.pack(">BBI", kind, flags, stream) + payload


def prefixed(message, size=None, compressed=False):
    return struct.pack(">BI", compressed, len(message) if size is None else size) + message


def headers(stream, method, encoding=None):
    fields = {
        ":method": "POST",
        ":scheme": "http",
        ":path": method if "/" in method else f"/arbiter.v1.ArbiterService/{method}",
        ":authority": "test",
        "content-type": "application/grpc",
        "te": "trailers",
    } | ({"grpc-encoding": encoding} if encoding else {})
    block = b"".join(b"\0%c%s%c%s" % (len(k), k.encode(), len(v), v.encode()) for k, v in fields.items())
    return frame(HEADERS, END_HEADERS, stream, block)


class Connection:
    """Keeps to the server's flow control. With `reads` off it never lets the server send an answer."""

    def __init__(self, address, reads=True):
        host, port = address.rsplit(":", 1)
        assert host == "127.0.0.1"
        self._socket = socket.create_connection((host, int(port)), timeout=60)
        self._changed, self._sending = threading.Condition(), threading.Lock()
        self._initial, self._windows, self._next = 65535, {0: 65535}, 1
        self.ended, self.closed = {}, False  # For each stream, its trailers or b"reset".
        settings = struct.pack(">HI", INITIAL_WINDOW, 1 << 30 if reads else 0)
        window = frame(WINDOW_UPDATE, 0, 0, struct.pack(">I", 1 << 30))
        self.send(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(SETTINGS, 0, 0, settings) + window)
        threading.Thread(target=self._receive, daemon=True).start()

    def send(self, data):
        with self._sending, contextlib.suppress(OSError):
            self._socket.sendall(data)

    def open(self, method, encoding=None):
        stream, self._next = self._next, self._next + 2
        self._windows[stream] = 0  # Over and above the initial window.
        self.send(headers(stream, method, encoding))
        return stream

    def upload(self, stream, data, end=True):
        """False if the server ended the call first, or gave no room for two seconds."""
        data = memoryview(data)

        def room():
            return min(self._windows[0], self._windows[stream] + self._initial, 16384, len(data))

        while data:
            with self._changed:
                self._changed.wait_for(lambda: self.closed or stream in self.ended or room() > 0, 2)
                size = room()
                if self.closed or stream in self.ended or size <= 0:
                    return False
                self._windows[0] -= size
                self._windows[stream] -= size
            self.send(frame(DATA, END_STREAM * (end and size == len(data)), stream, bytes(data[:size])))
            data = data[size:]
        return True

    def wait(self, stream, seconds=60):
        with self._changed:
            self._changed.wait_for(lambda: self.closed or stream in self.ended, seconds)
            return self.ended.get(stream)

    def _receive(self):
        with contextlib.suppress(OSError, ValueError), self._socket.makefile("rb") as source:
            while len(head := source.read(9)) == 9:
                kind, flags, stream = struct.unpack(">BBI", head[3:])
                payload = source.read(int.from_bytes(head[:3]))
                with self._changed:
                    self._note(kind, flags, stream, payload)
                    self._changed.notify_all()
                if kind in (SETTINGS, PING) and not flags & ACK:
                    self.send(frame(kind, ACK, 0, payload if kind == PING else b""))
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def _note(self, kind, flags, stream, payload):
        if kind == SETTINGS:
            self._initial = dict(struct.iter_unpack(">HI", payload)).get(INITIAL_WINDOW, self._initial)
        elif kind == WINDOW_UPDATE and stream in self._windows:
            self._windows[stream] += int.from_bytes(payload)
        elif kind == RESET or (kind == HEADERS and flags & END_STREAM):
            self.ended.setdefault(stream, payload if kind == HEADERS else b"reset")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

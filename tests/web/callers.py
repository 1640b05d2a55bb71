"""Blocking clients for each way into the server."""

import http.client
import json
import socket
import struct
from dataclasses import dataclass
from typing import Any

import grpc
from websockets.client import ClientConnection
from websockets.frames import Frame, Opcode
from websockets.typing import Origin
from websockets.uri import parse_uri

from server import PATIENCE_S, Server

PLAY = "/yonder.v1.GameService/Play"
CHARACTERS = "/yonder.v1.CharacterService/ListCharacters"
SECTORS = "/yonder.v1.ClusterService/ListSectors"
WATCH_MAP = "/yonder.v1.InspectService/WatchMap"


def connect(server: Server, listener: str) -> socket.socket:
    plain = socket.create_connection(("127.0.0.1", server.port(listener)), PATIENCE_S)
    return server.tls.wrap_socket(plain, server_hostname="localhost") if server.tls else plain


def channel(server: Server, listener: str) -> grpc.Channel:
    address = f"127.0.0.1:{server.port(listener)}"
    if not server.tls:
        return grpc.insecure_channel(address)
    authority = (server.keys / "ca.crt").read_bytes()
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(authority))


def bearer(token: str) -> dict[str, str]:
    return {"authorization": f"Bearer {token}"} if token else {}


def enveloped(message: bytes) -> bytes:
    return struct.pack(">BI", 0, len(message)) + message


def next_envelope(response: http.client.HTTPResponse) -> tuple[bool, bytes]:
    """Whether it is the stream's last, and what it holds."""
    flags, size = struct.unpack(">BI", response.read(5))
    return flags == 2, response.read(size)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Http(http.client.HTTPConnection):
    def __init__(self, server: Server, listener: str = "http") -> None:
        super().__init__("127.0.0.1", server.port(listener))
        self._server, self._listener = server, listener

    def connect(self) -> None:
        self.sock = connect(self._server, self._listener)

    def __del__(self) -> None:
        self.close()

    def ask(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Answer:
        self.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = self.getresponse()
        return Answer(response.status, response.headers, response.read())

    def call(self, path: str, request: Any = None, **headers: str) -> Answer:
        body = json.dumps(request or {}).encode()
        return self.ask("POST", path, body, content_type="application/json", **headers)

    def stream(self, path: str, request: Any, token: str = "") -> http.client.HTTPResponse:
        headers = {"Content-Type": "application/connect+json", **bearer(token)}
        self.request("POST", path, enveloped(json.dumps(request).encode()), headers)
        return self.getresponse()


class Closed(Exception):
    def __init__(self, code: int, reason: str) -> None:
        super().__init__(code, reason)
        self.code, self.reason = code, reason


class Socket:
    """A WebSocket that reads only when it is asked to. With a token, it greets."""

    def __init__(self, server: Server, listener: str, path: str, token: str | None = "",
                 origin: str = "", host: str = "localhost") -> None:
        self.tcp = connect(server, listener)
        self.protocol = ClientConnection(
            parse_uri(f"ws://{host}:{server.port(listener)}{path}"),
            origin=Origin(origin) if origin else None, max_size=None)
        self.protocol.send_request(self.protocol.connect())
        self._events: list[Any] = []
        self.status: int = self._next_event().status_code
        if self.status == 101 and token is not None:
            self.send({"token": token})

    def __del__(self) -> None:
        self.tcp.close()

    def flush(self) -> None:
        self.tcp.sendall(b"".join(self.protocol.data_to_send()))

    def _next_event(self) -> Any:
        while not self._events:
            self.flush()
            data = self.tcp.recv(4096)
            if not data:
                raise Closed(1006, "")
            self.protocol.receive_data(data)
            self._events += self.protocol.events_received()
        return self._events.pop(0)

    def send(self, message: bytes | str | dict[str, Any]) -> None:
        if self.protocol.close_rcvd:
            return  # `receive` will tell
        if isinstance(message, bytes):
            self.protocol.send_binary(message)
        else:
            text = message if isinstance(message, str) else json.dumps(message)
            self.protocol.send_text(text.encode())
        self.flush()

    def receive(self) -> Any:
        """The bytes of a binary frame, or the JSON of a text frame. Raises Closed."""
        while True:
            frame: Frame = self._next_event()
            if frame.opcode == Opcode.BINARY:
                return frame.data
            if frame.opcode == Opcode.TEXT:
                return json.loads(frame.data)
            if frame.opcode == Opcode.CLOSE:
                self.flush()
                self.tcp.close()
                raise Closed(int.from_bytes(frame.data[:2], "big"), frame.data[2:].decode())

    def ending(self) -> Closed:
        try:
            while True:
                self.receive()
        except Closed as closed:
            return closed


def join(server: Server, name: str, token: str = "", listener: str = "web") -> Socket:
    """In JSON, until the character is in its sector."""
    player = Socket(server, listener, PLAY, token)
    player.send({"join": {"name": name}})
    assert player.receive()["welcome"]["characterName"] == name
    while player.receive()["update"]["presence"] != "PRESENCE_IN_SECTOR":
        pass
    return player


def is_online(server: Server, name: str, token: str = "") -> bool:
    characters = Http(server, "web").call(CHARACTERS, **bearer(token)).json()["characters"]
    return any(each["name"] == name and each.get("online") for each in characters)

"""The limits that docs/security.md and docs/web.md state."""

import queue
import resource
import socket
import struct
import unittest

from callers import (
    CHARACTERS, PLAY, SECTORS, Http, Socket, bearer, channel, connect, is_online, join)
from server import PATIENCE_S, ServerTest, wait_for


def read_to_the_end(tcp: socket.socket) -> None:
    """Raises TimeoutError unless the server closes."""
    with tcp:
        try:
            while tcp.recv(65536):
                pass
        except ConnectionResetError:
            pass


class Limits(ServerTest):
    @classmethod
    def setUpClass(cls) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
        cls.serve("keys")

    def setUp(self) -> None:
        self.player = self.server.token("player", self.id())
        self.viewer = self.server.token("viewer")

    def assert_probes_answer(self) -> None:
        for path in ("/healthz", "/readyz", "/metrics"):
            self.assertEqual(Http(self.server).ask("GET", path).status, 200)

    def test_a_caller_that_never_says_who_it_is_or_what_it_wants_is_dropped(self) -> None:
        silent = [connect(self.server, each) for each in ("game", "admin", "http", "web")]
        silent.append(connect(self.server, "web"))
        silent[-1].sendall(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        sockets = [Socket(self.server, "web", PLAY, None),
                   Socket(self.server, "web", PLAY, self.player),
                   Socket(self.server, "http", SECTORS, self.viewer)]
        nothing: queue.Queue[bytes | None] = queue.Queue()
        self.addCleanup(nothing.put, None)
        game = channel(self.server, "game")
        call = game.stream_stream(PLAY)(iter(nothing.get, None),
                                        metadata=list(bearer(self.player).items()))
        for tcp in silent:
            read_to_the_end(tcp)
        self.assertEqual([each.ending().code for each in sockets], [4004] * 3)
        self.assertEqual(call.exception(PATIENCE_S).code().name, "DEADLINE_EXCEEDED")

    def test_the_oldest_waiting_connection_gives_way_and_no_player_does(self) -> None:
        for listener, most in (("http", 256), ("web", 1024)):
            player = join(self.server, "Ada", self.player, listener)
            oldest = Http(self.server, listener)
            oldest.call(CHARACTERS)
            crowd = [connect(self.server, listener) for _ in range(most - 1)]
            newest = Http(self.server, listener)
            newest.call(CHARACTERS)
            oldest.sock.setblocking(False)
            self.assertEqual(oldest.sock.recv(1), b"")
            self.assert_probes_answer()
            player.send("end")
            self.assertEqual(player.ending().code, 1000)
            for tcp in crowd:
                tcp.close()

    def test_a_port_that_is_full_of_calls_refuses_more_and_still_answers_probes(self) -> None:
        def status() -> int:
            return Http(self.server).call(SECTORS, **bearer(self.viewer)).status

        calls = [Socket(self.server, "http", SECTORS, self.viewer) for _ in range(513)]
        self.assertEqual(calls[-1].ending().args, (4008, "too many calls are open on this port"))
        self.assertEqual(status(), 429)
        self.assert_probes_answer()
        calls.clear()
        wait_for("room", lambda: status() == 200)

    def test_a_request_that_is_too_large_is_refused(self) -> None:
        for listener, most in (("http", 256 * 1024), ("web", 16 * 1024)):
            for size, status in ((most, 200), (most + 1, 413)):
                answer = Http(self.server, listener).ask(
                    "POST", CHARACTERS, b"{}".ljust(size), content_type="application/json",
                    **bearer(self.player))
                self.assertEqual(answer.status, status)
            self.assertEqual(Http(self.server, listener).ask("GET", "/", x="x" * 16384).status, 431)

    def test_grpc_ports_bound_tokens_metadata_and_requests(self) -> None:
        for listener, path, token in (("game", CHARACTERS, self.player),
                                      ("admin", SECTORS, self.viewer)):
            for request, metadata, status in [
                    (b"", bearer(token) | {"x": "x" * 12_000}, "OK"),
                    (b"", bearer("x" * 8193), "UNAUTHENTICATED"),
                    (bytes(256 * 1024 + 1), bearer(token), "RESOURCE_EXHAUSTED"),
                    (b"", bearer(token) | {"x": "x" * 16384}, "RESOURCE_EXHAUSTED")]:
                with self.subTest(listener=listener, status=status), \
                        channel(self.server, listener) as line:
                    call = line.unary_unary(path).future(request, PATIENCE_S, [*metadata.items()])
                    self.assertEqual(call.code().name, status)

    def test_grpc_ports_announce_their_limit_on_calls(self) -> None:
        empty_settings = bytes([0, 0, 0, 4, 0, 0, 0, 0, 0])
        max_concurrent_streams = 3
        for listener in ("game", "admin"):
            with connect(self.server, listener) as tcp, tcp.makefile("rb") as frames:
                tcp.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + empty_settings)
                size = int.from_bytes(frames.read(9)[:3], "big")
                settings = list(struct.iter_unpack(">HI", frames.read(size)))
            self.assertIn((max_concurrent_streams, 512), settings)

    def test_a_socket_that_pings_too_often_is_cut(self) -> None:
        player = join(self.server, "Bo", self.player)
        for _ in range(100):
            player.protocol.send_ping(b"")
        player.flush()
        read_to_the_end(player.tcp)

    def test_a_flood_waits_in_its_senders_socket(self) -> None:
        flooder = join(self.server, "Cy", self.player)
        flooder.protocol.send_binary(bytes([0x7A, 0xA0, 0x8D, 0x06]) + bytes(100_000))  # field 15
        frame = b"".join(flooder.protocol.data_to_send())
        flooder.tcp.settimeout(5)
        with self.assertRaises(TimeoutError):
            flooder.tcp.sendall(frame * 400)  # the gateway reads five of these a second

    def test_a_socket_that_stops_reading_is_dropped_while_another_plays(self) -> None:
        deaf = join(self.server, "Di", self.player)
        other = join(self.server, "Ed", self.player)

        def is_out() -> bool:
            for _ in range(20):
                other.receive()
            return not is_online(self.server, "Di", self.player)

        wait_for("its logout", is_out, patience_s=120)
        read_to_the_end(deaf.tcp)
        other.send("end")
        self.assertEqual(other.ending().code, 1000)


if __name__ == "__main__":
    unittest.main()

"""The game and the admin services over WebSockets and the Connect protocol."""

import json
import unittest

from yonder.v1.character_service_pb2 import ListCharactersResponse
from yonder.v1.command_pb2 import Command, Stop
from yonder.v1.game_service_pb2 import Join, PlayRequest, PlayResponse

from callers import (
    CHARACTERS, PLAY, SECTORS, WATCH_MAP, Http, Socket, bearer, channel, connect, enveloped,
    is_online, join, next_envelope)
from server import ServerTest, wait_for

CREATE = "/yonder.v1.CharacterService/CreateCharacter"
SITE = "https://play.example"


class OverTls(ServerTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.serve("tls", "--allow-origins", f"{SITE}:443, http://localhost:8060")

    def setUp(self) -> None:
        self.player = self.server.token("player", self.id())
        self.viewer = self.server.token("viewer")

    def test_binary_frames_play_on_both_ports_and_end_answers_every_command(self) -> None:
        for listener in ("web", "http"):
            player = Socket(self.server, listener, PLAY, self.player)
            player.send(PlayRequest(join=Join(name="Ada")).SerializeToString())
            player.send(PlayRequest(command=Command(sequence=7, stop=Stop())).SerializeToString())
            player.send("end")
            welcome = PlayResponse.FromString(player.receive()).welcome
            self.assertEqual(welcome.character_name, "Ada")
            while PlayResponse.FromString(player.receive()).update.last_sequence < 7:
                pass
            self.assertEqual(player.ending().code, 1000)
            wait_for("the logout", lambda: not is_online(self.server, "Ada", self.player))

    def test_a_socket_that_closes_leaves_the_character_in_the_world(self) -> None:
        first = join(self.server, "Bo", self.player)
        first.protocol.send_close(1000)
        first.ending()
        self.assertTrue(is_online(self.server, "Bo", self.player))
        second = join(self.server, "Bo", self.player)
        join(self.server, "Bo", self.player)
        self.assertEqual(second.ending().code, 4010)

    def test_each_fault_has_its_close_code_and_a_reason(self) -> None:
        greeting = {"token": self.player}
        cases: list[tuple[list[bytes | str], int, str]] = [
            ([b"\x0a\x00"], 4016, "the first frame"),
            (['{"join": {"name": "Cy"}}'], 4016, "the first frame"),
            (['{"token": "two\\nlines"}'], 4016, "printable"),
            ([json.dumps({"token": "x" * 20_000})], 1009, ""),
            ([json.dumps(greeting), '{"jion": {}}'], 4003, "jion"),
            ([json.dumps(greeting), '{"' + "é" * 200 + '": 1}'], 4003, "éé"),
            ([json.dumps(greeting), '{"join": ' + "[" * 4000], 4003, "JSON"),
            ([json.dumps(greeting), '{"join": {"name": "Ada"}}' + " " * 4096], 4003, "4096 bytes"),
            ([json.dumps(greeting), '{"join": {"name": " Cy"}}'], 4003, "name"),
            ([json.dumps(greeting), '{"join": {"characterId": "1"}}'], 4005, "character"),
            ([json.dumps(greeting), bytes(256 * 1024 + 1)], 1009, "")]
        for frames, code, reason in cases:
            with self.subTest(frame=frames[-1][:30]):
                caller = Socket(self.server, "web", PLAY, None)
                for frame in frames:
                    caller.send(frame)
                ending = caller.ending()
                self.assertEqual(ending.code, code, ending)
                self.assertIn(reason, ending.reason)

    def test_characters_are_managed_in_json_or_binary_over_one_connection(self) -> None:
        http = Http(self.server, "web")
        created = http.call(CREATE, {"name": "Åsa"}, **bearer(self.player))
        self.assertEqual(created.json()["character"]["name"], "Åsa")
        connection = http.sock
        taken = http.call(CREATE, {"name": "åsa"}, **bearer(self.player))
        self.assertEqual((taken.status, taken.json()["code"]), (409, "already_exists"))
        listed = http.ask("POST", CHARACTERS, b"", content_type="application/proto",
                          **bearer(self.player))
        self.assertEqual(ListCharactersResponse.FromString(listed.body).characters[0].name, "Åsa")
        self.assertIs(http.sock, connection)

    def test_a_wrong_post_is_told_why(self) -> None:
        unary = {"content_type": "application/json"}
        cases = [(SECTORS, b"{}", {"content_type": "text/plain"}, 415, "application/json"),
                 (WATCH_MAP, b"{}", unary, 415, "application/connect+json"),
                 (SECTORS, b'{"typo": 1}', unary, 400, "typo"),
                 (SECTORS, b'{"\xff', unary, 400, "invalid_argument"),
                 (SECTORS, b"{}", unary | {"content_encoding": "gzip"}, 501, "compressed"),
                 (SECTORS, b"{}", unary | {"connect_timeout_ms": "soon"}, 400, "Timeout"),
                 (SECTORS + "s", b"{}", unary, 501, "no such method"),
                 (PLAY, b"{}", unary, 501, "WebSocket"),
                 (WATCH_MAP, enveloped(b"{}")[:-1], {"content_type": "application/connect+json"},
                  200, "envelope")]
        for path, body, headers, status, words in cases:
            with self.subTest(words):
                answer = Http(self.server).ask("POST", path, body, **headers, **bearer(self.viewer))
                self.assertEqual(answer.status, status)
                self.assertIn(words.encode(), answer.body)

    def test_requests_sent_without_waiting_are_answered_in_order(self) -> None:
        call = (f"POST {SECTORS} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n"
                f"Content-Type: application/json\r\nAuthorization: Bearer {self.viewer}\r\n\r\n")
        with connect(self.server, "http") as tcp:
            tcp.sendall((call * 3 + "GET /healthz HTTP/1.1\r\n\r\n").encode())
            replies = tcp.makefile("rb").read().split(b"HTTP/1.1 200 OK")[1:]
        self.assertEqual([b"wilds" in reply for reply in replies], [True, True, True, False])

    def test_a_stream_ends_at_the_callers_deadline(self) -> None:
        answer = Http(self.server).ask(
            "POST", WATCH_MAP, enveloped(b'{"map": "inn"}'), connect_timeout_ms="300",
            content_type="application/connect+json", **bearer(self.viewer))
        self.assertIn(b'{"error":{"code":"deadline_exceeded"', answer.body)

    def test_a_stream_whose_caller_has_gone_frees_its_place(self) -> None:
        """More of each than a process keeps open."""
        for _ in range(70):
            with Http(self.server).stream(WATCH_MAP, {"map": "inn"}, self.viewer) as response:
                last, message = next_envelope(response)
            self.assertFalse(last, message)
            watcher = Socket(self.server, "http", WATCH_MAP, self.viewer)
            watcher.send({"map": "inn"})
            watcher.receive()

    def test_an_admin_stream_ends_when_its_token_expires(self) -> None:
        brief = self.server.token("viewer", life_s=8 - 30)  # clocks may differ by 30 s
        watcher = Socket(self.server, "http", WATCH_MAP, brief)
        watcher.send({"map": "inn"})
        response = Http(self.server).stream(WATCH_MAP, {"map": "inn"}, brief)
        admin = channel(self.server, "admin")
        call = admin.unary_stream(WATCH_MAP)(b"\x0a\x03inn", 60, list(bearer(brief).items()))
        watcher.receive()
        self.assertFalse(next_envelope(response)[0])
        next(call)

        self.assertEqual(watcher.ending().args, (4016, "the token has expired"))
        self.assertIn(b'"code":"unauthenticated"', response.read())
        with self.assertRaisesRegex(Exception, "UNAUTHENTICATED"):
            list(call)

    def test_the_players_port_has_nothing_of_the_operators(self) -> None:
        for path in ("/", "/index.html", "/metrics", "/healthz", "/readyz"):
            self.assertEqual(Http(self.server, "web").ask("GET", path).status, 404)

    def test_only_listed_sites_may_play_and_only_on_the_players_port(self) -> None:
        for listener, origin, allowed in [
                ("web", SITE, True), ("web", "http://localhost:8060", True),
                ("web", "http://play.example", False), ("web", SITE + ".other.example", False),
                ("web", "null", False), ("http", SITE, False)]:
            with self.subTest(listener=listener, origin=origin):
                http = Http(self.server, listener)
                for answer in (http.ask("OPTIONS", CHARACTERS, origin=origin),
                               http.call(CHARACTERS, origin=origin, **bearer(self.player))):
                    self.assertIn(answer.status, (200, 204) if allowed else (403,))
                    self.assertEqual(answer.headers["Access-Control-Allow-Origin"],
                                     origin if allowed else None)
                self.assertEqual(Socket(self.server, listener, PLAY, None, origin).status,
                                 101 if allowed else 403)


class Stopping(ServerTest):
    def test_players_and_watchers_are_told_that_the_server_stops(self) -> None:
        self.serve("dev")
        player = join(self.server, "Ada")
        watcher = Socket(self.server, "http", WATCH_MAP)
        watcher.send({"map": "inn"})
        watcher.receive()
        self.server.stop()
        self.assertEqual(player.ending().args, (4014, "the server is stopping"))
        self.assertEqual(watcher.ending().code, 4014)


if __name__ == "__main__":
    unittest.main()

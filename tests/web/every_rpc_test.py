"""Walks the descriptors of every service, so that a new RPC is covered once it is declared."""

import importlib
import json
import re
import shutil
import subprocess
import unittest
from collections.abc import Callable
from dataclasses import dataclass

import grpc
from google.protobuf.descriptor_pb2 import FileDescriptorProto, MethodOptions

from callers import Closed, Http, Socket, bearer, channel, next_envelope
from server import PATIENCE_S, ROOT, ServerTest

PLAYERS_SERVICES = ("yonder.v1.GameService", "yonder.v1.CharacterService")
READING_VERBS = "(Audit|Check|Describe|Explain|Find|Get|Inspect|List|Watch)([A-Z]|$)"
STATUS_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
NOT_SERVED = ("UNAUTHENTICATED", "PERMISSION_DENIED", "UNIMPLEMENTED")


@dataclass
class Rpc:
    service: str
    name: str
    only_reads: bool
    takes_stream: bool
    gives_stream: bool

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"


def declared_rpcs() -> list[Rpc]:
    rpcs = []
    for proto in sorted((ROOT / "proto").rglob("*.proto")):
        name = ".".join(proto.relative_to(ROOT / "proto").with_suffix("").parts)
        module = importlib.import_module(f"{name}_pb2")
        file = FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
        rpcs += [Rpc(f"{file.package}.{service.name}", method.name,
                     method.options.idempotency_level == MethodOptions.NO_SIDE_EFFECTS,
                     method.client_streaming, method.server_streaming)
                 for service in file.service for method in service.method]
    return rpcs


RPCS = declared_rpcs()
PLAYERS = [rpc for rpc in RPCS if rpc.service in PLAYERS_SERVICES]
LINKS = [rpc for rpc in RPCS if rpc.service.startswith("yonder.link.")]
ADMINS = [rpc for rpc in RPCS if rpc not in PLAYERS + LINKS]

# Sends an empty request with a token, and names the status; a stream that begins is OK.
Way = Callable[[Rpc, str], str]


class Declarations(unittest.TestCase):
    def test_an_admin_rpc_is_open_to_viewers_just_when_its_name_says_that_it_reads(self) -> None:
        self.assertLessEqual({"Kill", "ListSectors"}, {rpc.name for rpc in ADMINS})
        for rpc in ADMINS:
            self.assertEqual(rpc.only_reads, bool(re.match(READING_VERBS, rpc.name)), rpc.path)

    def test_ctl_names_every_admin_rpc(self) -> None:
        source = "".join(file.read_text() for file in (ROOT / "tools/cli").rglob("ctl*.cpp"))
        called = set(re.findall(r"&[\w:]+::(\w+)", source))
        self.assertEqual([rpc.path for rpc in ADMINS if rpc.name not in called], [])

    def test_the_docs_name_every_admin_rpc(self) -> None:
        pages = "".join(file.read_text() for file in (ROOT / "docs").glob("*.md"))
        named = set(re.findall(r"`(\w+)`", pages))
        self.assertEqual([rpc.path for rpc in ADMINS if rpc.name not in named], [])


class Plain(ServerTest):
    security = "keys"

    @classmethod
    def setUpClass(cls) -> None:
        cls.serve(cls.security)

    def by_grpc(self, listener: str, key: str = "") -> Way:
        line = channel(self.server, listener)
        self.addCleanup(line.close)

        def way(rpc: Rpc, token: str) -> str:
            metadata = [(key, token)] if key and token else list(bearer(token).items())
            call = line.stream_stream(rpc.path)(iter([b""]), PATIENCE_S, metadata)
            try:
                next(call, None)
                return "OK"
            except grpc.RpcError:
                self.assertNotIn("failed to connect", call.details())
                return str(call.code().name)
            finally:
                call.cancel()
        return way

    def by_socket(self, listener: str) -> Way:
        def way(rpc: Rpc, token: str) -> str:
            caller = Socket(self.server, listener, rpc.path, token)
            caller.send(b"")
            try:
                caller.receive()
                return "OK"
            except Closed as closed:
                return str(STATUS_NAMES[closed.code - 4000])
        return way

    def by_post(self, listener: str) -> Way:
        http = Http(self.server, listener)

        def way(rpc: Rpc, token: str) -> str:
            if rpc.takes_stream:
                return self.by_socket(listener)(rpc, token)
            if not rpc.gives_stream:
                answer = http.call(rpc.path, **bearer(token))
                return "OK" if answer.status == 200 else str(answer.json()["code"].upper())
            with http.stream(rpc.path, {}, token) as response:
                if response.status != 200:
                    return str(json.load(response)["code"].upper())
                last, message = next_envelope(response)
            return str(json.loads(message)["error"]["code"].upper()) if last else "OK"
        return way

    def ways(self, grpc_listener: str, *http_listeners: str) -> dict[str, Way]:
        ways = {grpc_listener: self.by_grpc(grpc_listener)}
        for listener in http_listeners:
            ways[f"{listener} socket"] = self.by_socket(listener)
            ways[f"{listener} post"] = self.by_post(listener)
        return ways

    def check(self, rpcs: list[Rpc], ways: dict[str, Way], right: str, wrong: list[str]) -> None:
        self.assertTrue(rpcs)
        for name, way in ways.items():
            for rpc in rpcs:
                with self.subTest(way=name, rpc=rpc.path):
                    for token in ["", "nonsense", *wrong]:
                        self.assertEqual(way(rpc, token), "UNAUTHENTICATED")
                    self.assertNotIn(way(rpc, right), NOT_SERVED)

    def test_an_admin_rpc_needs_an_admin_token(self) -> None:
        token = self.server.token
        wrong = [token("player"), token("operator", key="player"), token("operator", life_s=-60)]
        self.check(ADMINS, self.ways("admin", "http"), token("operator"), wrong)

    def test_a_viewer_is_refused_just_the_rpcs_that_act(self) -> None:
        viewer = self.server.token("viewer")
        for name, way in self.ways("admin", "http").items():
            for rpc in ADMINS:
                with self.subTest(way=name, rpc=rpc.path):
                    if rpc.only_reads:
                        self.assertNotIn(way(rpc, viewer), NOT_SERVED)
                    else:
                        self.assertEqual(way(rpc, viewer), "PERMISSION_DENIED")

    def test_a_players_rpc_needs_a_players_token(self) -> None:
        token = self.server.token
        wrong = [token("operator"), token("player", key="admin"), token("player", life_s=-60)]
        self.check(PLAYERS, self.ways("game", "web", "http"), token("player"), wrong)

    def test_a_link_needs_its_secret(self) -> None:
        tokens = [self.server.token("player"), self.server.token("operator")]
        secret = self.server.secret("link.secret")
        self.check(LINKS, {"link": self.by_grpc("link", "yonder-link-secret")}, secret, tokens)
        for rpc in LINKS:
            for token in tokens:
                self.assertEqual(self.by_grpc("link")(rpc, token), "UNAUTHENTICATED")

    def test_players_ports_have_no_other_rpc(self) -> None:
        for name, way in self.ways("game", "web").items():
            for rpc in ADMINS + LINKS:
                self.assertEqual(way(rpc, self.server.token("operator")), "UNIMPLEMENTED", name)

    def test_grpcurl_lists_and_calls_the_admin_services_by_reflection(self) -> None:
        if not shutil.which("grpcurl"):
            self.skipTest("grpcurl is not installed")

        def grpcurl(role: str, *words: str) -> subprocess.CompletedProcess[str]:
            tls = f"-cacert={self.server.keys}/ca.crt" if self.server.tls else "-plaintext"
            return subprocess.run(
                ["grpcurl", tls, "-H", f"authorization: Bearer {self.server.token(role)}",
                 f"127.0.0.1:{self.server.port('admin')}", *words],
                capture_output=True, text=True, timeout=PATIENCE_S)

        listed = grpcurl("viewer", "list").stdout.split()
        self.assertEqual({name for name in listed if name.startswith("yonder.")},
                         {rpc.service for rpc in ADMINS})
        self.assertIn("innkeeper", grpcurl("viewer", "yonder.v1.AdminService/ListRoles").stdout)
        self.assertIn("needs an operator", grpcurl("viewer", "yonder.v1.AdminService/Kill").stderr)
        self.assertIn("Unauthenticated", grpcurl("player", "list").stderr)

    def tearDown(self) -> None:
        """No token, good or bad, and no secret ever reaches the log, at its most verbose."""
        secrets = [self.server.secret(file.name) for file in self.server.keys.glob("*.secret")]
        key_line = self.server.secret("tls.key").splitlines()[1]
        for secret in ["eyJ", "nonsense", key_line, *secrets]:  # every token begins with eyJ
            self.assertNotIn(secret, self.server.log)


class OverTls(Plain):
    security = "tls"


if __name__ == "__main__":
    unittest.main()

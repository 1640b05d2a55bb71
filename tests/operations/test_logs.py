"""All that a real server writes to standard error."""

import json
import shutil
from pathlib import Path

from serving import VALE, YONDER, Background, Operating, Server, call, fetch, sql


def entries(process: Background) -> list[tuple[str, str]]:
    objects = map(json.loads, process.log().splitlines())
    return [(each["level"], each["message"]) for each in objects]


class Logs(Operating):
    def failing(self, world: Path, *flags: str) -> tuple[int, list[tuple[str, str]]]:
        server = Background(self, YONDER, "serve", world, "--dev", "--log-format=json",
                            "--data", self.new_folder(), *flags)
        return server.process.wait(120), entries(server)

    def test_every_line_is_json_whoever_wrote_it(self) -> None:
        keys = self.new_folder()
        call(YONDER, "token", "init", keys)
        server = Server(self, "--log-format=json", "--log-level=debug",
                        "--keys", keys, "--tls=admin")
        with self.assertRaises(OSError):
            fetch(server.at["admin"], "/")
        server.await_line("grpc: .*andshake")
        sql(server.url, """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name LIKE 'yonder%'""")
        self.assertEqual(server.stop(), 0)
        self.assertIn(("info", "serving 'vale'"), entries(server))
        self.assertLessEqual({"debug", "warning"}, {level for level, _ in entries(server)})

    def test_a_server_that_cannot_start_says_why_in_json(self) -> None:
        world = shutil.copytree(VALE, self.new_folder() / "world")
        with open(world / "world.yaml", "a") as file:
            file.write("nonsense: 1\n")
        status, said = self.failing(world)
        self.assertEqual((status, said[0][0], said[-1]),
                         (1, "error", ("critical", f"{world} has 1 error")))
        self.assertRegex(said[0][1], r"world.yaml:\d+.*nonsense")
        self.assertEqual(self.failing(VALE, "--role=king"),
                         (2, [("critical", "--role: it must be all, shard or gateway")]))

    def test_a_wrong_format_or_level_is_named(self) -> None:
        for flag in ("--log-format", "--log-level"):
            with self.assertRaisesRegex(AssertionError, f"{flag}: it must be "):
                call(YONDER, "serve", VALE, f"{flag}=loud")

"""The example clients, as their users run them."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from yonder.v1.command_pb2 import Command, Stop
from yonder.v1.receipt_pb2 import Receipt

from callers import CHARACTERS, Http, bearer, channel
from client import Client, Ended
from server import ROOT, ServerTest, wait_for


class Examples(ServerTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.serve("keys")

    def output_of(self, *command: str | Path) -> str:
        variables = {"YONDER_TOKEN": self.server.token("player"), "HOME": str(self.server.folder)}
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True,
                              timeout=180)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("SCRIPT ERROR", done.stderr)
        return done.stdout

    def client(self, name: str, receipts: list[Receipt]) -> Client:
        return Client(channel(self.server, "game"), name, self.server.token("player"),
                      receipts.append)

    def test_python_walks_fights_resumes_and_takes_each_receipt_once(self) -> None:
        said = self.output_of(sys.executable, "-B", ROOT / "examples/python/hunt.py",
                              "--game", f"127.0.0.1:{self.server.port('game')}")
        self.assertRegex(said, r"(?s)joined in town.*crossed.*killed.*resumed in wilds with [1-9]")
        numbers = [int(number) for number in re.findall(r"receipt number: (\d+)", said)]
        self.assertEqual(numbers, list(range(1, len(numbers) + 1)))

        # A login that overtakes the logout voids the acknowledgement that goes with it.
        http, token = Http(self.server), bearer(self.server.token("player"))
        wait_for("the logout", lambda: not any(
            it.get("online") for it in http.call(CHARACTERS, **token).json()["characters"]
            if it["name"] == "Ada"))
        again: list[Receipt] = []
        self.assertTrue(self.client("Ada", again).wait_until(lambda it: it.sheet.experience > 0))
        self.assertEqual([it for it in again if it.number in numbers], [])

    def test_python_sends_a_command_again_when_its_stream_breaks(self) -> None:
        client = self.client("Bo", [])
        client.wait_until(lambda picture: True)
        client.cut()
        self.assertIsNone(client.ask(Command(id=5, stop=Stop())))
        self.assertEqual(client.streams, 2)
        self.assertTrue(client.wait_until(lambda picture: picture.sheet.last_command_id == 5))
        self.assertIsNotNone(client.ask(Command(id=5, stop=Stop())))

    def test_python_does_not_take_its_character_back_from_a_later_stream(self) -> None:
        earlier = self.client("Cy", [])
        later = self.client("Cy", [])
        with self.assertRaisesRegex(Ended, "ABORTED"):
            earlier.wait_until(lambda picture: False)
        later.log_out()

    @unittest.skipUnless(shutil.which("godot3-server"), "godot3-server is not installed")
    def test_godot_walks_through_a_gate_and_logs_out(self) -> None:
        said = self.output_of("godot3-server", "--path", ROOT / "examples/godot", "--script",
                              "walk.gd", f"ws://127.0.0.1:{self.server.port('web')}")
        self.assertRegex(said, r"(?s)joined in town.*crossed to \w+.*ended with 1000")


if __name__ == "__main__":
    unittest.main()

"""A real server on free loopback ports, and tokens for it. CTest sets BUILD and PYTHONPATH."""

import base64
import hmac
import json
import os
import re
import ssl
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["BUILD"]) / "bin" / "yonder"
PATIENCE_S = 60


def wait_for(what: str, holds: Callable[[], object], patience_s: int = PATIENCE_S) -> None:
    deadline = time.monotonic() + patience_s
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)


class Server:
    """`security` is "dev", "keys" or "tls"."""

    def __init__(self, security: str, *flags: str | Path, log_level: str = "debug") -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="yonder-web-")
        self.folder = Path(self._scratch.name)
        self.folder.chmod(0o755)  # PostgreSQL runs as another user when the tests run as root
        self.keys = self.folder / "keys"
        self.tls: ssl.SSLContext | None = None
        command: list[str | Path] = [PROGRAM, "serve", ROOT / "worlds" / "vale", *flags]
        command += ["--data", self.folder / "data", "--drain-wait", "0", "--log-level", log_level]
        for listener in ("game", "admin", "http", "web", "link"):
            command += [f"--{listener}", "127.0.0.1:0"]
        if security != "dev":
            subprocess.run([PROGRAM, "token", "init", self.keys], check=True, capture_output=True)
        command += ["--dev"] if security == "dev" else ["--keys", self.keys]
        if security == "tls":
            command += ["--tls", "all"]
            self.tls = ssl.create_default_context(cafile=self.keys / "ca.crt")
        self._command = command
        self._start()

    def _start(self) -> None:
        with (self.folder / "log").open("w") as log:
            self._process = subprocess.Popen(self._command, cwd=self.folder, stdout=log, stderr=log)

    def kill_and_restart(self) -> None:
        """With SIGKILL. Clients find it at the same address."""
        self._command[self._command.index("--game") + 1] = f"127.0.0.1:{self.port('game')}"
        self._process.kill()
        self._process.wait()
        self._start()
        self.wait_until_ready()

    def ctl(self, *arguments: str) -> Any:
        address = f"127.0.0.1:{self.port('admin')}"
        command = [str(PROGRAM), "ctl", *arguments, "--admin", address, "--json"]
        return json.loads(subprocess.check_output(command))

    def skip_hours(self, hours: int) -> None:
        """Moves the calendar on. The sectors catch up as they do after an outage."""
        sql = f"UPDATE world SET origin_time = origin_time + {hours * 3_600_000}"
        database = self.folder / "data" / "postgres"
        subprocess.run(["psql", "-q", "-h", database, "-U", "yonder", "postgres", "-c", sql],
                       check=True)

    def wait_until_ready(self) -> None:
        wait_for("the server", lambda: "serving '" in self.log or self._process.poll() is not None)
        assert self._process.poll() is None, self.log

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def port(self, listener: str) -> int:
        before = "WebSocket at wss?://" if listener == "web" else f"listening: .*{listener} "
        return int(re.findall(before + r"127\.0\.0\.1:(\d+)", self.log)[0])

    def token(self, role: str, name: str = "ann", life_s: int = 3600, key: str = "") -> str:
        """Of a "player", a "viewer" or an "operator", as a studio's login service would sign it."""
        def part(data: bytes) -> str:
            return base64.urlsafe_b64encode(data).decode().rstrip("=")

        claims = {"sub": name, "aud": "yonder", "exp": int(time.time()) + life_s}
        if role != "player":
            claims |= {"aud": "yonder-admin", "role": role}
        key = key or ("player" if role == "player" else "admin")
        signed = ".".join(part(json.dumps(it).encode()) for it in ({"alg": "HS256"}, claims))
        secret = self.secret(f"{key}.trial.secret").encode()
        return f"{signed}.{part(hmac.digest(secret, signed.encode(), 'sha256'))}"

    def secret(self, file: str) -> str:
        return (self.keys / file).read_text().strip()

    def stop(self) -> None:
        self._process.terminate()
        try:
            assert self._process.wait(PATIENCE_S) == 0, self.log
        finally:
            self._process.kill()

    def remove(self) -> None:
        try:
            self.stop()
        finally:
            self._scratch.cleanup()


class ServerTest(unittest.TestCase):
    """The tests of one class share a server."""

    server: Server

    @classmethod
    def serve(cls, security: str, *flags: str | Path) -> None:
        cls.server = Server(security, *flags)
        cls.addClassCleanup(cls.server.remove)
        cls.server.wait_until_ready()

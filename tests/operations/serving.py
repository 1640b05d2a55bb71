"""Real servers, bots and databases on loopback. None outlives the test that started it."""

import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

REPOSITORY = Path(__file__).resolve().parents[2]
YONDER = Path(os.environ.get("YONDER_PROGRAM") or REPOSITORY / "build" / "bin" / "yonder")
VALE = REPOSITORY / "worlds" / "vale"
MONITORING = REPOSITORY / "deploy" / "monitoring"
# None of the caller's own settings may reach a server or a database.
VARIABLES = {"PATH": f"{YONDER.parent}{os.pathsep}{os.environ['PATH']}"}

T = TypeVar("T")


def call(*command: str | Path, given: str = "", folder: Path = REPOSITORY, **variables: str) -> str:
    done = subprocess.run(command, input=given, env=VARIABLES | variables, cwd=folder, timeout=120,
                          capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{command[:2]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def sql(url: str, statement: str) -> str:
    return call("psql", "-XAtq", "--dbname", url, "--command", statement).strip()


def eventually(condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 120
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.2)
    return found


def fetch(address: str, path: str) -> tuple[int, str]:
    connection = http.client.HTTPConnection(address, timeout=60)
    try:
        connection.request("GET", path)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
    finally:
        connection.close()


def table_rows(page: str, first_cell: str) -> list[list[str]]:
    """The rows of a page of the manual whose first cell is code that matches."""
    text = (REPOSITORY / "docs" / page).read_text()
    rows = re.findall(rf"^\| (`{first_cell}`.*) \|$", text, re.MULTILINE)
    return [[cell.strip("` ") for cell in row.split("|")] for row in rows]


class Background:
    def __init__(self, test: "Operating", *command: str | Path) -> None:
        self.output = test.new_folder()
        with open(self.output / "out", "wb") as out, open(self.output / "err", "wb") as err:
            self.process = subprocess.Popen(command, env=VARIABLES, stdout=out, stderr=err)
        test.addCleanup(self.stop)

    def log(self) -> str:
        return (self.output / "err").read_text()

    def await_line(self, pattern: str) -> re.Match[str]:
        eventually(lambda: re.search(pattern, self.log()) or self.process.poll() is not None)
        found = re.search(pattern, self.log())
        assert found, self.log()
        return found

    def stop(self) -> int:
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        try:
            return self.process.wait(120)
        finally:
            self.process.kill()


class Server(Background):
    """With no --db it has a private PostgreSQL, at `url`."""

    def __init__(self, test: "Operating", *flags: str | Path, world: Path = VALE,
                 program: Path = YONDER) -> None:
        self.data = test.new_folder()
        self.url = f"postgresql:///postgres?host={self.data}/postgres&user=yonder"
        ports = [f"--{port}=127.0.0.1:0" for port in ("game", "admin", "http")]
        store = [] if "--db" in flags else ["--data", str(self.data)]
        dev = [] if "--keys" in flags else ["--dev"]
        super().__init__(test, program, "serve", world, "--drain-wait=0",
                         *dev, *ports, *store, *flags)
        self.at = dict(re.findall(r"(\w+) (127[\d.:]+)", self.await_line("listening: .*\n")[0]))
        self.await_line("serving '")

    def ctl(self, *arguments: str | Path) -> Any:
        return json.loads(call(YONDER, "ctl", "--admin", self.at["admin"], "--json", *arguments))

    def exposition(self) -> str:
        status, text = fetch(self.at["http"], "/metrics")
        assert status == 200, text
        return text

    def metrics(self) -> dict[str, float]:
        lines = (line.rpartition(" ") for line in self.exposition().splitlines() if line[0] != "#")
        return {series: float(value) for series, _, value in lines}

    def total(self, name: str, **labels: str) -> float:
        wanted = [f'{label}="{value}"' for label, value in labels.items()]
        return sum(value for series, value in self.metrics().items()
                   if series.partition("{")[0] == name and all(each in series for each in wanted))


class Bots(Background):
    def __init__(self, test: "Operating", server: Server, count: int, *flags: str | Path) -> None:
        super().__init__(test, YONDER, "bots", "--game", server.at["game"], f"--count={count}",
                         "--seconds=600", "--json", *flags)

    def leave(self) -> Any:
        status = self.stop()
        report = (self.output / "out").read_text()
        assert status == 0, report + self.log()
        return json.loads(report)


class Operating(unittest.TestCase):
    maxDiff = None

    def new_folder(self) -> Path:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # under root, PostgreSQL runs as another user
        return folder

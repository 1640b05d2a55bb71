"""Tries a manifest's settings on the built program, with no container."""

import os
import socket
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("YONDER_PROGRAM") or ROOT / "build" / "bin" / "yonder")
# After its wait for fights, a stopping shard has this long to commit.
COMMIT_SECONDS = 20

Done = subprocess.CompletedProcess[str]


def run(*command: str | Path, **variables: str) -> Done:
    """With none of the caller's variables but the path, so that only the manifest's count."""
    environment = {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}", **variables}
    return subprocess.run(
        command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=120
    )


def output_of(*command: str | Path, **variables: str) -> str:
    done = run(*command, **variables)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def objections(arguments: list[str], variables: Mapping[str, str | None], root: Path) -> str:
    """What `serve` says against its settings and keys, with `root` as its file system.

    It opens the database last, so a run that says nothing until that fails has accepted the rest.
    """
    settings = {name: text.replace("/keys/", f"{root}/keys/")
                for name, text in variables.items() if text is not None}
    settings["YONDER_WORLD"] = str(ROOT / "worlds" / "vale")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {"hostaddr": "127.0.0.1", "port": closed.getsockname()[1]}
        url = settings["YONDER_DB"]
        if "://" in url:
            url += "?" + "&".join(f"{name}={value}" for name, value in address.items())
        else:
            url += "".join(f" {name}={value}" for name, value in address.items())
        said = run(PROGRAM, *arguments, **{**settings, "YONDER_DB": url}).stderr
    first_line = said.partition("\n")[0]
    return "" if "Connection refused" in first_line else said or "it said nothing"

"""What is installed works with no checkout: a new world, the console, and a server of one's own."""

import json
import subprocess
from pathlib import Path

from serving import YONDER, Operating, Server, call, fetch

BUILD = YONDER.parents[1]


def build_step(*command: str | Path) -> str:
    """Runs with the caller's own variables, which compilers and npm need."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Packages(Operating):
    def serve(self, program: Path, world: Path, *flags: str | Path) -> None:
        server = Server(self, *flags, world=world, program=program)
        status, page = fetch(server.at["http"], "/")
        self.assertEqual(status, 200)
        self.assertIn("<script", page)
        self.assertEqual(server.stop(), 0, server.log())

    def assert_scenes_pass(self, program: Path, world: Path) -> None:
        report = json.loads(call(program, "test", world, "--json", folder=world))
        self.assertEqual((report["passed"], report["failed"]), (1, 0))

    def test_the_debian_package_starts_a_world_and_serves_the_example(self) -> None:
        folder = self.new_folder()
        build_step("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder,
                   "-D", "CPACK_COMPONENTS_ALL=server")
        (package,) = folder.glob("yonder_*.deb")
        self.assertIn("libgrpc++", build_step("dpkg-deb", "--field", package, "Depends"))
        build_step("dpkg-deb", "--extract", package, folder / "root")
        program = folder / "root/usr/bin/yonder"
        self.serve(program, folder / "root/usr/share/yonder/worlds/vale")

        world = folder / "my: world"
        call(program, "new", world, folder=folder)
        self.assertEqual(json.loads(call(program, "check", world, "--json"))["warnings"], [])
        self.assert_scenes_pass(program, world)
        (world / "kinds.yaml").write_text("mine")
        again = subprocess.run([program, "new", world], capture_output=True, text=True)
        self.assertEqual((again.returncode, (world / "kinds.yaml").read_text()), (1, "mine"))

    def test_a_project_finds_an_installation_and_adds_a_leaf(self) -> None:
        prefix, build = self.new_folder(), self.new_folder()
        build_step("cmake", "--install", BUILD, "--prefix", prefix)
        self.serve(prefix / "bin/yonder", prefix / "share/yonder/worlds/belt")

        project = prefix / "share/yonder/examples/own-server"
        build_step("cmake", "-S", project, "-B", build, "-G", "Ninja",
                   f"-DCMAKE_PREFIX_PATH={prefix}")
        build_step("cmake", "--build", build)
        self.assert_scenes_pass(build / "own-server", project / "world")
        self.serve(build / "own-server", project / "world",
                   "--console", prefix / "share/yonder/console")
        plain = subprocess.run([YONDER, "check", project / "world"], capture_output=True, text=True)
        self.assertIn("'march'", plain.stdout + plain.stderr)

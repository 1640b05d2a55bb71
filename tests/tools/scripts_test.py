"""The scripts in tools/, each run in a scratch checkout. Commands that would change the machine or
take minutes are replaced by mocks that write down how they were called."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Checkout(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.scratch / "a checkout"
        unused = shutil.ignore_patterns("console", "*.cpp", "*.h")
        shutil.copytree(ROOT / "tools", self.root / "tools", ignore=unused)
        self.log = self.scratch / "calls"
        self.log.touch()

    def write(self, name: str | Path, text: str) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def mock(self, name: str | Path, body: str = "") -> None:
        script = f'#!/bin/sh\necho "${{0##*/}} $*" >> "{self.log}"\n{body}\n'
        self.write(self.scratch / "bin" / name, script).chmod(0o755)

    def calls(self, program: str) -> list[str]:
        return [call for call in self.log.read_text().splitlines() if call.startswith(program)]

    def tool(self, name: str, *arguments: str | Path) -> tuple[int, str]:
        environment = os.environ | {
            "PATH": f"{self.scratch}/bin:{os.environ['PATH']}",
            "XDG_CACHE_HOME": f"{self.scratch}/cache",
        }
        command = [self.root / "tools" / name, *arguments]
        done = subprocess.run(command, cwd="/", env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr


class Layers(Checkout):
    def test_includes_that_point_down_pass(self) -> None:
        self.write("sim/far/queue.cpp", '#include "sim/far/queue.h"\n#include "sim/combat/hit.h"')
        self.write("server/edge.h", '#include <vector>\n#include "yonder/v1/update.pb.h"')
        self.assertEqual(self.tool("check-layers"), (0, ""))

    def test_includes_that_point_up_or_sideways_fail_however_they_are_spelt(self) -> None:
        self.write("sim/senses/sight.h", "")
        for source, included in [
            ("sim/core/a.h", '"sim/state/world.h"'),
            ("sim/combat/a.h", '"sim/senses/sight.h"'),
            ("sim/combat/a.h", '"../senses/sight.h"'),
            ("sim/sector/a.cpp", "<persistence/store.h>"),
            ("sim/sector/a.cpp", '"yonder/v1/update.pb.h"'),
            ("formats/a.h", '"persistence/store.h"'),
            ("server/a.h", '"tools/cli/commands.h"'),
            ("tools/a.h", '"tests/support/files.h"'),
        ]:
            with self.subTest(source=source, included=included):
                file = self.write(source, f"\n#include {included}\n")
                status, output = self.tool("check-layers")
                file.unlink()
                self.assertEqual(status, 1)
                self.assertIn(f"{source}:2: includes {included[1:-1]}", output)

    def test_a_folder_without_a_row_fails(self) -> None:
        self.write("sim/weather/rain.h", "")
        status, output = self.tool("check-layers")
        self.assertEqual(status, 1)
        self.assertIn("sim/weather has no row", output)


class Names(Checkout):
    def test_a_private_constant_may_not_hide_one_of_an_outer_namespace(self) -> None:
        self.write("sim/core/a.h", "namespace yonder {\nconstexpr int most_oxen = 1;\n}")
        self.write("sim/far/a.h", "namespace yonder::far {\nconstexpr int most_hens = 1;\n}")
        source = "namespace yonder::formats {{\nnamespace {{\nconstexpr double {} = 2;\n}}}}"
        self.write("formats/a.cpp", source.format("most_hens"))
        self.assertEqual(self.tool("check-names"), (0, ""))
        self.write("formats/a.cpp", source.format("most_oxen"))
        self.assertEqual(self.tool("check-names"), (
            1, "formats/a.cpp:3: 'most_oxen' hides that of sim/core/a.h; rename it\n"))


class Lint(Checkout):
    def setUp(self) -> None:
        super().setUp()
        self.mock("clang-format-19")
        self.mock("clang-tidy-22", '[ "$1" = --version ] || ! grep -rq untidy sim')
        self.write(".clang-tidy", "Checks: a")
        self.write("sim/core/a.cpp", '#include "sim/core/a.h"')
        self.write("sim/core/a.h", '#include "sim/core/deep.h"')
        self.write("sim/core/deep.h", "")

    def lint(self, flag: str = "-O2") -> tuple[int, int]:
        """The exit status, and how often clang-tidy has run so far."""
        source = self.root / "sim/core/a.cpp"
        entry = {"file": str(source), "command": f'c++ "-I{self.root}" {flag} -o a.o "{source}"'}
        self.write("build/compile_commands.json", json.dumps([entry]))
        return self.tool("lint", source)[0], len(self.calls("clang-tidy-22 --quiet"))

    def test_a_pass_serves_a_clone_in_another_folder(self) -> None:
        self.assertEqual(self.lint(), (0, 1))
        self.root = self.root.rename(self.scratch / "another")
        self.write("sim/core/unrelated.h", "int changed;")
        self.assertEqual(self.lint(), (0, 1))

    def test_a_pass_is_void_when_a_header_the_checks_or_a_flag_change(self) -> None:
        self.lint()
        self.write("sim/core/deep.h", "int changed;")
        self.assertEqual(self.lint(), (0, 2))
        self.write(".clang-tidy", "Checks: b")
        self.assertEqual(self.lint(), (0, 3))
        self.assertEqual(self.lint("-DCHANGED"), (0, 4))

    def test_a_failure_is_never_remembered(self) -> None:
        self.write("sim/core/deep.h", "int untidy;")
        self.assertEqual(self.lint(), (1, 1))
        self.assertEqual(self.lint(), (1, 2))

    def test_a_batch_is_checked_at_once_and_a_complaint_names_the_source_and_its_line(self) -> None:
        blame = 'grep -Hn "untidy\\|include" "$3"; exit 1'
        self.mock("clang-tidy-22", f'[ "$1" = --version ] || {{ {blame}; }}')
        first = self.root / "sim/core/a.cpp"
        second = self.write("sim/core/b.cpp", '#include "sim/core/a.h"\n\nint untidy;\n')
        batch = self.write("build/Unity/0.cxx", f'#include "{first}"\n#include "{second}"\n')
        entry = {"file": str(batch), "command": "c++ -o 0.o"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        status, output = self.tool("lint", first, second)
        self.assertEqual((status, len(self.calls("clang-tidy-22 --quiet"))), (1, 1))
        self.assertIn(f'{first}:1:#include "sim/core/a.h"\n{second}:3:int untidy;\n', output)

    def test_a_source_that_is_not_built_fails(self) -> None:
        self.lint()
        status, output = self.tool("lint", self.write("sim/core/stray.cpp", ""))
        self.assertEqual(status, 1)
        self.assertIn("stray.cpp is in no target", output)

    def test_any_linter_can_fail_the_run(self) -> None:
        for linter in ["shellcheck", "luacheck", "buf", "flake8", "mypy"]:
            self.mock(linter)
        for linter, file in [
            ("clang-format-19", self.root / "sim/core/a.h"),
            ("shellcheck", self.root / "tools/run"),
            ("flake8", self.root / "tools/lint"),
            ("mypy", self.root / "tools/lint"),
            ("luacheck", self.write("worlds/a.lua", "")),
            ("buf", self.write("proto/a.proto", "")),
        ]:
            with self.subTest(linter):
                self.mock(linter, "echo a complaint; exit 1")
                self.assertEqual(self.tool("lint", file), (1, f"a complaint\n{linter} failed\n"))
                self.mock(linter)
                self.assertEqual(self.tool("lint", file), (0, ""))


class SetUp(Checkout):
    def setUp(self) -> None:
        super().setUp()
        self.write("tools/packages.txt", "build g++\nbuild cmake\ndatabase db\ntest gtest\n")
        self.mock("dpkg-query", "echo installed g++; echo config-files cmake; echo installed db")
        self.mock("id", "echo 0")
        for program in ["apt-get", "sudo", "cmake", f"{self.root}/build/bin/yonder"]:
            self.mock(program)

    def test_only_what_is_missing_is_installed_and_it_is_named(self) -> None:
        self.assertEqual(self.tool("install-packages", "database"), (0, ""))
        self.assertEqual(self.calls("apt-get"), [])
        status, output = self.tool("install-packages", "build")
        self.assertEqual((status, output), (0, "Installing missing packages: cmake\n"))
        self.assertTrue(self.calls("apt-get")[-1].endswith("--no-install-recommends cmake"))
        self.assertEqual(self.calls("sudo"), [])

    def test_an_ordinary_user_goes_through_sudo(self) -> None:
        self.mock("id", "echo 1000")
        self.tool("install-packages", "test")
        self.assertRegex(self.calls("sudo")[-1], "apt-get .* install .* gtest$")

    def test_an_unknown_job_and_a_failed_installation_are_errors(self) -> None:
        self.assertEqual(self.tool("install-packages", "biuld")[0], 2)
        self.mock("apt-get", "exit 100")
        self.assertEqual(self.tool("run")[0], 100)
        self.assertEqual(self.calls("yonder"), [])

    def test_run_serves_the_vale_from_its_own_data_unless_given_other_storage(self) -> None:
        self.tool("run", "--seed", "7")
        self.tool("run", "--db=url")
        serve = f"yonder serve {self.root}/worlds/vale --dev"
        self.assertEqual(
            self.calls("yonder"),
            [f"{serve} --data {self.root}/.data/vale --seed 7", f"{serve} --db=url"],
        )


if __name__ == "__main__":
    unittest.main()

"""Content that is past a limit is refused by name, by a process with little memory and time."""

import base64
import resource
import subprocess
import zlib
from pathlib import Path

from serving import VARIABLES, YONDER, Operating, call

MIB = 1 << 20
# Far above what a refusal takes, and far below what these files would with no limit.
MOST_BYTES = 2048 * MIB
MOST_CPU_S = 30

MAP = '<map orientation="orthogonal" width="2048" height="2048" tilewidth="1" tileheight="1">'
WALLS = '<objectgroup name="collision"/>'
TREES = '<root BTCPP_format="4">'
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 0 1\n"


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S))


def numbered(pattern: str, count: int) -> str:
    return "".join(pattern.format(n=nth, next=nth + 1) for nth in range(1, count + 1))


def objects(text: str) -> str:
    return f"{MAP}{WALLS}<objectgroup>{text}</objectgroup></map>"


class Limits(Operating):
    def assert_refused(self, cause: str, *command: str | Path) -> None:
        done = subprocess.run([YONDER, *command], env=VARIABLES, preexec_fn=cap,
                              capture_output=True, text=True, errors="replace")
        said = done.stdout + done.stderr
        self.assertEqual(done.returncode, 1, said[:1000])
        self.assertTrue(cause in said, said[:1000])

    def refuses(self, cause: str, file: str, text: str | int, **beside: str) -> None:
        """A number is the size of a file of zeros. Other files are named by their extensions."""
        with self.subTest(cause=cause, file=file):
            world = self.new_folder() / "world"
            call(YONDER, "new", world)
            path = world / file
            path.parent.mkdir(exist_ok=True)
            with open(path, "w", encoding="utf-8") as out:
                out.truncate(text) if isinstance(text, int) else out.write(text)
            for extension, other in beside.items():
                path.with_suffix(f".{extension}").write_text(other)
            self.assert_refused(cause, "check", world)
            path.unlink()

    def test_size(self) -> None:
        for file, mebibytes in [("items.yaml", 8), ("items.csv", 16), ("graphs/big.xml", 4),
                                ("maps/big.tmx", 256)]:
            self.refuses(f"of {mebibytes * MIB} at most", file, 4096 * MIB)
        self.refuses(f"of {256 * MIB} at most", "levels/big.obj", 4096 * MIB, yaml="{}")
        self.refuses("of 262144 at most", "scenarios.yaml", "big: {script: scenarios.lua}",
                     lua=" " * MIB)

    def test_yaml(self) -> None:
        laughs = "a1: &a1 [x]\n" + numbered("a{next}: &a{next} [*a{n}, *a{n}, *a{n}]\n", 60)
        self.refuses("aliases included", "items.yaml", laughs)
        self.refuses("aliases included", "items.yaml", f"a: &a {'x' * MIB}\nb: [{'*a,' * 9999}]")
        self.refuses("500000 values at most", "items.yaml", "- a\n" * 2_000_000)
        self.refuses("over 128 deep", "items.yaml", "[" * (8 * MIB))
        self.refuses("over 128 deep", "items.yaml", "- " * (4 * MIB))
        self.refuses("over 128 deep", "items.yaml", "{a: " * (2 * MIB))

    def test_tables(self) -> None:
        self.refuses("2000000 cells", "items.csv", "name\n" + "," * (15 * MIB))
        self.refuses("2000000 cells", "items.csv", "name,use\n" + f'a,"{"b," * 999}"\n' * 8000)
        self.refuses("256 columns", "items.csv", "name" + numbered(",c{n}", 1_000_000))
        self.refuses("over 100 bytes", "items.csv", f"name,{'c' * MIB}\n" + "a,b\n" * 900_000)
        self.refuses("the table is empty", "items.csv", "\ufeff" * (5 * MIB))
        self.refuses("only 1000 are shown", "items.csv", "name,stack\n" + "a,b\n" * 900_000)

    def test_graphs(self) -> None:
        tree = '<BehaviorTree ID="t{n}"><AlwaysSuccess/></BehaviorTree>'
        self.refuses("1000 trees at most", "graphs/a.xml", f"{TREES}{numbered(tree, 60000)}</root>")
        nest = "<Inverter>" * 150_000 + "<AlwaysSuccess/>" + "</Inverter>" * 150_000
        self.refuses("nests at most", "graphs/a.xml",
                     f"{TREES}<BehaviorTree>{nest}</BehaviorTree></root>")
        self.refuses("in a cycle", "graphs/a.xml", f'{TREES}<include path="a.xml"/></root>')
        self.refuses("32", "graphs/a.yaml", f"root: {{condition: {'(' * 500}true{')' * 500}}}")
        self.refuses("1024", "graphs/a.yaml", f"root: {{condition: {'1 + ' * MIB}1 > 0}}")
        doubling = numbered("  s{n}: {{root: [s{next}, s{next}]}}\n", 30)
        self.refuses("nodes", "graphs/a.yaml",
                     f"root: s1\nsubgraphs:\n{doubling}  s31: {{root: succeed}}")
        beliefs = numbered("  b{next}: b{n} and b{n}\n", 60)
        self.refuses("256 terms", "graphs/a.yaml",
                     f"root: {{condition: b61}}\nbeliefs:\n  b1: self.rooted\n{beliefs}")

    def test_includes(self) -> None:
        world = self.new_folder()
        call(YONDER, "new", world)
        (world / "graphs/parts").mkdir()
        (world / "graphs/a.xml").write_text(f'{TREES}<include path="parts/1.xml"/></root>')
        for nth in range(1, 200):
            (world / f"graphs/parts/{nth}.xml").write_text(
                f'{TREES}<include path="{nth + 1}.xml"/></root>')
        self.assert_refused("at most 64 files", "check", world)

    def test_maps(self) -> None:
        self.refuses("from 1 to 2048", "maps/a.tmx", MAP.replace("2048", "99999") + "</map>")
        self.refuses("elements, attributes and lines", "maps/a.tmx", MAP + "<a/>" * (60 * MIB))
        self.refuses("over 256 deep", "maps/a.tmj", '{"layers": ' + "[" * (20 * MIB))
        self.refuses("64 deep", "maps/a.tmx", MAP + "<group>" * MIB + "</group>" * MIB + "</map>")
        self.refuses("10000 layers", "maps/a.tmx", MAP + WALLS * 100_000 + "</map>")
        self.refuses("100000 objects", "maps/a.tmx", objects("<object/>" * MIB))
        packer = zlib.compressobj(1)
        bomb = b"".join(packer.compress(bytes(MIB)) for _ in range(512)) + packer.flush()
        self.refuses("more tiles than the map", "maps/a.tmx",
                     f'{MAP}<layer name="collision"><data encoding="base64" compression="zlib">'
                     f"{base64.b64encode(bomb).decode()}</data></layer></map>")
        for shape in ['type="place" width="2048" height="2048"', 'type="spawn"']:
            self.refuses("tiles in all", "maps/a.tmx",
                         objects(numbered('<object id="{n}" name="n{n}" ' + shape + "/>", 90_000)))
        self.refuses("from templates", "maps/a.tmx",
                     objects(numbered('<object id="{n}" template="a.tx"/>', 90_000)),
                     tx='<template><object type="spot" name="a"><properties>'
                        f'<property name="b" value="{"c" * MIB}"/>'
                        "</properties></object></template>")

    def test_levels(self) -> None:
        for cause, text in [
            ("4000000 triangles", TRIANGLE + "f 1 2 3\n" * 5_000_000),
            ("65536 bytes", "f" + " 1" * (100 * MIB)),
            ("sort faces", f"{TRIANGLE}g{' a' * 30_000}\n" + "usemtl a\nf 1 2 3\n" * 1_000_000),
        ]:
            self.refuses(cause, "levels/a.obj", text, yaml="{}")
        self.refuses("32768", "levels/a.obj", "v 0 0 0\nv 16000 0 0\nv 0 0 16000\nf 1 3 2",
                     yaml="{}")

    def test_counts(self) -> None:
        doubling = numbered("t{n}: [{{table: t{next}}}, {{table: t{next}}}]\n", 30)
        self.refuses("more than 10000 entries", "loot.yaml", doubling + "t31: []")
        self.refuses("5000000 monsters", "maps/a.tmx", objects(numbered(
            '<object id="{n}" type="spawn" name="wolf" x="9" y="9"><properties>'
            '<property name="count" value="10000"/></properties></object>', 600)))
        self.refuses("2000000 people", "households.yaml",
                     numbered("h{n}: {{homes: camp, count: 100000, members:"
                              " {{m: {{kind: adventurer, count: 20}}}}}}\n", 50))

    def test_a_recording(self) -> None:
        file = self.new_folder() / "endless.jsonl"
        with open(file, "wb") as out:
            out.truncate(4096 * MIB)
        self.assert_refused("longer than any that a server writes", "replay", file)

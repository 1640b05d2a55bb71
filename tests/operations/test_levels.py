"""Levels in a running server: the keep, and each OBJ file of the folder $YONDER_MESHES."""

import json
import os
import shutil
import unittest
from pathlib import Path
from typing import Any

from serving import REPOSITORY, YONDER, Bots, Operating, Server, call, eventually

KEEP = REPOSITORY / "worlds" / "keep"
MESHES = os.environ.get("YONDER_MESHES")
HOUNDS = 12


def roomiest_floor(navmesh: Any) -> list[float]:
    """The middle of the largest polygon."""
    def area(corners: list[list[float]]) -> float:
        pairs = zip(corners, corners[1:] + corners[:1])
        return abs(sum(one[0] * other[2] - other[0] * one[2] for one, other in pairs))

    vertices = navmesh["vertices"]
    polygons = [[vertices[at] for at in each["vertices"]] for each in navmesh["polygons"]]
    largest = max(polygons, key=area)
    return [round(sum(axis) / len(largest), 2) for axis in zip(*largest)]


def build_world(world: Path, mesh: Path) -> None:
    """With hounds on the mesh. It first starts in open space, until the navmesh shows a floor."""
    shutil.copytree(KEEP / "graphs", world / "graphs")
    for name in ("kinds.yaml", "skills.yaml", "factions.yaml"):
        shutil.copy(KEEP / name, world)
    for folder in ("levels", "space", "scenes"):
        (world / folder).mkdir()
    shutil.copy(mesh, world / "levels" / "mesh.obj")
    (world / "levels" / "mesh.yaml").write_text("slope: 60\nstep: 0.9\n")
    (world / "space" / "void.yaml").write_text("size: [100, 100, 100]\n")
    settings = "format: 1\nname: mesh\nplayers: {kind: delver, start: %s}\n"
    (world / "world.yaml").write_text(settings % "{map: void, x: 0, z: 0}")
    at = roomiest_floor(json.loads(call(YONDER, "export", "navmesh", world, "mesh")))

    shutil.rmtree(world / "space")
    (world / "world.yaml").write_text(settings % "camp")
    with open(world / "levels" / "mesh.yaml", "a") as level:
        level.write(f"places:\n  camp: {{at: {at}}}\n"
                    f"spawns:\n  hound: {{at: {at}, size: [16, 2, 16], count: {HOUNDS}}}\n")
    (world / "scenes" / "hounds_come.yaml").write_text(
        "runs: 5\nstats: {delver: {health: 100000}}\n"
        "actors: {ada: {player: delver}, hound: {spawn: hound}}\n"
        "steps: [{expect: {event: hit, by: hound, on: ada}, within: 30s}]\n")


class Levels(Operating):
    def serve(self, world: Path, monsters: int) -> None:
        call(YONDER, "test", world)
        server = Server(self, world=world)
        bots = Bots(self, server, 5)
        eventually(lambda: len(server.ctl("find", "--type=monster", "--form=near")["entities"]))
        self.assertEqual(int(server.ctl("find", "--type=monster")["total"]), monsters)
        bots.leave()
        self.assertEqual(server.stop(), 0, server.log())

    def test_the_keep_is_served(self) -> None:
        self.serve(KEEP, 5)

    @unittest.skipUnless(MESHES, "YONDER_MESHES names no folder")
    def test_other_peoples_meshes_are_served_with_monsters_on_them(self) -> None:
        meshes = sorted(Path(MESHES or "").glob("*.obj"))
        self.assertTrue(meshes)
        for mesh in meshes:
            with self.subTest(mesh.name):
                world = self.new_folder()
                build_world(world, mesh)
                self.serve(world, HOUNDS)

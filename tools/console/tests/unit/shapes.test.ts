// Layouts, and the small grammars of forms and cells.
import assert from "node:assert/strict";
import { test } from "node:test";

import { create, toJson } from "@bufbuild/protobuf";
import { SetScenarioLimitsRequestSchema, SpawnRequestSchema } from "@proto/act";
import { GraphNodeSchema } from "@proto/inspect_brain";
import { GrantItemsRequestSchema } from "@proto/player_service";

import { requestFrom } from "../../src/acts/request";
import { layOut as layOutGraph } from "../../src/inspector/brain/layout";
import { layOut as layOutMaps } from "../../src/map/atlas";
import { cellOf, changedCells, entriesOf } from "../../src/society/editor/cells";
import { occupancy } from "../../src/society/timeline/occupancy";
import { overlap, type Rect } from "../../src/stage/geometry";
import { Sheet } from "../../src/stage/sheet";
import { duration } from "../../src/ui/text";
import { clockOf, dateOf, dayMs, dayOf } from "../../src/world/calendar";

/** Whole numbers below a limit, the same for each seed. */
function dice(seed: number) {
  return (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
}

function assertApart(rects: Rect[], seed: number) {
  rects.forEach((rect, at) => {
    assert.ok(!rects.slice(0, at).some((other) => overlap(rect, other)), `seed ${seed}`);
  });
}

void test("a sector's maps never overlap", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const roll = dice(seed);
    const sheets = Array.from(
      { length: 1 + roll(12) },
      () =>
        new Sheet("", { x: -roll(50), z: -roll(50), width: 5 + roll(200), depth: 5 + roll(200) }),
    );
    layOutMaps(sheets);
    assertApart(
      sheets.map(({ onStage }) => onStage),
      seed,
    );
  }
});

void test("a node's children stand to its right, from the top down in their order", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const roll = dice(seed);
    const nodes = Array.from({ length: 40 }, (_, id) =>
      create(GraphNodeSchema, { id, label: "n".repeat(1 + roll(30)) }),
    );
    for (const { id } of nodes.slice(1)) nodes[roll(id)]?.children.push(id);
    const { boxes } = layOutGraph(nodes);
    assertApart(boxes, seed);
    for (const { node, x, width } of boxes) {
      const children = node.children.flatMap((id) => boxes[id] ?? []);
      assert.ok(
        children.every((child, at) => child.x > x + width && child.z > (children[at - 1]?.z ?? -1)),
        `seed ${seed}`,
      );
    }
  }
});

void test("a form's texts become a request", () => {
  const spawn = requestFrom(SpawnRequestSchema, {
    kind: " wolf ",
    count: "3",
    place: "",
    position: "1.5, -2",
    other: "x",
  });
  assert.deepEqual(toJson(SpawnRequestSchema, spawn), {
    kind: "wolf",
    count: 3,
    position: { x: 1.5, z: -2 },
  });
  const grant = requestFrom(GrantItemsRequestSchema, {
    player_id: "18446744073709551615",
    items: "ale: 2; coin: 5",
  });
  assert.deepEqual(
    [grant.playerId, grant.items.map(({ count }) => count)],
    [2n ** 64n - 1n, [2n, 5n]],
  );
});

void test("a zero that is typed is given, and an empty field is not", () => {
  const limits = requestFrom(SetScenarioLimitsRequestSchema, { every_s: "0", burst: "" });
  assert.deepEqual([limits.everySGiven.case, limits.burstGiven.case], ["everyS", undefined]);
});

void test("a text that makes no sense is named", () => {
  assert.throws(
    () => requestFrom(SpawnRequestSchema, { count: "many" }),
    /'many' will not do for count/,
  );
  assert.throws(() => requestFrom(SpawnRequestSchema, { position: "1" }), /should give x, y, z/);
});

void test("a list's cell keeps its weights, and only changed cells are sent", () => {
  assert.equal(cellOf(entriesOf("drink:3 ;eat; ", true)), "drink: 3; eat");
  assert.deepEqual(entriesOf("a:b", false), [{ name: "a:b", weight: "" }]);
  assert.deepEqual(changedCells({ to: "9:00", place: "bar" }, { to: "", place: "bar", days: "" }), {
    to: "",
  });
});

void test("people count at a place from when they arrive", () => {
  const stay = (arrivesMs: bigint, toMs: bigint) => ({ arrivesMs, toMs });
  assert.deepEqual(
    occupancy([stay(0n, 10n), stay(5n, 8n), stay(10n, 12n), stay(20n, 20n), stay(30n, 31n)]),
    [
      { fromMs: 0, toMs: 5, count: 1 },
      { fromMs: 5, toMs: 8, count: 2 },
      { fromMs: 8, toMs: 12, count: 1 },
      { fromMs: 30, toMs: 31, count: 1 },
    ],
  );
});

void test("dates run through months and years, and lengths of time are short", () => {
  const almanac = {
    weekdays: ["Sun", "Moon"],
    months: [
      { name: "Thaw", days: 3 },
      { name: "Yule", days: 2 },
    ],
  };
  assert.deepEqual(
    [1, 4, 6].map((day) => dateOf(almanac, day)),
    ["Sun 1 Thaw, year 1", "Moon 1 Yule, year 1", "Moon 1 Thaw, year 2"],
  );
  assert.deepEqual(
    [dayOf(dayMs - 1), clockOf(dayMs - 1), dayOf(dayMs), clockOf(-1)],
    [1, "23:59", 2, "23:59"],
  );
  assert.deepEqual([1250, 59_999, 3_660_000, 2 * dayMs].map(duration), [
    "1.3 s",
    "59 s",
    "1 h 1 min",
    "2 d",
  ]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { BodyState, EntityType } from "@proto/entity";
import { WatchMapResponseSchema } from "@proto/inspect_map";
import { UpdateSchema } from "@proto/update";
import { LineSchema } from "@proto/voice";
import { WelcomeSchema } from "@proto/welcome";

import { applyFrame } from "../../src/map/frames";
import { Picture, positionOf } from "../../src/play/picture";
import { Voice } from "../../src/play/voice";
import { Figure } from "../../src/stage/figure";
import { Sheet } from "../../src/stage/sheet";
import { eventually } from "../support/eventually";

function pictureOf(...updates: MessageInitShape<typeof UpdateSchema>[]) {
  const picture = new Picture(
    create(WelcomeSchema, { definitions: { skills: [{ id: 1, name: "bite" }] } }),
  );
  for (const update of [{ map: { name: "town", viewM: 40 } }, ...updates])
    picture.apply(create(UpdateSchema, update), 0);
  return picture;
}

void test("a handle that is gone may be given out again, and moved, in the same update", () => {
  const picture = pictureOf(
    { appeared: [{ handle: 1, id: 10n, xCm: 900 }] },
    {
      gone: [1],
      appeared: [{ handle: 1, id: 11n, xCm: 100, zCm: 200 }],
      moves: { handles: [1], offsetsCm: [5, 0, -50] },
    },
  );
  assert.equal(picture.find(10n), undefined);
  assert.deepEqual([...picture.entities.values()].map(positionOf), [{ x: 1.05, y: 0, z: 1.5 }]);
});

void test("a body that is staggered or down says so, and is not drawn dead", () => {
  const states = [BodyState.STAGGERED, BodyState.DOWN];
  const picture = pictureOf({
    appeared: states.map((state) => ({ handle: state, condition: { state } })),
  });
  const figures = [...(picture.scene.value?.figures.values() ?? [])];
  assert.deepEqual(
    figures.map(({ caption, dead }) => [caption, dead]),
    [
      ["staggered", false],
      ["down", false],
    ],
  );
});

void test("a new map forgets every entity", () => {
  const picture = pictureOf({ appeared: [{ handle: 1, id: 10n }] }, { map: { name: "inn" } });
  assert.deepEqual([picture.entities.size, picture.scene.value?.figures.size], [0, 0]);
});

void test("a reload's definitions replace the old, and are found by id", () => {
  const picture = pictureOf({
    welcome: { definitions: { skills: [{ id: 4, name: "fire_bolt" }] } },
  });
  assert.deepEqual(
    [1, 4].map((id) => picture.names.value.skills.word(id)),
    ["", "fire bolt"],
  );
});

void test("a question stays until it is closed, and a container until it is", () => {
  const opening = { questions: [{ number: 1n }, { number: 2n }], contents: { containerId: 5n } };
  assert.equal(pictureOf(opening, {}).contents.value?.containerId, 5n);
  const picture = pictureOf(opening, {
    closedQuestions: [{ number: 1n }],
    contents: { closed: true },
  });
  assert.deepEqual(
    [picture.questions.value.map(({ number }) => number), picture.contents.value],
    [[2n], undefined],
  );
});

void test("a line waits for the one that is playing, unless it cuts in", async () => {
  const played: string[] = [];
  const voice = new Voice(({ text }) => played.push(text));
  voice.hear(create(LineSchema, { text: "long", durationMs: 600_000 }));
  voice.hear(create(LineSchema, { text: "waits" }));
  assert.deepEqual(played, ["long"]);
  voice.hear(create(LineSchema, { text: "urgent", cutsIn: true }));
  await eventually("the rest to play", () => played.length === 3);
  assert.deepEqual(played, ["long", "urgent", "waits"]);
});

void test("a figure glides through a step, and leaps through a teleport", () => {
  const figure = new Figure(1n, EntityType.PERSON, "Ann");
  const xAt = (now: number) => (figure.advance(now), figure.x);
  figure.moveTo(10, 0, 0, 5);
  figure.moveTo(11, 0, 100, 5);
  assert.deepEqual([xAt(100), xAt(170), xAt(1000)], [10, 10.5, 11]);
  figure.moveTo(50, 0, 1000, 5);
  assert.equal(xAt(1000), 50);
});

void test("a map's stream keeps its picture while the sector is absent, and drops it at a reset", () => {
  const sheet = new Sheet("town", { x: 0, z: 0, width: 10, depth: 10 });
  const apply = (frame: MessageInitShape<typeof WatchMapResponseSchema>) =>
    applyFrame(sheet, create(WatchMapResponseSchema, frame), 0, 10);
  const rows = {
    handles: [3],
    xCm: [250],
    zCm: [100],
    flags: Uint8Array.of(8 + 5),
    health: Uint8Array.of(40),
  };
  apply({ entered: [{ handle: 3, id: 9n }], rows, speech: [{ handle: 3, text: "Oh" }] });
  apply({ absent: true });
  const { x, near, dead, health } = sheet.find(9n) ?? {};
  assert.deepEqual([x, near, dead, health, sheet.captions[0]?.text], [2.5, true, true, 0.4, "Oh"]);
  apply({ reset: true });
  assert.equal(sheet.figures.size, 0);
});

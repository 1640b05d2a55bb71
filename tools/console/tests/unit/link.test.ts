// The client's side of docs/protocol.md, against a server that each test plays by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Command } from "@proto/command";
import { PlayRequestSchema, PlayResponseSchema, type PlayResponse } from "@proto/game_service";
import { RefusalReason } from "@proto/refusal";
import { Presence, type UpdateSchema } from "@proto/update";

import type { Listener } from "../../src/api/socket";
import { Game } from "../../src/play/game";
import { eventually } from "../support/eventually";

class Stream {
  readonly commands: Command[] = [];

  constructor(readonly listener: Listener<PlayResponse>) {}

  welcome(potionId = 1, lastCommandId = 7n) {
    const definitions = { items: [{ id: potionId, name: "potion" }] };
    this.listener.message(
      create(PlayResponseSchema, { body: { case: "welcome", value: { definitions } } }),
    );
    return this.update({ sheet: { lastCommandId } });
  }

  async update(fields: MessageInitShape<typeof UpdateSchema> & { $typeName?: undefined }) {
    const value = { presence: Presence.IN_SECTOR, ...fields };
    this.listener.message(create(PlayResponseSchema, { body: { case: "update", value } }));
    await settle();
  }

  get drops() {
    return this.commands.flatMap(({ id, action }) =>
      action.case === "drop" ? [[id, action.value.itemId]] : [],
    );
  }
}

function play(
  body: (table: {
    game: Game;
    nth: (at: number) => Promise<Stream>;
    endings: (Code | undefined)[];
  }) => Promise<void>,
) {
  return async () => {
    const streams: Stream[] = [];
    const endings: (Code | undefined)[] = [];
    const game = new Game(
      (listener) => {
        const stream = new Stream(listener);
        streams.push(stream);
        return {
          send(request) {
            const { body: sent } = create(PlayRequestSchema, request);
            if (sent.case === "command") stream.commands.push(sent.value);
          },
          finish: () => listener.end(),
          cancel: () => undefined,
        };
      },
      1n,
      "en",
      (error) => endings.push(error?.code),
    );
    try {
      await body({ game, endings, nth: (at) => eventually("a stream", () => streams[at]) });
    } finally {
      game.leave();
    }
  };
}

const drop = (game: Game) =>
  game.commandOnce(({ items }) => ({
    case: "drop",
    value: { itemId: items.idOf("potion"), count: 1n },
  }));
const fail = (stream: Stream, code: Code) => stream.listener.end(new ConnectError("", code));

void test(
  "a refusal may come before an earlier command is accepted",
  play(async ({ game, nth }) => {
    const stream = await nth(0);
    await stream.welcome();
    const answers: string[] = [];
    for (const name of ["first", "second"]) {
      void game
        .command({ case: "stop", value: {} })
        .then((accepted) => answers.push(`${name} ${String(accepted)}`));
    }
    await stream.update({ refusals: [{ sequence: 2n, reason: RefusalReason.BUSY }] });
    await stream.update({ lastSequence: 2n });
    assert.deepEqual(answers, ["second false", "first true"]);
  }),
);

void test(
  "a receipt that a later stream repeats counts once, and is acknowledged again",
  play(async ({ game, nth }) => {
    const receipts = [
      { number: 1n, event: { case: "crossed" as const, value: { toMap: "wilds" } } },
    ];
    for (const at of [0, 1]) {
      const stream = await nth(at);
      await stream.welcome();
      await stream.update({ receipts });
      assert.deepEqual(
        stream.commands.map(({ sequence, action }) => [sequence, action.case]),
        [[1n, "acknowledge"]],
      );
      fail(stream, Code.Unavailable);
    }
    assert.equal(game.journal.entries.value.length, 1);
  }),
);

void test(
  "a command in doubt is sent again with its id, and the new stream's ids for items",
  play(async ({ game, nth }) => {
    const first = await nth(0);
    await first.welcome(1);
    const dropped = drop(game);
    fail(first, Code.Unavailable);
    const second = await nth(1);
    await second.welcome(5);
    assert.deepEqual([first.drops, second.drops], [[[8n, 1]], [[8n, 5]]]);
    await second.update({ lastSequence: 1n });
    assert.equal(await dropped, true);
  }),
);

void test(
  "one that the sheet shows as committed is not sent again",
  play(async ({ game, nth }) => {
    const first = await nth(0);
    await first.welcome();
    const dropped = drop(game);
    fail(first, Code.Unavailable);
    const second = await nth(1);
    await second.welcome(1, 8n);
    assert.deepEqual([await dropped, second.drops], [true, []]);
  }),
);

void test(
  "one that was accepted and then lost with its sector goes again, before the next",
  play(async ({ game, nth }) => {
    const stream = await nth(0);
    await stream.welcome();
    void drop(game);
    void drop(game);
    await stream.update({ lastSequence: 1n });
    await stream.update({ lastSequence: 1n, presence: Presence.SECTOR_LOST });
    assert.equal(stream.drops.length, 1);
    await stream.update({ lastSequence: 1n });
    await stream.update({ lastSequence: 2n, sheet: { lastCommandId: 8n } });
    assert.deepEqual(
      stream.drops.map(([id]) => id),
      [8n, 8n, 9n],
    );
  }),
);

void test("being taken over or kicked ends the game", async () => {
  for (const code of [Code.Aborted, Code.PermissionDenied, Code.Unauthenticated]) {
    await play(async ({ nth, endings }) => {
      const stream = await nth(0);
      await stream.welcome();
      fail(stream, code);
      assert.deepEqual(endings, [code]);
    })();
  }
});

void test(
  "after a Join that got no answer, one ABORTED is resumed from",
  play(async ({ nth, endings }) => {
    fail(await nth(0), Code.Unavailable);
    for (const at of [1, 2]) {
      const stream = await nth(at);
      await stream.welcome();
      assert.deepEqual(endings, []);
      fail(stream, Code.Aborted);
    }
    assert.deepEqual(endings, [Code.Aborted]);
  }),
);

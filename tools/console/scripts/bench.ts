// Measures the map against a real server, with a generated world in which everybody is walking.
// Usage: npm run bench -- [PEOPLE] [SECONDS]
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { fromBinary } from "@bufbuild/protobuf";
import { WatchMapResponseSchema } from "@proto/inspect_map";

import { launch, Tab } from "../tests/support/browser";
import { eventually } from "../tests/support/eventually";
import { Server } from "../tests/support/server";

const [people = 5000, seconds = 10] = process.argv.slice(2).map(Number);
const sideM = 320;
const placeCount = 40;
const range = (length: number) => Array.from({ length }, (_, at) => at);

/** Places stand in a ring, and each role's day is a round of journeys across it. */
function writeWorld(folder: string) {
  const places = range(placeCount).map((at) => {
    const angle = (2 * Math.PI * at) / placeCount;
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) =>
      Math.round(sideM / 2 - 7 + 145 * part),
    );
    return `<object id="${at + 1}" name="p${at}" type="place" x="${x ?? 0}" y="${y ?? 0}" width="14" height="14"/>`;
  });
  const rows = range(placeCount).flatMap((role) =>
    range(12).map(
      (turn) => `r${role},${2 * turn}:00,p${(role + turn * (13 + (role % 7))) % placeCount}`,
    ),
  );
  const files = {
    "world.yaml": [
      "format: 1",
      "name: crowd",
      "calendar: {start: '07:59'}",
      "schedules: {stagger: 30 game minutes, spots: 190}",
      "players: {kind: walker, start: p0}",
    ],
    "kinds.yaml": ["walker: {health: 10}"],
    "roles.yaml": range(placeCount).map((role) => `r${role}: {}`),
    "schedules.csv": ["role,from,place", ...rows],
    "people.csv": [
      "name,kind,home,roles",
      ...range(people).map((at) => `walker${at},walker,p${at % placeCount},r${at % placeCount}`),
    ],
    "maps/plain.tmx": [
      `<map orientation="orthogonal" width="${sideM}" height="${sideM}" tilewidth="1" tileheight="1">`,
      `<layer name="collision" width="${sideM}" height="${sideM}"><data encoding="csv">`,
      range(sideM * sideM)
        .fill(0)
        .join(),
      `</data></layer><objectgroup>${places.join("")}</objectgroup></map>`,
    ],
  };
  mkdirSync(join(folder, "maps"), { recursive: true });
  for (const [name, lines] of Object.entries(files))
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
}

/** The first message has a row for everybody, moving or not. */
function moversIn(message: Buffer | undefined): number {
  const frame = message && fromBinary(WatchMapResponseSchema, message);
  return frame?.reset ? 0 : (frame?.rows?.handles.length ?? 0);
}

async function measure(tab: Tab, received: Buffer[], during: () => Promise<unknown>) {
  const session = await tab.page.context().newCDPSession(tab.page);
  // The thread's own CPU time, which other work on the machine does not add to.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spentMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const read = (wanted: string) =>
      1000 * (metrics.find(({ name }) => name === wanted)?.value ?? NaN);
    return { script: read("ScriptDuration"), all: read("TaskDuration") };
  };
  const countFrames = (ms: number) =>
    new Promise<number>((resolve) => {
      const end = performance.now() + ms;
      const count = (frames: number) => {
        if (performance.now() < end) requestAnimationFrame(() => count(frames + 1));
        else resolve(frames);
      };
      count(0);
    });

  received.length = 0;
  const before = await spentMs();
  const counted = tab.page
    .evaluate(countFrames, seconds * 1000)
    .then(async (frames) => ({ frames, after: await spentMs(), messages: [...received] }));
  await during();
  const { frames, after, messages } = await counted;
  await session.detach();
  const rows = messages.map(moversIn);
  const round = (value: number) => Number(value.toFixed(1));
  return {
    "script, ms a frame": round((after.script - before.script) / frames),
    "main thread, ms a frame": round((after.all - before.all) / frames),
    "frames a second": round(frames / seconds),
    "messages a second": round(rows.length / seconds),
    "movers a message": Math.round(rows.reduce((sum, count) => sum + count, 0) / rows.length),
  };
}

async function drag({ page }: Tab) {
  await page.mouse.move(700, 450);
  await page.mouse.down();
  for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
    await page.mouse.move(
      700 + 60 * Math.cos(Date.now() / 300),
      450 + 60 * Math.sin(Date.now() / 300),
    );
  }
  await page.mouse.up();
}

const server = new Server();
writeWorld(server.world);
await server.start();
const browser = await launch();
try {
  const tab = await Tab.open(browser, server, { width: 1440, height: 900 });
  const received: Buffer[] = [];
  tab.page.on("websocket", (socket) => {
    if (socket.url().endsWith("WatchMap"))
      socket.on("framereceived", ({ payload }) => received.push(Buffer.from(payload)));
  });
  await tab.go("map");
  await tab.sees(`${people.toLocaleString("en")} far`);
  await eventually(
    "everybody to set out",
    () => moversIn(received.at(-1)) >= 0.99 * people,
    180_000,
  );
  const results = {
    "all in view": await measure(tab, received, () => Promise.resolve()),
    dragging: await measure(tab, received, () => drag(tab)),
  };
  await tab.page.screenshot({ path: "compiled/bench.png" });
  await tab.go(`map?at=${sideM / 2}_70_14`);
  console.table({ ...results, "zoomed in": await measure(tab, received, () => Promise.resolve()) });
} finally {
  await browser.close();
  await server.remove();
}

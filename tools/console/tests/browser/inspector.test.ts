import assert from "node:assert/strict";

import type { Tab } from "../support/browser";
import { eventually } from "../support/eventually";
import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("vale");
// So that a fight lasts for as long as a test looks at it.
server.replace(
  "kinds.yaml",
  "adventurer:\n  faction: players\n  health: 150",
  "adventurer:\n  faction: players\n  health: 90000",
);

const running = (tab: Tab, path: string) =>
  tab.page.locator(`[data-path$="${path}"][data-status=running]`).first();

async function nearCells(sector: string) {
  return (await server.inspect.inspectSector({ sector })).counts?.nearCells;
}

async function spawnBeside(kind: string, x: number) {
  const at = { map: "downs", position: { x, z: 36 } };
  await server.admin.pinCells(at);
  const [id = 0n] = (await server.admin.spawn({ kind, ...at })).monsterIds;
  return { id: id.toString(), at };
}

/** How many pixels of the map's moving layer are drawn, with red, green or blue the strongest. */
function paintedIn(tab: Tab, channel: 0 | 1 | 2) {
  return tab.page
    .getByRole("application")
    .locator("canvas")
    .last()
    .evaluate((canvas: HTMLCanvasElement, at) => {
      const data =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let count = 0;
      for (let pixel = 0; pixel < data.length; pixel += 4) {
        const colour = [0, 1, 2].map((each) => data[pixel + each] ?? 0);
        if (data[pixel + 3] !== 0 && colour[at] === Math.max(...colour)) count++;
      }
      return count;
    }, channel);
}

async function sendToRuins(name: string, x: number, z: number) {
  const subjectId = (await server.find({ name })).id;
  await server.admin.teleport({ subjectId, map: "ruins", position: { x, z } });
}

suite("Map and Inspector", server, (test) => {
  test("watching wakes no cell until it is asked to", async (tab) => {
    await tab.page.goto(server.url);
    const legend = tab.page.getByRole("group", { name: "Legend" });
    await tab.sees(/[1-9]\d* far/, legend);
    const clock = await tab.page.getByRole("timer").innerText();
    await eventually(
      "the clock to run",
      async () => (await tab.page.getByRole("timer").innerText()) !== clock,
    );
    for (const overlay of ["Navmesh", "Paths", "Leashes", "Spawns"])
      await tab.page.getByLabel(overlay).check();
    assert.match(tab.page.url(), /show=.*navmesh/);
    assert.equal(await nearCells("town"), 0);

    await tab.button("Wake what is in view").click();
    await tab.sees(/[1-9]\d* near/, legend);
    await tab.button("Let it sleep").click();
    await eventually("the cells to sleep", async () => (await nearCells("town")) === 0);
  });

  test("a click on somebody on the map says who they are, and why they are there", async (tab) => {
    await tab.go("map");
    await tab.page.getByRole("combobox", { name: "Find anyone" }).fill("eremon");
    await tab.page.getByRole("option", { name: /Eremon/ }).click();
    await tab.button("Follow").click();
    await tab.sees(/[1-9]\d* far/);
    await tab.button("Deselect").click();
    await eventually("a click on him, in the middle", async () => {
      await tab.page.getByRole("application").click();
      return tab.page.url().includes("id=");
    });
    await tab.sees("Eremon", tab.panel("Selected"));
    await tab.sees("Why here?", tab.panel("Today"));
    await tab.page.getByRole("link", { name: "Inspect", exact: true }).click();
    await tab.button("Every row weighed").click();
    await tab.sees("schedules.yaml:", tab.page.getByRole("dialog"));
  });

  test("a monster's graph is followed as a player comes, fights and goes", async (tab, another) => {
    const { id, at } = await spawnBeside("wolf", 20);
    await tab.go(`inspector?id=${id}`);
    await running(tab, "idle").waitFor();

    const player = await another();
    await player.play("Ada");
    const ada = await server.find({ name: "Ada" });
    await server.admin.teleport({ subjectId: ada.id, ...at });
    await running(tab, "attack").waitFor();
    assert.equal(await running(tab, "idle").count(), 0);
    await tab.sees("Why this target?", tab.panel("Threat"));
    await tab.sees("Ada", tab.panel("Threat").getByRole("table"));
    await tab.sees("Why this skill?", tab.panel("Skills"));
    await tab.sees("attack", tab.panel("Log"));

    await server.admin.teleport({ subjectId: ada.id, place: "square" });
    await running(tab, "idle").waitFor();
  });

  test("a breakpoint holds the sector, which steps a tick at a time and resumes", async (tab) => {
    const { id } = await spawnBeside("boar", 60);
    const sector = () => server.inspect.inspectSector({ sector: "downs" });
    await tab.go(`inspector?id=${id}`);
    await tab.page.locator("[data-path$=wander]").first().press("Enter");
    await tab.button("Break when entered").click();
    await tab.sees("At a breakpoint");
    await running(tab, "wander").waitFor();

    const { tick, held } = await sector();
    assert.ok(held);
    await tab.button("Step").click();
    await tab.sees(
      `tick ${(tick + 1n).toString()}`,
      tab.page.getByRole("group", { name: "Debugger" }),
    );
    assert.equal((await sector()).tick, tick + 1n);

    await tab.button("Remove the breakpoint").click();
    await tab.panel("Breakpoints").waitFor({ state: "detached" });
    await tab.button("Resume").click();
    await eventually("ticks to run", async () => (await sector()).tick > tick + 5n);
    await tab.button("Pause").click();
    await eventually("the pause", async () => (await sector()).held);
    await tab.button("Resume").click();
    await tab.button("Pause").waitFor();
  });

  test("a plan and a machine are drawn inside the rules that hold them", async (tab, another) => {
    const { id, at } = await spawnBeside("bandit", 100);
    await (await another()).play("Bea");
    await tab.go(`inspector?id=${id}`);
    await tab.sees("loaded", tab.panel("Blackboard"));
    for (const family of ["rules", "desires", "plan", "machine"])
      await tab.page.locator(`.node.${family}`).first().waitFor();
    const position = { x: at.position.x + 8, z: at.position.z };
    await server.admin.teleport({
      subjectId: (await server.find({ name: "Bea" })).id,
      map: at.map,
      position,
    });
    await tab.panel("Plan").locator("[aria-current=step]").waitFor();
    await tab.page.locator(".node.plan[data-status=running]").first().waitFor();
  });

  test("a sentry's fan is drawn, and he says why he misses somebody", async (tab, another) => {
    await (await another()).play("Cara");
    await sendToRuins("Cara", 8, 28);
    const entityId = (await server.find({ kind: "bandit_sentry" })).id;
    await eventually(
      "him to face north",
      async () => ((await server.inspect.inspectEntity({ entityId })).body?.facing?.z ?? 0) < -0.9,
    );
    await sendToRuins("Cara", 25.5, 28);
    await tab.go("map?map=ruins&show=none");
    await tab.sees(/[1-9]\d* near/);
    const bare = await paintedIn(tab, 0);
    await tab.page.getByLabel("Vision").check();
    await eventually("a fan", async () => (await paintedIn(tab, 0)) > bare + 1000);

    await tab.go(`inspector?id=${entityId.toString()}`);
    await tab.sees(/from where it faces.*not running/, tab.panel("Senses"));
    await tab.page.getByLabel("Run now").selectOption("points.flank");
    await tab.sees("It finds no point: it has no target.", tab.panel("Choices"));
    assert.equal(await tab.panel("Squad").count(), 0);
  });

  test("a squad's fight shows its roles, its points and its influence", async (tab, another) => {
    await (await another()).play("Dora");
    await sendToRuins("Dora", 78, 30);
    await tab.go(`inspector?id=${(await server.find({ kind: "bandit_archer" })).id.toString()}`);
    await tab.sees("leads", tab.panel("Squad"));
    await sendToRuins("Dora", 95, 30);
    await tab.sees("Its squad does not limit attackers", tab.panel("Squad"));
    await tab.sees(/at tick \d+/, tab.panel("Choices"));

    await tab.go("map?map=ruins&show=friends.reserved.query");
    await eventually("their strength", async () => (await paintedIn(tab, 2)) > 3000);
    await tab.page.getByLabel("side", { exact: true }).selectOption("townsfolk");
    await eventually("no other side's", async () => (await paintedIn(tab, 2)) < 1500);
  });

  test("a director tells of a player who comes to where it paces", async (tab, another) => {
    await (await another()).play("Edda");
    await tab.go("cluster/directors");
    await tab.sees("no pacing", tab.panel("Pacing"));
    await tab.page.getByLabel("Sector", { exact: true }).selectOption("wilds");
    const subjectId = (await server.find({ name: "Edda" })).id;
    await server.admin.teleport({ subjectId, place: "barrows" });
    await tab.sees("Edda", tab.panel("Pacing"));
    await tab.sees("there are players to pace", tab.panel("Decisions"));
  });

  test("an entity that does not exist is said not to", async (tab) => {
    await tab.go("inspector?id=12345");
    await tab.page.getByRole("link", { name: /ledger of deaths/ }).click();
    await tab.sees("No death matches");
  });

  test("a link to a map that does not exist says so", async (tab) => {
    await tab.go("map?map=atlantis");
    await tab.sees(/no map called “atlantis”/);
  });
});

// Takes a picture of every view, against real servers. Usage: npm run screenshots -- FOLDER [PART...]
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { EntityType } from "@proto/entity";

import { launch, Tab } from "../tests/support/browser";
import { Server } from "../tests/support/server";

const [folderName = "screenshots", ...chosenParts] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? ".", folderName);
const size = { width: 1440, height: 860 };
const browser = await launch();

/** A view has loaded once nothing in it says that it is loading. */
async function shoot(tab: Tab, name: string, route?: string, lingerMs = 1500) {
  if (route !== undefined) await tab.go(route);
  await pause(lingerMs);
  await tab.page.getByText("Loading…").first().waitFor({ state: "detached" });
  await tab.page.screenshot({ path: `${folder}/${name}.png` });
  console.log(name, ...tab.faults.splice(0));
}

async function watching(server: Server, tab: Tab) {
  const marta = (await server.find({ name: "Marta Tapwell" })).id.toString();
  await shoot(tab, "map", "map", 3000);
  await shoot(tab, "map-person", `map?map=inn&id=${marta}`);
  await shoot(tab, "map-place", "map?map=harbour&place=fish_market");
  await shoot(tab, "inspector-finder", "inspector");
  await shoot(tab, "inspector-person", `inspector?id=${marta}`);
  await shoot(tab, "timeline", "society/timeline?sector=town");
  await tab.panel("Timeline").getByRole("button").nth(3).click();
  await shoot(tab, "timeline-why");
  await tab.page.keyboard.press("Escape");
  await shoot(tab, "timeline-places", "society/timeline?by=place&sector=town");
  await shoot(tab, "editor", "society/editor");
  await tab.button("Change line 6").click();
  await tab.page.getByRole("dialog").getByLabel("place", { exact: true }).selectOption("taproom");
  await tab.sees("The world loads with this edit");
  await shoot(tab, "editor-row");
  await tab.button("Cancel").click();
}

async function playing(server: Server, tab: Tab) {
  await shoot(tab, "play-lobby", "play");
  await tab.enter("Ada", "knight");
  await tab.button("Open", await tab.target("general store")).click();
  await tab.page.getByLabel("Message").fill("Good morning, Ashford!");
  await tab.button("Send").click();
  await shoot(tab, "play-shop");

  const ada = (await server.find({ name: "Ada" })).id;
  const fishmonger = await server.find({ role: "fishmonger" });
  await server.admin.teleport({ subjectId: ada, place: "fish_market" });
  await server.admin.teleport({ subjectId: fishmonger.id, place: "fish_market" });
  await tab.button("Talk", await tab.target(fishmonger.name)).click();
  const watcher = await Tab.open(browser, server, size);
  const { x, z } = await tab.position();
  await watcher.go(
    `map?map=harbour&id=${fishmonger.id.toString()}&show=places.paths&at=${x - 3}_${z - 5}_15`,
  );
  await watcher.sees(/[1-9]\d* near/);
  await pause(6000);
  const stall = (await server.find({ name: fishmonger.name, role: "fishmonger" })).position;
  await server.admin.teleport({
    subjectId: ada,
    map: "harbour",
    position: stall && { ...stall, x: stall.x + 4 },
  });
  await tab.sees("4 m away");
  await tab.button("Talk").click();
  await shoot(watcher, "console");
  await watcher.page.close();

  const at = (x: number, z: number) => ({ map: "wilds", position: { x, z } });
  await server.admin.teleport({ subjectId: ada, ...at(14, 47) });
  await server.admin.teleport({
    subjectId: (await server.find({ name: "Osric" })).id,
    ...at(22, 44),
  });
  const [bandit] = (
    await server.admin.spawn({ kind: "bandit", count: 2, radiusM: 2, ...at(30, 42) })
  ).monsterIds;
  await tab.button("Help", tab.page.getByRole("log")).first().click();
  await shoot(tab, "play-fight", undefined, 900);
  const id = bandit?.toString() ?? "";
  await shoot(
    tab,
    "map-fight",
    `map?map=wilds&id=${id}&show=places.cells.paths.threat&at=30_46_14`,
  );
  await tab.go(`inspector?id=${id}`);
  await tab.panel("Plan").locator("[aria-current]").waitFor();
  await shoot(tab, "inspector-plan", undefined, 300);
  const { map, position } = await server.find({ name: "Ada" });
  const [wolf] = (await server.admin.spawn({ kind: "wolf", map, position, radiusM: 6 })).monsterIds;
  await shoot(tab, "inspector-fight", `inspector?id=${wolf?.toString() ?? ""}`, 5000);
  await tab.page.locator("[data-path$=choose_target]").first().click();
  await tab.button("Pause").click();
  await shoot(tab, "inspector-paused");
  await shoot(tab, "map-overlays", "map?map=wilds&show=cells.navmesh.spawns.paths.leashes.threat");
  await tab.button("Resume").click();
  await shoot(tab, "cluster", "cluster", 12_000);
  await shoot(tab, "cluster-sector", "cluster/overview?sector=wilds");
  for (const page of ["scenarios", "events", "players", "content", "acts"])
    await shoot(tab, `cluster-${page}`, `cluster/${page}`);
  await tab.button("Spawn").click();
  await shoot(tab, "cluster-act");
  await tab.page.keyboard.press("Escape");
}

async function history(server: Server, tab: Tab) {
  await server.admin.startEvent({ event: "dragon_over_ashford" });
  await pause(25_000);
  const { entities } = await server.inspect.findEntities({
    type: EntityType.PERSON,
    role: "priest",
  });
  for (const { id } of entities)
    await server.admin.kill({ victimId: id, cause: "a fall from the belfry" });
  await shoot(tab, "roles", "society/roles", 600);
  await shoot(tab, "roles-shifts", "society/roles?role=tavern_hand");
  for (const page of ["pools", "ledger", "items", "population"])
    await shoot(tab, page, `society/${page}`);
}

async function space(_: Server, tab: Tab) {
  await shoot(tab, "space-map", "map", 3000);
  await tab.play("Ace");
  await shoot(tab, "space-play", undefined, 3000);
}

async function signingIn(server: Server, tab: Tab) {
  await shoot(tab, "sign-in", "map");
  await tab.page.getByLabel("Admin token").fill(server.token("viewer", "vic"));
  await tab.button("Sign in").click();
  await tab.sees(/\d far/);
  await server.stop();
  await tab.sees("Reconnecting");
  await shoot(tab, "reconnecting");
}

const parts: [take: typeof space, world: string, prepare?: (server: Server) => void][] = [
  [watching, "vale"],
  // Blows are soft, so that the fight lasts while its pictures are taken.
  [
    playing,
    "vale",
    (server) => server.replace("formulas.yaml", "target.armour / (target.armour + 100)", "0.75"),
  ],
  // Days pass in seconds, so that there is a history to show.
  [
    history,
    "vale",
    (server) => {
      server.replace("world.yaml", "day: 48min", "day: 1s");
      for (const rest of ["pause: 4s", "pause: 20s"])
        server.replace("spawns.yaml", rest, "pause: 1s");
    },
  ],
  [space, "belt"],
  [signingIn, "vale", (server) => server.requireTokens()],
];

mkdirSync(folder, { recursive: true });
try {
  for (const [take, world, prepare] of parts) {
    if (chosenParts.length > 0 && !chosenParts.includes(take.name)) continue;
    const server = new Server(world);
    prepare?.(server);
    const tab = await Tab.open(browser, server, size);
    try {
      await server.start();
      await take(server, tab);
    } finally {
      await tab.page.close();
      await server.remove();
    }
  }
} finally {
  await browser.close();
}

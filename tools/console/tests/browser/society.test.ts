import assert from "node:assert/strict";

import { eventually } from "../support/eventually";
import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("vale");

suite("Society and Cluster", server, (test) => {
  test("an edited schedule is checked, changes one line of its file, and moves the person", async (tab) => {
    const row = "innkeeper,06:00,,,,bar,serve,,10,,";
    const before = server.read("schedules.csv");
    const line = before.split("\n").indexOf(row) + 1;
    await tab.go("society/editor");
    await tab.button(`Change line ${line}`).click();
    const dialog = tab.page.getByRole("dialog");

    await dialog.getByLabel("from", { exact: true }).fill("26:00");
    await tab.sees(`schedules.csv:${line}:`, dialog.getByRole("alert"));
    assert.ok(await tab.button("Save and reload").isDisabled());
    assert.equal(server.read("schedules.csv"), before);

    await dialog.getByLabel("from", { exact: true }).fill("06:00");
    await dialog.getByLabel("place", { exact: true }).selectOption("taproom");
    await tab.button("Remove serve").click();
    await dialog.getByLabel("Add to activity").selectOption("clean");
    await tab.sees("taproom,clean", dialog.getByRole("group", { name: "Changed lines" }));
    await tab.button("Save and reload").click();
    await tab.sees("Saved, and running");
    assert.equal(
      server.read("schedules.csv"),
      before.replace(row, "innkeeper,06:00,,,,taproom,clean,,10,,"),
    );

    await tab.go("society/timeline?role=innkeeper");
    await tab.sees("taproom clean", tab.panel("Timeline"));
    await eventually(
      "Marta to go there",
      async () => (await server.find({ name: "Marta Tapwell" })).activity === "clean",
    );
  });

  test("a role is edited, and its file keeps its comments and anchors", async (tab) => {
    const before = server.read("roles.yaml");
    await tab.go("society/editor?file=roles.yaml&find=weaving+nothing");
    await tab.sees("No row matches");
    await tab.page.getByLabel("Find rows").fill("librarian");
    await tab.button(/^Change line/).click();
    await tab.page.getByRole("dialog").getByLabel("title", { exact: true }).fill("Archivist");
    await tab.button("Save and reload").click();
    await tab.sees("Saved, and running");
    assert.equal(server.read("roles.yaml"), before.replace("title: Librarian", "title: Archivist"));
    await tab.go("inspector?role=librarian");
    await tab.sees("Archivist");
  });

  test("the innkeeper is killed, and her successor arrives", async (tab) => {
    await tab.go("society/roles?role=innkeeper");
    await tab.page.getByRole("link", { name: "Marta Tapwell" }).click();
    await tab.button("Kill").click();
    await tab.page.getByLabel("Cause").fill("a bad oyster");
    await tab.button("Kill", tab.page.getByRole("dialog")).click();
    await tab.sees("Done: kill");

    await tab.page.getByRole("link", { name: "Society" }).click();
    await tab.sees("Tom Tapwell", tab.panel("Innkeeper: posts and shifts"));
    await tab.sees(/Marta Tapwell.*Tom Tapwell.*heirs/, tab.panel("Successions"));
    await tab.go("society/ledger?role=innkeeper");
    await tab.sees("a bad oyster", tab.panel("Deaths"));
    await tab.go("society/population");
    await tab.sees("a bad oyster", tab.panel("Causes of death"));
    await tab.go("cluster/acts");
    await tab.sees("a bad oyster", tab.panel("Audit log"));
  });

  test("a post that stays empty says why", async (tab) => {
    await server.admin.kill({
      victimId: (await server.find({ role: "priest" })).id,
      cause: "old age",
    });
    await tab.go("society/roles");
    await tab.sees(/Why empty\?.*Anselm/, tab.panel("Vacancies"));
  });

  test("the timeline goes from places to people to reasons", async (tab) => {
    await tab.go("society/timeline?sector=harbour");
    await tab.button("By place").click();
    await tab.page.getByRole("link", { name: "anchor bar" }).click();
    await tab
      .panel("Timeline")
      .getByRole("button", { name: /anchor bar/ })
      .first()
      .click();
    await tab.sees("Why there?", tab.page.getByRole("dialog"));
    await tab.page
      .getByRole("dialog")
      .getByRole("link", { name: /schedules\.csv/ })
      .first()
      .click();
    await tab.sees("landlord", tab.page.locator("tr.marked"));
  });

  test("shifts, pools, items and the cluster's figures are shown", async (tab) => {
    await tab.go("society/roles?role=tavern_hand");
    await tab.page.getByLabel("on shift").first().waitFor();
    await tab.go("society/pools");
    await tab.panel("Wanderers").getByRole("meter").waitFor();
    await server.admin.kill({
      victimId: (await server.find({ role: "smith" })).id,
      cause: "a spark",
    });
    await tab.go("society/items");
    await tab.sees("hammer", tab.panel("In the world"));
    await tab.go("cluster");
    await tab.sees(/\d ms/, tab.panel("Sectors").getByRole("row", { name: /harbour/ }));
    await tab.sees("serving", tab.panel("Shards"));
    await tab.sees("all up", tab.panel("Gateways"));
    await tab.page.getByRole("link", { name: "town", exact: true }).click();
    await tab.sees("µs", tab.panel("The sector town"));
  });

  test("an act's refusal stays in its form, which can be mended", async (tab) => {
    await tab.go("cluster/acts");
    await tab.button("Spawn").click();
    const dialog = tab.page.getByRole("dialog");
    await dialog.getByLabel("Kind").selectOption("hare");
    await dialog.getByLabel("Count").fill("500");
    await dialog.getByLabel("Place").selectOption("field");
    await tab.button("Spawn", dialog).click();
    await tab.sees("100", dialog.getByRole("alert"));
    await dialog.getByLabel("Count").fill("3");
    await tab.button("Spawn", dialog).click();
    await tab.sees("Spawned 3 monsters");
  });

  test("a faulty file is shown with its line", async (tab) => {
    server.replace("kinds.yaml", "skills: [bite, maul]", "skills: [bite, mual]");
    await tab.go("cluster/content");
    await tab.sees("did you mean 'maul'", tab.panel("The last reload").getByRole("table"));
  });
});

import assert from "node:assert/strict";

import { PlayerService } from "@proto/player_service";

import type { Tab } from "../support/browser";
import { eventually } from "../support/eventually";
import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("vale");
const markup = "<img src=x onerror=alert(1)><b>Bo</b>";
server.replace("people.csv", "Osric Pike", "<script>alert(1)</script><i>Os</i>");
// A guard's fight with this lasts until somebody helps.
server.replace(
  "kinds.yaml",
  "\nwolf:\n",
  "\nbrute: {faction: raiders, health: 3000, damage: 1, skills: [bite], graph: monster}\n\nwolf:\n",
);

async function teleport(tab: Tab, name: string, map: string, x: number, z: number) {
  const { id } = await server.find({ name });
  await server.admin.teleport({ subjectId: id, map, position: { x, z } });
  await eventually("the teleport", async () => (await tab.position()).map === map);
}

/** The character is in the middle of the field, which spans 1.3 view ranges of 40 m. */
async function clickGround(tab: Tab, eastM: number, southM: number) {
  const field = await tab.page.getByRole("application").boundingBox();
  assert.ok(field);
  const scale = field.width / 52;
  await tab.page.mouse.click(
    field.x + field.width / 2 + eastM * scale,
    field.y + field.height / 2 + southM * scale,
  );
}

suite("Play", server, (test) => {
  test("a player walks through a gate into a fight, wins it, and loots", async (tab) => {
    await tab.play("Ada");
    const start = await tab.position();
    await clickGround(tab, 3, 0);
    await eventually("the click to move her", async () => (await tab.position()).x >= start.x + 2);

    await tab.button("To wilds").click();
    await tab.hears("You passed through the gate to wilds");
    await server.admin.spawn({ kind: "wolf", map: "wilds", position: { x: 28, z: 49 } });
    await tab.sees("wolf", tab.panel("Nearby"));
    await tab.page.keyboard.down("KeyD");
    await tab.sees("in combat", tab.panel("Ada"));
    await tab.page.keyboard.up("KeyD");

    await tab.button("Attack", await tab.target("wolf")).click();
    await tab.hears("You killed wolf");
    await tab.hears(/You gained \d+ experience/);
    await tab.button("Open", await tab.target("corpse")).click();
    await tab.button("Take all").click();
    await tab.sees("pelt", tab.panel("Bag"));
  });

  test("a dead player respawns, and reloading the page resumes the character", async (tab) => {
    await tab.play("Dee");
    await server.admin.kill({ victimId: (await server.find({ name: "Dee" })).id, cause: "a test" });
    await tab.hears("You died: a test");
    await tab.page.reload();
    await tab.sees("You are dead");
    await eventually("the respawn to be accepted", async () => {
      await tab
        .button("Respawn")
        .click({ timeout: 1000 })
        .catch(() => undefined);
      return tab.panel("Dee").getByText("shaken").isVisible();
    });
  });

  test("a player goes through a door, talks, buys, and gives a command of the world's", async (tab) => {
    await tab.play("Cy");
    await tab.button("Wish").click();
    await tab.hears("There is no well here");
    await tab.button("To inn").click();
    await tab.button("Talk", await tab.target("Marta Tapwell")).click();
    await tab.hears("Come in, Cy!");
    await tab.button("Open", await tab.target("inn cellar")).click();
    await tab
      .button(/^Buy/, tab.panel("Inn cellar").getByRole("listitem").filter({ hasText: "ale" }))
      .click();
    await tab.hears(/You gained 1 ale and parted with \d+ coin/);
    await tab.sees("1 ale", tab.panel("Bag"));
  });

  test("two players chat, trade and form a party, and what they write stays text", async (ann, another) => {
    const bo = await another();
    await ann.play("Ann");
    await bo.play(markup);
    await bo.page.getByLabel("Message").fill("<u>hello</u> &amp; welcome");
    await bo.page.keyboard.press("Enter");
    await ann.hears(`${markup}: <u>hello</u> &amp; welcome`);

    await ann.button("Trade", await ann.target(markup)).click();
    await bo.button("Agree").click();
    await ann.page.getByLabel("Offer of potion").fill("2");
    await bo.page.getByLabel("Offer of coin").fill("15");
    await ann.sees("15 coin", ann.panel(/^Trade/));
    await bo.sees("2 potion", bo.panel(/^Trade/));
    await ann.button("Accept").click();
    await bo.button("Accept").click();
    await ann.sees("75 coin", ann.panel("Bag"));
    await bo.sees("5 potion", bo.panel("Bag"));

    await ann.button("Invite").click();
    await bo.button("Join").click();
    await ann.sees(markup, ann.panel("Party"));
    assert.equal(await ann.page.locator("main :is(img, b, u)").count(), 0);
  });

  test("a name that holds HTML shows as text in every view", async (tab, another) => {
    const name = "<script>alert(1)</script><i>Os</i>";
    const player = "<marquee>Em</marquee>";
    await (await another()).play(player);
    const { id } = await server.find({ name: "<script>" });
    const showsAsText = async (route: string, text: string) => {
      await tab.go(route);
      await tab.sees(text);
      assert.equal(await tab.page.locator("body :is(script, marquee)").count(), 0, route);
    };
    await showsAsText(`map?map=town&id=${id.toString()}`, name);
    await showsAsText(`inspector?id=${id.toString()}`, name);
    await showsAsText("society/timeline?role=guard", name);
    await showsAsText("society/roles?role=guard", name);
    await showsAsText("society/editor?file=people.csv", name);
    await showsAsText("cluster/players", player);
    await showsAsText("cluster/events", player);
    await server.admin.kill({ victimId: id, cause: player });
    await showsAsText("society/ledger", name);
    await showsAsText("cluster/acts", "marquee");
  });

  test("a player answers a guard's call for help, and is paid", async (tab) => {
    await tab.play("Hal");
    // Where no wild thing can draw the guard off.
    await teleport(tab, "Hal", "downs", 96, 36);
    const at = (x: number) => ({ map: "downs", position: { x, z: 36 } });
    await server.admin.spawn({ kind: "guard", ...at(100) });
    const { monsterIds } = await server.admin.spawn({ kind: "brute", ...at(101) });
    await tab.button("Help", tab.page.getByRole("log")).first().click();
    await tab.hears("Well struck, Hal!");
    await server.admin.kill({ victimId: monsterIds[0], cause: "a test" });
    await tab.hears("My thanks, Hal");

    // With no turn left, the next guard keeps quiet.
    await server.admin.setScenarioLimits({
      scenario: "call_for_help",
      everySGiven: { case: "everyS", value: 3600 },
    });
    for (const x of [70, 130]) {
      await server.admin.spawn({ kind: "guard", ...at(x) });
      await server.admin.spawn({ kind: "brute", ...at(x + 1) });
    }
    await tab.go("cluster/scenarios?scenario=call_for_help");
    await tab.sees("rate", tab.panel("What was suppressed, and why"));
    await tab.sees(/call.for.help/, tab.panel("Feed"));
    await tab.sees(/turn \d/, tab.panel("Scenarios and their limits"));
  });

  test("a reload's definitions reach a stream, and a kick ends it for good", async (tab) => {
    await tab.play("Kit");
    server.replace("kinds.yaml", "skills: [strike, bolt]", "skills: [strike, bolt, maul]");
    await tab.sees("maul", tab.page.getByRole("toolbar"));

    const players = server.client(PlayerService);
    await players.announce({ text: "Back in five" });
    await tab.hears("Back in five");
    await players.kick({ playerId: (await server.find({ name: "Kit" })).id, reason: "enough" });
    await tab.sees("Kicked: enough");
    await tab.button("Enter the world").waitFor();
  });
});

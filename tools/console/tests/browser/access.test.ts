import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { PlayerService } from "@proto/player_service";

import type { Tab } from "../support/browser";
import { eventually } from "../support/eventually";
import { Server } from "../support/server";
import { suite } from "../support/suite";

const guarded = new Server("vale");
guarded.requireTokens();

async function signIn(tab: Tab, token: string) {
  await tab.page.getByLabel("Admin token").fill(token);
  await tab.button("Sign in").click();
}

suite("Outside --dev", guarded, (test) => {
  test("a token is asked for, and a wrong one is refused", async (tab) => {
    await tab.go("society/pools");
    await signIn(tab, guarded.token("player", "ann"));
    await tab.page.getByRole("alert").waitFor();
    await signIn(tab, guarded.token("operator", "olga"));
    await tab.panel("Wanderers").waitFor();
    await tab.sees("olga, operator");
    await tab.page.reload();
    await tab.panel("Wanderers").waitFor();

    await tab.go("society/editor");
    await tab.sees("works only on a server that runs with");
    await tab.go("map");
    await tab.button("Pause").waitFor();
    await tab.button("Sign out").click();
    await tab.page.getByLabel("Admin token").waitFor();
  });

  test("a viewer watches, is offered no act, and plays with a player's token", async (tab) => {
    const { id } = await guarded.find({ name: "Marta" });
    await tab.go(`map?map=inn&id=${id.toString()}`);
    await signIn(tab, guarded.token("viewer", "vic"));
    await tab.sees(/[1-9]\d* far/);
    await tab.sees("Why here?");
    assert.equal(await tab.button(/Kill|Teleport|Pause|Wake/).count(), 0);
    await tab.go("cluster/acts");
    await tab.sees("Acts need an operator's token");

    await tab.go("play");
    await tab.page.getByLabel("Player's token").fill(guarded.token("player", "vic"));
    await tab.button("Use").click();
    await tab.enter("Vic");
  });
});

const open = new Server("vale");

suite("Under --dev", open, (test) => {
  test("a page of another origin can neither act nor play", async (tab) => {
    const site = createServer((_, response) => response.end("<title>Another site</title>"));
    await once(site.listen(0, "127.0.0.1"), "listening");
    const page = await tab.page.context().browser()?.newPage();
    assert.ok(page);

    const drive = () =>
      page.evaluate(async (url) => {
        const body = JSON.stringify({ message: "driven" });
        const method = `${url}yonder.v1.PlayerService/CloseLogins`;
        await Promise.allSettled([
          fetch(method, { method: "POST", body, mode: "no-cors" }),
          fetch(method, { method: "POST", body, headers: { "content-type": "application/json" } }),
        ]);
        const socket = new WebSocket(`${url.replace("http", "ws")}yonder.v1.GameService/Play`);
        return new Promise<boolean>((resolve) => {
          socket.onopen = () => resolve(true);
          socket.onerror = () => resolve(false);
        });
      }, open.url);
    const players = open.client(PlayerService);
    const isClosed = async () => (await players.getMaintenance({})).closed;

    try {
      await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
      assert.deepEqual([await drive(), await isClosed()], [false, false]);
      // The same calls work from the console's own origin, so it was the origin that was refused.
      await page.goto(open.url);
      assert.deepEqual([await drive(), await isClosed()], [true, true]);
    } finally {
      await page.close();
      site.close();
      site.closeAllConnections();
      await players.openLogins({});
    }
  });

  test("the map and a game come back by themselves after a restart", async (watcher, another) => {
    const player = await another();
    await player.play("Ada");
    await watcher.go("map");
    await watcher.sees(/[1-9]\d* near/);

    await open.stop();
    await watcher.sees("Reconnecting");
    await player.sees("Resuming");
    await open.start();
    await watcher.page.getByText("Reconnecting").waitFor({ state: "detached" });
    await player.page.getByText("Resuming").waitFor({ state: "detached" });

    await player.button("To wilds").click();
    await player.hears("You passed through the gate to wilds");
    await watcher.sees(/Ada.*wilds/, watcher.panel("Lately"));
    await eventually("the map to show the town asleep", () =>
      watcher.page.getByText(/^0 near/).isVisible(),
    );
  });
});

import assert from "node:assert/strict";

import { QuestService } from "@proto/quest_service";

import { eventually } from "../support/eventually";
import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("vale");

suite("Quests", server, (test) => {
  test("the mystery is played from the offer to the confession", async (tab) => {
    server.skipHours(24);
    await tab.go("society/quests");
    await tab.sees("open to players", tab.panel("The Ember's Due"));
    await tab.play("Ada");
    const { id } = await server.find({ name: "Ada" });
    const travel = async (place: string, map: string) => {
      await server.admin.teleport({ subjectId: id, place });
      await eventually(map, async () => (await tab.position()).map === map);
    };

    await travel("taproom", "inn");
    await tab.button("Talk", await tab.target("Innkeeper")).click();
    await tab.button("I will.").click();
    const journal = tab.panel("Journal");
    await tab.sees("Search the crypt", journal);
    await travel("chancel", "chapel");
    await tab.button("To undercroft").click();
    await tab.button("Go there", journal).click();
    await tab.sees("A note by the blood", journal);

    await travel("taproom", "inn");
    const talkTo = (objective: string) =>
      tab.button(/^Talk to/, journal.getByRole("listitem").filter({ hasText: objective }));
    await talkTo("who prayed there").click();
    await tab.button(/^Whom did you see at/).click();
    const seen = await journal.getByText(/I saw/).innerText();
    await tab.button("That is all.").click();
    const suspects = await talkTo("Question the suspects").allInnerTexts();
    const unseen = suspects
      .map((it) => it.replace("Talk to ", ""))
      .filter((it) => !seen.includes(it));
    const { quests } = await server.client(QuestService).listQuests({ quest: "embers_due" });
    const culprit = quests[0]?.run?.cast[0]?.person?.name ?? "";
    assert.deepEqual([suspects.length, unseen], [3, [culprit]]);

    await tab.button("Where were you?", await tab.target(culprit)).click();
    await tab.hears(/At 22:00 on Monday I was in the nave/);
    await tab.button(`Talk to ${culprit}`).click();
    await tab.button(/^You killed/).click();
    await tab.hears("The Ember was owed a life");
    await tab.sees("succeeded", journal);
    await tab.sees("Of the Ember Circle", tab.panel("Character"));
  });
});

import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("belt");

suite("Open space", server, (test) => {
  test("a pilot is asked a question, and answers it", async (tab) => {
    await tab.go("map");
    await tab.sees(/[1-9]\d* far/);
    await tab.play("Ace");
    // Away from the station, whose guards would fight the pirate.
    const at = (x: number) => ({ map: "terminus", position: { x, y: 4000, z: 0 } });
    await server.admin.teleport({
      subjectId: (await server.find({ name: "Ace" })).id,
      ...at(1200),
    });
    await tab.sees("terminus", tab.page.getByLabel("Position"));
    await server.admin.spawn({ kind: "pirate", ...at(0) });
    const question = tab.panel(/asks$/).filter({ hasText: "Cut your engines, Ace" });
    await tab.button("Take the credits.", question).click();
    await question.waitFor({ state: "detached" });
    await tab.sees("1,500 credits", tab.panel("Bag"));
  });
});

import { Server } from "../support/server";
import { suite } from "../support/suite";

const server = new Server("belt");

suite("Open space", server, (test) => {
  test("a pilot is asked a question, and answers it", async (tab) => {
    await tab.go("map");
    await tab.sees(/[1-9]\d* far/);
    await tab.play("Ace");
    const { map, position } = await server.find({ name: "Ace" });
    await server.admin.spawn({
      kind: "pirate",
      map,
      position: position && { ...position, x: position.x + 1500 },
    });
    const question = tab.panel(/asks$/).filter({ hasText: "Cut your engines, Ace" });
    await tab.button("Take the credits.", question).click();
    await question.waitFor({ state: "detached" });
    await tab.sees("1,500 credits", tab.panel("Bag"));
  });
});

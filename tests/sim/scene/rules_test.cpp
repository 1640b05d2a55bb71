// What scenes can say of skills, items, levels, packs and content's own commands.
#include <gmock/gmock.h>

#include "tests/sim/scene/rehearsal.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using Pairs = std::vector<std::pair<std::string, std::string>>;

Sketch furnished() {
  Sketch sketch;
  std::string& settings = sketch.files["world.yaml"];
  const std::string last_key = "respawn_after: 2s";
  settings.insert(settings.find(last_key),
                  "experience: [100, 300], fields: {rung: {type: text}}, ");
  sketch.append("statuses.yaml", "burn: {duration: 5s, damage: 3, max_stacks: 3}");
  sketch.append("skills.yaml", R"(
ignite: {kind: debuff, range: 20, cost: 10, statuses: burn}
mend: {kind: heal, range: 20, amount: 20}
wild: {range: 20, formulas: {hit: 0}}
call: {kind: summon, summon: {kind: dummy}})");
  sketch.append("kinds.yaml", R"(
mage: {faction: players, healing: 0%, energy: 100, energy_regain: 0%, shield: 10,
       health_per_level: 100, skills: [hit, ignite, mend, wild, call, blast]}
rat: {health: 1, loot: rat, experience: 40})");
  sketch.append("items.yaml", R"(
coin: {currency: true}
potion: {stack: 9, price: 4, use: mend}
hat: {slot: head}
tail: {price: 2})");
  sketch.append("loot.yaml", "rat: [{item: tail}]");
  sketch.append("containers.yaml", R"(
store: {sort: shop, at: {map: field, x: 11, z: 12}, stock: {potion: 5}, till: 9, buys: potion}
box: {at: {map: field, x: 10, z: 11}})");
  sketch.append("commands.yaml", "ring: {arguments: {at: {type: entity}, times: {type: integer}}}");
  sketch.append("commands/ring.lua", R"(return function(player, arguments)
  player:set("rung", arguments.at.name .. arguments.times)
  player:reply("dong")
end)");
  sketch.append("spawns.yaml", "den: {kind: [wolf, boar]}");
  return sketch.add({"spawn", "den", {200, 12}, {}})
      .add(spawn("dummy", {12, 14}))
      .add(spawn("dummy", {12, 16}));
}

// Steps begin on line 10.
constexpr const char* rule_actors = R"(actors:
  ada: {player: mage, level: 2, health: 50%, carries: {coin: 10, potion: 2}, wears: hat}
  bea: {player: mage}
  rat: {monster: rat, at: {map: field, x: 11, z: 12}}
  one: {monster: boar, at: {map: field, x: 25, z: 2}, pack: sounder}
  two: {monster: wolf, at: {map: field, x: 40, z: 22}, pack: sounder}
  lone: {monster: boar, at: {map: field, x: 40, z: 20}}
  denizen: {spawn: den, slot: 1}
steps:
)";

class SceneRules : public Rehearsal {
 protected:
  SceneRules() : Rehearsal(furnished(), rule_actors) {}

  // After the step, the first check of the two must come to hold, and the second must not.
  void tell_apart(const std::string& step, const std::string& holds, const std::string& fails) {
    const auto expecting = [&](const std::string& check) {
      return play("- " + step + "\n- {expect: {" + check + "}, within: 1500ms}");
    };
    EXPECT_EQ(expecting(holds), "passes") << step;
    EXPECT_THAT(expecting(fails), HasSubstr("expected within 1.5s")) << step << ", " << fails;
  }
};

TEST_F(SceneRules, EveryCheckOfAnActorCanHoldAndCanFail) {
  for (const auto& [holds, fails] : Pairs{{"level: 2", "level: {least: 3}"},
                                          {"experience: 100", "experience: {most: 99}"},
                                          {"health: 50%", "health: 100%"},
                                          {"shield: 100%", "shield: {most: 99%}"},
                                          {"energy: 100%", "energy: 0%"},
                                          {"items: {coin: 10, tail: 0}", "items: {potion: 3}"},
                                          {"wears: hat", "wears: tail"},
                                          {"kind: mage", "kind: hero"},
                                          {"area: ground", "area: water"},
                                          {"status: none", "status: burn"},
                                          {"casting: none", "casting: blast"}})
    tell_apart("wait: 0s", "actor: ada, " + holds, "actor: ada, " + fails);
  const std::string ignite = "{use: ignite, by: ada, on: bea, refused: invalid_target}";
  tell_apart(ignite, "actor: bea, stacks: {burn: 0}", "actor: bea, status: burn");
  tell_apart("{use: ignite, by: ada, on: one}", "actor: one, status: burn, stacks: {burn: 1}",
             "actor: one, stacks: {burn: 2}");
  tell_apart("{use: call, by: ada}", "actor: ada, minions: 1", "actor: bea, minions: 1");
  tell_apart("{use: blast, by: ada, on: one}", "actor: ada, casting: blast",
             "actor: ada, casting: hit");
}

TEST_F(SceneRules, EveryEventIsToldFromItsNeighbours) {
  tell_apart("{use: call, by: ada}", "event: cast, by: ada, skill: call", "event: hit");
  tell_apart("{use: mend, by: bea, on: ada}", "event: heal, by: bea, on: ada, amount: 20",
             "event: heal, amount: {least: 21}");
  tell_apart("{use: wild, by: ada, on: rat}", "event: miss, on: rat", "event: hit, on: rat");
  tell_apart("{use: ignite, by: ada, on: one}", "event: hit, on: one, status: burn, amount: 3",
             "event: hit, on: one, skill: ignite, amount: 3");
  tell_apart("{attack: rat, by: bea}", "event: experience, on: bea, amount: 40",
             "event: experience, on: ada");
}

TEST_F(SceneRules, ItemCommandsFindTheirContainers) {
  tell_apart("{buy: potion, count: 2, from: store, by: ada}",
             "event: loss, on: ada, item: coin, reason: buy, amount: 8", "event: gain, item: coin");
  tell_apart("{sell: potion, to: store, by: ada}", "event: gain, item: coin",
             "event: gain, reason: buy");
  tell_apart("{use_item: potion, by: ada}", "event: heal, on: ada", "event: heal, on: bea");
  EXPECT_EQ(play(R"(
- {unequip: hat, by: ada}
- {drop: hat, by: ada}
- wait: 100ms
- {take: hat, from: pile, by: bea}
- {put: hat, in: box, by: bea}
- {take: hat, from: box, by: bea}
- {equip: hat, by: bea}
- {attack: rat, by: bea}
- expect: {event: death, on: rat}
- {take: tail, from: rat, by: ada, refused: not_yours}
- {take: tail, from: rat, by: bea}
- expect: {actor: bea, wears: hat, items: {tail: 1}})"),
            "passes");
  EXPECT_THAT(play("- {take: tail, from: rat, by: ada, refused: not_yours}"),
              HasSubstr("10: there is no such container"));
}

TEST_F(SceneRules, AReceiptThatALoginSendsAgainIsNoNewEvent) {
  const std::string loss = "\n- {expect: {event: loss}, within: 1s}";
  const std::string steps = "- {drop: coin, by: ada}\n- log_out: ada\n- log_in: ada" + loss;
  EXPECT_EQ(play(steps), "passes");
  EXPECT_THAT(play(steps + loss), HasSubstr("14: expected"));
}

TEST_F(SceneRules, ContentsOwnCommandsTakeTypedArguments) {
  const std::string ring = "{perform: ring, by: ada, with: {at: rat, times: 3}}";
  tell_apart(ring, "actor: ada, fields: {rung: rat3}", "actor: ada, fields: {rung: rat4}");
  tell_apart(ring, "event: performed, command: ring, reply: dong", "event: performed, reply: ding");
  EXPECT_THAT(play("- {perform: ring, by: ada, with: {at: rat}, refused: declined}"),
              HasSubstr("times"));
}

TEST_F(SceneRules, APartySharesAndAPackFightsAsOne) {
  tell_apart("party: [ada, bea]\n- {attack: rat, by: bea}", "event: experience, on: ada",
             "event: experience, amount: 40");
  tell_apart("{use: ignite, by: ada, on: one}", "actor: two, target: ada",
             "actor: lone, target: ada");
}

TEST_F(SceneRules, AnActorMayBeASlotOfTheWorldsOwnSpawn) {
  tell_apart("wait: 0s", "actor: denizen, kind: boar, distance: {from: ada, least: 180}",
             "actor: denizen, kind: wolf");
}

TEST_F(SceneRules, AHabitLastsWhileItsCheckHoldsAndUntilAStop) {
  const std::string heal = "- {keep_using: mend, by: bea, on: ada";
  const std::string ends_at = "}\n- wait: 8s\n- {expect: {actor: ada, health: ";
  EXPECT_EQ(play(heal + ends_at + "100%}, within: 0s}"), "passes");
  EXPECT_EQ(
      play(heal + ", when: {actor: ada, health: {most: 65%}}" + ends_at + "70%}, within: 0s}"),
      "passes");
  EXPECT_EQ(play(heal + ", unless: {actor: ada, health: 80%}" + ends_at + "80%}, within: 0s}"),
            "passes");
  EXPECT_EQ(play(heal + "}\n- wait: 500ms\n- {stop: bea" + ends_at + "60%}, within: 0s}"),
            "passes");
}

TEST_F(SceneRules, AMistakeInAStepIsAnError) {
  for (const auto& [step, complaint] :
       Pairs{{"expect: {actor: ada, items: {cion: 0}}", "unknown item 'cion'"},
             {"expect: {actor: ada, stacks: {brun: 0}}", "unknown status 'brun'"},
             {"expect: {actor: ada, fields: {rang: x}}", "did you mean 'rung'?"},
             {"expect: {actor: ada, level: {least: 3, most: 2}}", "'most' is below 'least'"},
             {"expect: {event: gain, reason: shaer}", "unknown reason 'shaer'"},
             {"expect: {event: cast, on: rat}", "'on'"},
             {"{keep_using: maul, by: ada}", "does not have this skill"},
             {"{keep_using: mend, by: ada, when: {event: hit}}", "about an actor"},
             {"{buy: potion, from: stoer, by: ada}", "did you mean 'store'?"},
             {"{perform: ring, by: ada, with: {tmies: 1}}", "did you mean 'times'?"},
             {"party: ada", "two players"}}) {
    const std::vector<formats::Diagnostic> errors = load(opening + "- " + step).errors;
    ASSERT_EQ(errors.size(), 1) << step;
    EXPECT_THAT(errors[0].message, HasSubstr(complaint));
    EXPECT_EQ(errors[0].line, 10);
  }
}

TEST_F(SceneRules, AMistakeInAnActorIsAnError) {
  for (const auto& [actor, complaint] :
       Pairs{{"{player: mage, level: 4}", "stop at level 3; 'players.experience'"},
             {"{player: mage, carries: {cion: 1}}", "unknown item 'cion'"},
             {"{player: mage, wears: tail}", "no slot"},
             {"{spawn: dummy}", "2 spawns have this name; say which, such as 'field#4'"},
             {"{spawn: den, slot: 2}", "from 0 to 1"},
             {"{monster: rat, at: {map: field, x: 5, z: 5}, pack: p}, "
              "y: {monster: rat, at: {map: hut, x: 5, z: 5}, pack: p}",
              "a pack keeps to one map"}}) {
    const auto errors = load("actors: {x: " + actor + "}\nsteps: []").errors;
    ASSERT_EQ(errors.size(), 1) << actor;
    EXPECT_THAT(errors[0].message, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace yonder::test

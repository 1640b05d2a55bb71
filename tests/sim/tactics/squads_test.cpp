#include <set>

#include "tests/sim/tactics/ground.h"

namespace yonder::test {
namespace {

Sketch with_squad(const std::string& keys, const std::string& root = "{give_targets: all}") {
  Sketch sketch;
  give_heroes(sketch, "shield: 100000");
  return sketch.append("selectors.yaml", "all: {pick: top, count: 8}")
      .append("graphs/chief.yaml", "blackboard: {turns: 0}\nsector: {counted: 0}\nroot: " + root)
      .append("squads.yaml", "band: {graph: chief, " + keys + "}")
      .append("spawns.yaml", "wolf: {squad: band}")
      .add(spawn("wolf", {48, 10, 4, 4}, 6, "1h"));
}

const Squad& squad_in(const Stage& stage) {
  return field_of(stage).teamwork.squads.begin()->second;
}

TEST(Squads, NeverHaveMoreAttackersOnOneTargetThanTheLimitAndAllGetTurns) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Stage stage(with_squad("attackers: 2, turn: 2s"), seed);
    std::vector<RecordId> players{stage.join("Ada", 44, 12)};
    if (seed % 2 == 0) players.push_back(stage.join("Bea", 44, 14));
    stage.run_until(
        [&] {
          for (const RecordId player : players) {
            const auto attacks = [&](const Body& it) {
              return it.cast.target == stage.body(player)->handle;
            };
            EXPECT_LE(std::ranges::count_if(field_of(stage).bodies, attacks), 2);
          }
          return false;
        },
        20);
    std::set<RecordId> attackers;
    std::set<RecordId> victims;
    for (const Strike& strike : stage.strikes) {
      attackers.insert(strike.attacker);
      victims.insert(strike.target);
    }
    EXPECT_EQ(attackers.size(), 6);
    EXPECT_EQ(victims.size(), players.size());
  }
}

TEST(Squads, WithNoLimitAllAttackAtOnce) {
  Stage stage(with_squad("turn: 2s"));
  stage.join("Ada", 44, 12);
  const auto casting = [](const Body& it) { return it.state == BodyState::casting; };
  EXPECT_TRUE(stage.run_until(
      [&] { return std::ranges::count_if(field_of(stage).bodies, casting) > 2; }, 20));
}

TEST(Squads, GiveRolesInOrderToTheFittest) {
  Stage stage(
      with_squad("roles: {rear: {count: 1, fit: -self.health}, wing: {count: 2}, "
                 "dummy: {kinds: [dummy]}}",
                 "give_roles"));
  const RecordId ada = stage.join("Ada", 36, 12);
  stage.run(0.5);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster(4)), Refusal::none);
  stage.run(0.5);
  std::vector<std::string> roles;
  for (const SquadMember& member : squad_in(stage).members)
    roles.push_back(stage.world->tactics.squad_roles[member.role].name);
  EXPECT_THAT(roles, testing::ElementsAre("wing", "wing", "none", "none", "rear", "none"));
}

TEST(Squads, KeepTheirBlackboardThroughALeadersDeathAndAReload) {
  const Sketch sketch = with_squad("orders: [rest]",
                                   "[give_order: rest, set: {turns: turns + 1, "
                                   "sector.counted: turns}]");
  Stage stage(sketch);
  stage.join("Ada", 30, 12);
  stage.run(4);
  stage.kill(stage.monster(0));
  stage.run(0.3);
  EXPECT_EQ(squad_in(stage).members.front().who, stage.body(stage.monster(1))->handle);
  EXPECT_GE(field_of(stage).blackboard.at(0), 20);

  Sketch edited = sketch;
  edited.files["squads.yaml"] =
      "other: {graph: chief, orders: [flee, rest]}\n" + edited.files["squads.yaml"];
  stage.adopt(edited);
  EXPECT_EQ(stage.world->tactics.squad_orders[squad_in(stage).order].name, "rest");
  stage.run(1);
  EXPECT_GE(field_of(stage).blackboard.at(0), 25);

  for (int slot = 1; slot < 6; ++slot) stage.kill(stage.monster(slot));
  stage.run(0.3);
  EXPECT_TRUE(field_of(stage).teamwork.squads.empty());
}

}  // namespace
}  // namespace yonder::test

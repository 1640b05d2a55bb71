#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/far/levels.h"
#include "sim/far/presence.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// Heroes gain 10 health with each level, and experience by a command.
Sketch school(const std::string& rules) {
  Sketch sketch = with_command("learn", "arguments: {amount: {type: integer}}",
                               "player:gain_experience(arguments.amount)", with_rules(rules));
  replace(sketch, "kinds.yaml", "hero: {", "hero: {health_per_level: 10, ");
  return sketch;
}

void learn(Stage& stage, RecordId player, std::int64_t amount) {
  ASSERT_EQ(perform(stage, player, "learn", {{"amount", amount}}), Refusal::none);
}

TEST(Levels, FollowTheCurveAndChangeStatsAtOnce) {
  Stage stage(school("experience: [100, 300, 600]"));
  const RecordId ada = stage.join("Ada");
  learn(stage, ada, 99);
  EXPECT_EQ(stage.mirror.at(ada).level, 1);
  learn(stage, ada, 201);
  EXPECT_EQ(stage.mirror.at(ada).level, 3);
  EXPECT_EQ(stage.mirror.at(ada).full_health, 120);
  EXPECT_EQ(stage.mirror.at(ada).health, 120);
  const receipt::Experience told = receipts_of<receipt::Experience>(stage).back();
  EXPECT_EQ(std::tuple(told.change, told.total, told.level), std::tuple(201, 300, 3));

  restart(stage, stage.driver.owner_of(ada));
  EXPECT_EQ(stage.body(ada)->full_health(), 120);
}

TEST(Levels, StopAtTheLastWhileExperienceStopsAtItsLimit) {
  Stage stage(school("experience: [100]"));
  const RecordId ada = stage.join("Ada");
  for (int lesson = 0; lesson < 3; ++lesson) learn(stage, ada, max_experience - 1);
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).level, 2);
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).experience, max_experience);
  EXPECT_EQ(receipts_of<receipt::Experience>(stage).size(), 2);
}

TEST(Levels, AreGainedOfflineToo) {
  const auto world = school("experience: [100]").load();
  const PlayerRecord ada = new_player(*world, "Ada");
  SectorState state{.now = {*world, 1, home_of(*world, ada), 0, world->calendar.start}};
  state.records.restore(ada);
  far::gain_experience(state, ada.id, 150, "a test");
  EXPECT_EQ(far::wake(state, ada.id).full_health(), 110);
  EXPECT_EQ(state.records.get<PlayerRecord>(ada.id).receipts.size(), 1);
}

TEST(Levels, SurviveASteeperOrShorterCurveAndCatchUpWithAnEasierOne) {
  Stage before(school("experience: [100, 200, 300]"));
  const RecordId ada = before.join("Ada");
  learn(before, ada, 250);
  for (const auto& [curve, level] :
       {std::pair("[1000, 2000, 3000]", 3), {"[1000]", 3}, {"[1, 2, 3, 4]", 5}}) {
    Stage after(school(std::string("death_costs: 50%, experience: ") + curve));
    carry_over(before, ada, after);
    learn(after, ada, 1);
    after.kill(ada);
    EXPECT_EQ(after.stored<PlayerRecord>(ada).level, level) << curve;
    EXPECT_EQ(after.stored<PlayerRecord>(ada).experience, 251) << curve;
  }
}

void rise(Stage& stage, RecordId player) {
  stage.run(2);
  ASSERT_EQ(stage.order(player, command::Respawn{}), Refusal::none);
  stage.driver.settle();
}

TEST(Death, CostsAShareOfTheLevelsStepAndNeverTheLevel) {
  Stage stage(school("experience: [100, 300], death_costs: 10%"));
  const RecordId ada = stage.join("Ada");
  learn(stage, ada, 130);
  for (const std::int64_t left : {110, 100, 100}) {
    stage.kill(ada);
    EXPECT_EQ(stage.stored<PlayerRecord>(ada).experience, left);
    rise(stage, ada);
  }
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).level, 2);
  EXPECT_EQ(receipts_of<receipt::Experience>(stage).back().change, -10);
}

TEST(Death, TheDeadRiseAtTheNearestPlaceInWhicheverSector) {
  Sketch sketch = with_rules("respawn_at: [shrine, camp], respawn_health: 40%");
  sketch.add(place("shrine", {100, 10, 2, 2}));
  sketch.beyond.push_back(place("camp", {10, 20, 2, 2}));
  Stage stage(sketch);
  for (const auto& [name, x, map] : {std::tuple("Ada", 20.0F, "beyond"), {"Bo", 80.0F, "field"}}) {
    const RecordId player = stage.join(name, x, 12);
    stage.kill(player);
    EXPECT_EQ(stage.order(player, command::Respawn{}), Refusal::too_soon);
    rise(stage, player);
    EXPECT_EQ(stage.map_of(player), map);
    EXPECT_NEAR(stage.body(player)->health.points, 40, 1);
    EXPECT_NEAR(stage.stored<PlayerRecord>(player).health.points, 40, 1);
  }
}

TEST(Death, TheStatusOfTheRisenGoesWithThemToAnotherSector) {
  Sketch sketch = with_rules("respawn_at: {map: beyond, x: 9, z: 9}, respawn_status: shaken");
  sketch.append("statuses.yaml", "shaken: {duration: 10s, stats: {damage: -50%}}");
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  stage.kill(ada);
  rise(stage, ada);
  EXPECT_EQ(stage.map_of(ada), "beyond");
  EXPECT_EQ(stage.body(ada)->vitals.stats[stat::damage], 5);
  stage.run(11);
  EXPECT_EQ(stage.body(ada)->vitals.stats[stat::damage], 10);
}

// Ada is fighting a boar, which deals 2 a second.
class Lingering : public testing::Test {
 public:
  void begin(const std::string& linger) {
    stage.emplace(with_rules("linger: " + linger).add(spawn("boar", {30, 12})));
    ada = stage->join("Ada", 26, 12);
    stage->run(1);
    ASSERT_EQ(stage->use(ada, "shoot", stage->monster()), Refusal::none);
    ASSERT_TRUE(stage->run_until([&] { return health() < 100; }, 10));
  }
  float health() const { return stage->body(ada)->health.points; }

  std::optional<Stage> stage;
  RecordId ada;
};

TEST_F(Lingering, ABodyStaysForTheSetTimeHoweverItIsAttackedAndKeepsItsWounds) {
  begin("10s");
  const float at_logout = health();
  stage->order(ada, command::Logout{});
  EXPECT_FALSE(stage->stored<PlayerRecord>(ada).online);
  EXPECT_EQ(stage->order(ada, command::Steer{{1, 0, 0}}), Refusal::not_here);
  stage->run(9.5);
  ASSERT_TRUE(stage->body(ada));
  stage->run(1);
  EXPECT_FALSE(stage->body(ada));
  EXPECT_LT(stage->stored<PlayerRecord>(ada).health.points, at_logout - 10);
}

TEST_F(Lingering, ABodyCanBeKilledAndItsPlayerLearnsOfItAtTheNextLogin) {
  begin("90s");
  stage->order(ada, command::Logout{});
  ASSERT_TRUE(stage->run_until([&] { return !stage->body(ada); }, 91));
  stage->receipts.clear();
  stage->join("Ada");
  EXPECT_FALSE(stage->body(ada)->alive());
  EXPECT_EQ(receipts_of<receipt::Died>(*stage).at(0).killer, stage->monster());
  EXPECT_THAT(stage->violations(), IsEmpty());
}

TEST_F(Lingering, ALoginTakesTheBodyBackForGood) {
  begin("5s");
  const BodyHandle handle = stage->body(ada)->handle;
  stage->order(ada, command::Logout{});
  stage->run(2);
  stage->join("Ada");
  stage->run(10);
  EXPECT_EQ(stage->body(ada)->handle, handle);
  EXPECT_EQ(stage->order(ada, command::Stop{}), Refusal::none);
}

TEST_F(Lingering, ALostStreamIsNoEscapeEither) {
  begin("5s");
  stage->silent = true;
  ASSERT_TRUE(stage->run_until([&] { return !stage->stored<PlayerRecord>(ada).online; }, 16));
  stage->run(4.5);
  EXPECT_TRUE(stage->body(ada));
  stage->run(1);
  EXPECT_FALSE(stage->body(ada));
}

TEST_F(Lingering, NorIsDeletion) {
  begin("5s");
  stage->order(ada, command::Logout{});
  EXPECT_THAT(delete_character(*stage, ada).refusal, HasSubstr("still in the world"));
  stage->run(6);
  EXPECT_TRUE(delete_character(*stage, ada).done);
}

TEST(Logouts, OutOfCombatTheBodyGoesAtOnce) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::Logout{});
  EXPECT_FALSE(stage.body(ada));
}

TEST(Deletion, IsRefusedOnlineAndOtherwiseSinksEverythingForGood) {
  Sketch sketch;
  sketch.append("items.yaml", "coin: {currency: true}\nsword: {slot: hand}");
  replace(sketch, "kinds.yaml", "hero: {", "hero: {carries: {coin: 30}, wears: [sword], ");
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  ASSERT_EQ(stage.stored<PlayerRecord>(ada).belongings.items.size(), 2);
  EXPECT_THAT(delete_character(stage, ada).refusal, HasSubstr("online"));
  stage.order(ada, command::Logout{});
  EXPECT_TRUE(delete_character(stage, ada).done);
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).belongings.items, IsEmpty());
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).belongings.worn, IsEmpty());
  EXPECT_EQ(stage.driver.transfers().back().reason, "deletion");

  stage.join("Ada");
  stage.kill(ada);
  EXPECT_FALSE(delete_character(stage, ada).done);
  EXPECT_FALSE(stage.body(ada));
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).login, 1);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
  EXPECT_THAT(stage.violations(), IsEmpty());
}

}  // namespace
}  // namespace yonder::test

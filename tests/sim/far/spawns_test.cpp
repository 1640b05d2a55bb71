#include "sim/far/spawns.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "sim/far/presence.h"
#include "tests/sim/far/drawing.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

Sketch with_den(const std::string& settings) {
  return Sketch()
      .add(bare_spawn("den", {200, 4, 10, 10}))
      .append("spawns.yaml", "den: " + settings);
}

Sketch with_three_dens(const std::string& settings) {
  return with_den(settings).add(bare_spawn("den", {100, 4})).add(bare_spawn("den", {150, 4}));
}

const SectorState& state_of(const Stage& stage, RecordId id) {
  return stage.driver.sector(stage.driver.owner_of(id)).state();
}

std::string kind_of(const Stage& stage, RecordId id) {
  return std::string(far::name_of(state_of(stage, id), id));
}

std::vector<RecordId> living(const Stage& stage) {
  std::vector<RecordId> ids;
  for (const MonsterRecord& monster : stage.all<MonsterRecord>())
    if (monster.health.alive()) ids.push_back(monster.id);
  return ids;
}

// The stage's monsters under other content, whose kinds and spawns are in the same order.
Sector restarted(const Stage& stage, const World& world) {
  const std::vector<MonsterRecord> monsters = stage.all<MonsterRecord>();
  const SectorRef near = world.atlas.sectors.find("near");
  Sector sector({world, 1, near, 0, stage.driver.time()}, {monsters.begin(), monsters.end()});
  sector.step({.time = stage.driver.time()});
  return sector;
}

auto count_living(const Sector& sector) {
  return std::ranges::count_if(sector.state().records.all<MonsterRecord>(),
                               [](const MonsterRecord& it) { return it.health.alive(); });
}

TEST(Spawns, EachDeathRollsItsOwnTimeWithinTheWindow) {
  Stage stage(with_den("{kind: boar, respawn: {least: 10min, most: 20min}}"));
  const RecordId boar = stage.monster();
  std::set<double> waits_s;
  for (int death = 0; death < 30; ++death) {
    stage.kill(boar);
    const GameTime due = stage.stored<MonsterRecord>(boar).respawn_at;
    waits_s.insert(stage.world->calendar.real_seconds_in(due - stage.driver.time()));
    stage.driver.run_until(due);
  }
  EXPECT_EQ(waits_s.size(), 30);
  EXPECT_NEAR(*waits_s.begin(), 660, 60);
  EXPECT_NEAR(*waits_s.rbegin(), 1140, 60);
}

TEST(Spawns, ADeadBossStaysDeadThroughRestartsUntilTheTimeThatItRolled) {
  Stage stage(with_den("{kind: boar, respawn: {least: 1h, most: 2h}}"));
  const RecordId boss = stage.monster();
  stage.kill(boss);
  const GameTime due = stage.stored<MonsterRecord>(boss).respawn_at;
  while (stage.driver.time() < due) {
    ASSERT_TRUE(living(stage).empty());
    stage.driver.reload(stage.driver.owner_of(boss));
    stage.driver.run_until(std::min(due, stage.driver.time() + game_hour));
  }
  EXPECT_EQ(living(stage).size(), 1);
}

TEST(Spawns, TheMapsPropertiesComeBeforeTheFile) {
  const auto world = with_den("{kind: boar, count: 2, respawn: {least: 1h, most: 2h}}")
                         .add(spawn("den", {100, 4}, 5, "1min"))
                         .load();
  EXPECT_EQ(world->spawns[{0}].count, 2);
  EXPECT_EQ(world->spawns[{1}].count, 5);
  EXPECT_EQ(world->spawns[{1}].respawn, game_hour);
  EXPECT_EQ(world->spawns[{1}].respawn_late, GameSpan{});
}

TEST(Spawns, AListOfKindsFillsTheSlotsAndItsLastTheRest) {
  const Stage stage(with_den("{kind: [wolf, boar], count: 3}"));
  EXPECT_EQ(kind_of(stage, stage.monster(0)), "wolf");
  EXPECT_EQ(kind_of(stage, stage.monster(1)), "boar");
  EXPECT_EQ(kind_of(stage, stage.monster(2)), "boar");
  EXPECT_EQ(Stage(with_den("{kind: [wolf, boar]}")).all<MonsterRecord>().size(), 2);
}

TEST(Spawns, OnlyALifeThatBeginsInANearCellIsNewborn) {
  Stage stage(Sketch().add(spawn("dummy", {20, 12}, 1, "10s")));
  stage.join("Ada");
  const RecordId dummy = stage.monster();
  EXPECT_EQ(stage.body(dummy)->engagement.born_at, 0);
  stage.kill(dummy);
  ASSERT_TRUE(stage.run_until([&] { return !living(stage).empty(); }, 11));
  EXPECT_EQ(stage.body(dummy)->engagement.born_at, state_of(stage, dummy).now.tick);
}

TEST(Spawns, EveryHomeLiesInsideALeashThatIsAPolygon) {
  const Stage stage(with_den("{kind: boar, count: 200, leash: corner}")
                        .add(drawn("place", "corner", "polygon", {{200, 4}, {212, 4}, {200, 16}})));
  for (const MonsterRecord& boar : stage.all<MonsterRecord>())
    ASSERT_LE(boar.location.position.x + boar.location.position.z, 216);
  const Atlas& atlas = stage.world->atlas;
  for (const Vec3 spot : atlas.places[atlas.places.find("corner")].spots)
    ASSERT_LE(spot.x + spot.z, 216);
}

TEST(RareVariants, ComeByTheirChances) {
  const Stage stage(with_den("{kind: boar, count: 1000, rare: {wolf: 10%, dummy: 30%}}"));
  std::map<std::string, int> counts;
  for (const MonsterRecord& monster : stage.all<MonsterRecord>())
    ++counts[kind_of(stage, monster.id)];
  EXPECT_NEAR(counts["wolf"], 100, 30);
  EXPECT_NEAR(counts["dummy"], 300, 45);
}

TEST(RareVariants, AreRolledForEachLifeAndNotByACrash) {
  Stage stage(with_den("{kind: boar, rare: {wolf: 50%}}"));
  const RecordId slot = stage.monster();
  std::set<std::string> seen;
  for (int life = 0; life < 16; ++life) {
    const std::string kind = kind_of(stage, slot);
    seen.insert(kind);
    stage.driver.reload(stage.driver.owner_of(slot));
    stage.kill(slot);
    EXPECT_EQ(stage.world->kinds[stage.driver.ledger().back().kind].name, kind);
    stage.run(31);
  }
  EXPECT_THAT(seen, testing::ElementsAre("boar", "wolf"));
}

TEST(RareVariants, BecomeOrdinaryWhenContentDropsThem) {
  const Stage stage(
      with_den("{kind: boar, rare: {giant: 100%}}").append("kinds.yaml", "giant: {health: 900}"));
  const RecordId slot = stage.monster();
  EXPECT_EQ(stage.stored<MonsterRecord>(slot).health.points, 900);
  const auto plain = with_den("{kind: boar}").load();
  const Sector sector = restarted(stage, *plain);
  EXPECT_EQ(far::name_of(sector.state(), slot), "boar");
  EXPECT_EQ(far::health_of(sector.state(), slot, sector.time()).points, 100);
}

TEST(SpawnGroups, ADeathIsMadeGoodOnlyAfterItsWait) {
  Stage stage(with_three_dens("{kind: boar, cap: 1, respawn: 1min}"));
  std::set<RecordId> filled;
  for (int death = 0; death < 20; ++death) {
    ASSERT_EQ(living(stage).size(), 1);
    filled.insert(living(stage).front());
    stage.kill(living(stage).front());
    stage.run(59);
    stage.driver.reload(stage.driver.owner_of(stage.monster()));
    stage.run(0.5);
    ASSERT_TRUE(living(stage).empty());
    stage.run(1);
  }
  EXPECT_EQ(filled.size(), 3);
}

TEST(SpawnGroups, KeepExactlyTheirCapThroughRandomDeathsAndCrashes) {
  const auto world =
      with_three_dens("{kind: boar, count: 2, group: game, respawn: {least: 5s, most: 40s}}")
          .add(bare_spawn("wolf", {20, 4}))
          .append("spawns.yaml", "wolf: {group: game, cap: 3}")
          .load();
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Stage stage(world, seed);
    Random random{seed};
    for (int turn = 0; turn < 60; ++turn) {
      const std::vector<RecordId> alive = living(stage);
      if (!alive.empty()) stage.kill(alive[random.below(alive.size())]);
      if (random.below(4) == 0) stage.driver.reload(stage.driver.owner_of(stage.monster()));
      stage.run(random.between(0.0F, 20.0F));
      ASSERT_EQ(std::ranges::count(stage.all<MonsterRecord>(), false, &MonsterRecord::in_reserve),
                3);
    }
    stage.run(41);
    EXPECT_EQ(living(stage).size(), 3);
    EXPECT_THAT(stage.violations(), testing::IsEmpty());
  }
}

TEST(SpawnGroups, FollowACapThatContentChangesOrDrops) {
  const Stage stage(with_three_dens("{kind: boar, count: 2, cap: 3}"));
  for (const auto& [cap, expected] : {std::pair{"cap: 1", 1}, {"cap: 5", 5}, {"", 6}}) {
    const auto world = with_three_dens(fmt::format("{{kind: boar, count: 2, {}}}", cap)).load();
    EXPECT_EQ(count_living(restarted(stage, *world)), expected);
  }
}

TEST(Spawns, MistakesAreNamedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{count: 2}", "unknown kind 'den'"},
      {"{kind: [wolf, baor]}", "did you mean 'boar'"},
      {"{kind: []}", "a kind, or a list"},
      {"{kind: boar, respawn: {least: 2h, most: 1h}}", "'most' is below 'least'"},
      {"{kind: boar, rare: {wolf: 60%, dummy: 50%}}", "more than 100%"},
      {"{kind: boar, rare: {wofl: 5%}}", "did you mean 'wolf'"},
      {"{kind: boar, group: game}", "no entry gives the group 'game' a 'cap'"},
      {"{kind: boar, leash: nowhere}", "unknown place 'nowhere'"},
      {"{kind: boar, linkd: true}", "did you mean 'linked'"}};
  for (const auto& [settings, cause] : cases)
    EXPECT_THAT(first_error(with_den(settings)),
                testing::AllOf(testing::StartsWith("spawns.yaml:1:"), HasSubstr(cause)));

  EXPECT_THAT(first_error(with_den("{kind: boar, leash: pen}").add(place("pen", {20, 4, 4, 4}))),
              HasSubstr("not inside its leash, the place 'pen'"));
  Sketch split = with_den("{kind: boar, cap: 1}");
  split.beyond.push_back(bare_spawn("den", {20, 4}));
  EXPECT_THAT(first_error(split), HasSubstr("a group keeps to one sector"));
  EXPECT_THAT(
      first_error(
          with_den("{kind: boar, cap: 1}").append("spawns.yaml", "wolf: {group: den, cap: 2}")),
      HasSubstr("a 'cap' of 1 elsewhere, and 2 here"));
}

}  // namespace
}  // namespace yonder::test

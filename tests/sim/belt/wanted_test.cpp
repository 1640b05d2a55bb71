#include "sim/far/wanted.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "sim/state/standing.h"
#include "tests/sim/belt/expanse.h"

namespace yonder::test {
namespace {

// Ada is at the dock, among the spawns, whose monsters are numbered in the order given.
struct Dock : Stage {
  explicit Dock(const std::string& spawns, Sketch sketch = expanse())
      : Stage(sketch.append("space/deep.yaml", "spawns: {" + spawns + "}")) {}

  // Real seconds, rounded.
  long wanted_for(RecordId id) const {
    const GameTime until = far::wanted_until(state_of(*this, id), id);
    return std::lround(std::max(world->calendar.real_seconds_in(until - driver.time()), 0.0));
  }

  RecordId ada_joins() {
    const RecordId id = join("Ada");
    run(0.1);
    return id;
  }

  void crash() {
    mirror.clear();
    driver.reload(world->atlas.sectors.find("deep"));
  }

  bool has_struck(RecordId attacker, RecordId target) const {
    return std::ranges::any_of(
        strikes, [&](const Strike& it) { return it.attacker == attacker && it.target == target; });
  }
};

constexpr const char* hauler = "hauler: {at: [0, 1000, 0]}";

TEST(Wanted, AttackingTheInnocentIsSeenByAllAndLapsesAfterTheirFactionsTime) {
  Dock dock(hauler);
  const RecordId ada = dock.ada_joins();
  EXPECT_EQ(dock.mirror.at(ada).wanted_until, GameTime{});
  ASSERT_EQ(dock.use(ada, "gun", dock.monster()), Refusal::none);
  EXPECT_EQ(dock.wanted_for(ada), 60);
  EXPECT_GT(dock.mirror.at(ada).wanted_until, dock.driver.time());
  dock.run(10);
  dock.use(ada, "gun", dock.monster());
  EXPECT_EQ(dock.wanted_for(ada), 60) << "each blow starts the time afresh";
  dock.run(59.8);
  EXPECT_TRUE(is_wanted(*dock.body(ada)));
  dock.run(0.4);
  EXPECT_FALSE(is_wanted(*dock.body(ada)));
  EXPECT_EQ(dock.mirror.at(ada).wanted_until, GameTime{});
}

TEST(Wanted, ALesserCrimeDoesNotShortenAGreater) {
  Dock dock("cutter: {at: [0, -1000, 0]}, " + std::string(hauler));
  const RecordId ada = dock.ada_joins();
  dock.use(ada, "nuke", dock.monster(0));
  dock.use(ada, "gun", dock.monster(1));
  EXPECT_EQ(dock.wanted_for(ada), 120);
}

TEST(Wanted, ItLastsThroughACrashAGateAndALogout) {
  Dock dock(hauler);
  const RecordId ada = dock.ada_joins();
  dock.use(ada, "gun", dock.monster());
  dock.crash();
  dock.run(0.1);
  EXPECT_TRUE(is_wanted(*dock.body(ada)));

  dock.order(ada, command::MoveTo{{0, -1000, 0}});
  dock.run(4);
  ASSERT_EQ(dock.order(ada, command::UsePortal{dock.world->atlas.portals.find("deep#down")}),
            Refusal::none);
  dock.driver.settle();
  EXPECT_TRUE(is_wanted(*dock.body(ada)));

  dock.order(ada, command::Logout{});
  dock.run(20);
  ASSERT_FALSE(dock.body(ada));
  dock.join("Ada");
  EXPECT_TRUE(is_wanted(*dock.body(ada)));
  EXPECT_THAT(dock.wanted_for(ada), testing::AnyOf(35, 36));
}

TEST(Wanted, ShootingThoseWhoAreNotInnocentIsNoCrime) {
  Dock dock("raider: {at: [0, 900, 0]}, buoy: {at: [900, 0, 0]}");
  const RecordId ada = dock.ada_joins();
  ASSERT_EQ(dock.use(ada, "gun", dock.monster(0)), Refusal::none);
  ASSERT_EQ(dock.use(ada, "ram", dock.monster(1)), Refusal::none);
  EXPECT_EQ(dock.wanted_for(ada), 0);
  ASSERT_TRUE(dock.run_until([&] { return dock.has_struck(dock.monster(0), ada); }, 5));
  EXPECT_EQ(dock.wanted_for(dock.monster(0)), 0) << "it only shot back";
}

TEST(Wanted, AHunterGoesForThemAndFiringBackAddsNothing) {
  Dock dock("cutter: {at: [0, -2000, 0]}, " + std::string(hauler));
  const RecordId ada = dock.ada_joins();
  const RecordId cutter = dock.monster(0);
  dock.run(3);
  EXPECT_FALSE(are_enemies(*dock.world, *dock.body(ada), *dock.body(cutter)));
  dock.use(ada, "gun", dock.monster(1));
  EXPECT_TRUE(are_enemies(*dock.world, *dock.body(ada), *dock.body(cutter)));
  ASSERT_TRUE(dock.run_until([&] { return dock.has_struck(cutter, ada); }, 10));
  for (int shots = 0; shots < 65; ++shots) {
    ASSERT_EQ(dock.use(ada, "gun", cutter), Refusal::none);
    dock.run(1);
  }
  EXPECT_EQ(dock.wanted_for(ada), 0);
  EXPECT_EQ(dock.wanted_for(cutter), 0) << "its fight was lawful when it began";
}

TEST(Wanted, TheVictimMayFireBackWhileTheAttackerStaysACriminal) {
  Dock dock("barge: {at: [0, 1000, 0]}");
  const RecordId ada = dock.ada_joins();
  dock.use(ada, "gun", dock.monster());
  dock.run(8);
  ASSERT_TRUE(dock.has_struck(dock.monster(), ada));
  dock.use(ada, "gun", dock.monster());
  EXPECT_EQ(dock.wanted_for(ada), 60);
  EXPECT_EQ(dock.wanted_for(dock.monster()), 0);
}

TEST(Wanted, APlayerMayKillOneWhoIsAndDeathSettlesIt) {
  Dock dock(hauler);
  const RecordId ada = dock.ada_joins();
  const RecordId bea = join_at(dock, "Bea", {300, 0, 0});
  EXPECT_EQ(dock.use(bea, "gun", ada), Refusal::invalid_target);
  dock.use(ada, "gun", dock.monster());
  ASSERT_EQ(dock.use(bea, "nuke", ada), Refusal::none);
  ASSERT_FALSE(dock.body(ada)->alive());
  EXPECT_EQ(dock.wanted_for(bea), 0);
  dock.run(3);
  ASSERT_EQ(dock.order(ada, command::Respawn{}), Refusal::none);
  dock.crash();
  dock.run(0.1);
  EXPECT_EQ(dock.wanted_for(ada), 0);
}

TEST(Wanted, ARightToKillEndsWithTheDeath) {
  Sketch sketch = expanse();
  std::string& settings = sketch.files["world.yaml"];
  settings.replace(settings.find("feud:"), 0, "pvp: open, ");
  Dock dock("", sketch);
  const RecordId ada = dock.ada_joins();
  const RecordId bea = join_at(dock, "Bea", {300, 0, 0});
  dock.use(ada, "gun", bea);
  EXPECT_EQ(dock.wanted_for(ada), 30);
  dock.use(bea, "nuke", ada);
  dock.run(3);
  dock.order(ada, command::Respawn{});
  ASSERT_EQ(dock.use(bea, "gun", ada), Refusal::none);
  EXPECT_EQ(dock.wanted_for(bea), 30);
}

TEST(Wanted, APoisonKeepsACrimeFreshButBeginsNone) {
  Dock dock(hauler);
  const RecordId ada = dock.ada_joins();
  const RecordId bea = join_at(dock, "Bea", {300, 0, 0});
  dock.use(ada, "taint", dock.monster());
  dock.run(5.2);
  EXPECT_EQ(dock.wanted_for(ada), 60);
  dock.use(bea, "nuke", ada);
  dock.run(3);
  ASSERT_EQ(dock.order(ada, command::Respawn{}), Refusal::none);
  dock.strikes.clear();
  dock.run(3);
  ASSERT_TRUE(dock.has_struck(ada, dock.monster()));
  EXPECT_EQ(dock.wanted_for(ada), 0);
}

TEST(Wanted, ASummonerAnswersForItsMinion) {
  Dock dock(hauler);
  const RecordId ada = dock.ada_joins();
  ASSERT_EQ(dock.use(ada, "launch", ada), Refusal::none);
  dock.use(ada, "gun", dock.monster());
  dock.run(15);
  EXPECT_GE(dock.wanted_for(ada), 58);
}

constexpr const char* ambush =
    "hauler: {at: [9000, 0, 0]}, raider: {at: [9000, 1200, 0], respawn: 1h}";

TEST(Wanted, FarAHunterLeavesARaiderAloneUntilItOpensFire) {
  const std::string cutter = ", cutter: {at: [9000, 2000, 1000]}";
  Dock quiet("raider: {at: [9000, 1200, 0]}" + cutter);
  quiet.run(60);
  EXPECT_TRUE(quiet.driver.ledger().empty());

  Dock dock(ambush + cutter);
  dock.run(60);
  ASSERT_EQ(dock.driver.ledger().size(), 1);
  const Death& death = dock.driver.ledger()[0];
  EXPECT_EQ(std::tuple(death.victim, death.killer, death.near),
            std::tuple(dock.monster(1), dock.monster(2), false));
  EXPECT_EQ(dock.stored<MonsterRecord>(dock.monster(1)).wanted_until, GameTime{});
  EXPECT_EQ(dock.wanted_for(dock.monster(2)), 0);
}

// The hauler dies at once. The cutter sets out 9 km away, and has the raider in sight after 40 s.
TEST(Wanted, FarAPatrolThatComesByLaterGoesForItOnlyWhileItIs) {
  const auto deaths_after = [](const std::string& start) {
    Sketch sketch = expanse();
    sketch.append("kinds.yaml", "hulk: {faction: guild, health: 10}");
    sketch.append("spawns.yaml", "cutter: {patrol: {along: beat}}");
    sketch.append("space/deep.yaml",
                  "routes: {beat: {through: [[" + start + ", 0, 0], [9000, 0, 0]]}}");
    Dock dock(
        "hulk: {at: [9000, 0, 0], respawn: 1h}, raider: {at: [9000, 900, 0], respawn: 1h}, cutter: "
        "{at: [0, 0, 0]}",
        sketch);
    dock.run(10);
    dock.crash();
    EXPECT_GT(dock.wanted_for(dock.monster(1)), 45);
    dock.run(200);
    return dock.driver.ledger().size();
  };
  EXPECT_EQ(deaths_after("0"), 2);
  EXPECT_EQ(deaths_after("-6000"), 1);
}

TEST(Wanted, ItCrossesBetweenFarAndNearFights) {
  Dock dock(ambush);
  const RecordId raider = dock.monster(1);
  dock.run(5);
  const RecordId ada = join_at(dock, "Ada", {7000, 0, 0});
  dock.run(0.1);
  EXPECT_TRUE(is_wanted(*dock.body(raider)));
  dock.order(ada, command::Logout{});
  ASSERT_TRUE(dock.run_until([&] { return !dock.body(raider); }, 15));
  EXPECT_GE(dock.wanted_for(raider), 58);
}

}  // namespace
}  // namespace yonder::test

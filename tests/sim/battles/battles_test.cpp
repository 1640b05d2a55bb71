#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>

#include "sim/far/fights.h"
#include "sim/far/presence.h"
#include "sim/sector/sector.h"
#include "sim/state/codec.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// A red kills a blue in ten blows, and takes five points from each of the blue's.
Sketch feud() {
  Sketch sketch;
  sketch.append("factions.yaml", "reds: {enemies: [blues, folk]}\nblues: {enemies: [reds]}");
  return sketch.append("kinds.yaml", R"(
red: &red {<<: *boar, faction: reds, damage: 10, sight: 8}
blue: &blue {<<: *red, faction: blues, damage: 5})");
}

Sketch duel(const std::string& blue = "blue") {
  return feud().add(spawn("red", {200, 12}, 1, "1h")).add(spawn(blue, {205, 12}, 1, "1h"));
}

// Ann leaves the field's west end for its east end at nine, which is a minute from the start.
Sketch walk_past_a_red(const std::string& combat = "react", const std::string& ann = "villager") {
  Sketch sketch = feud();
  sketch.add(place("west", {60, 11, 2, 2})).add(place("east", {220, 11, 2, 2}));
  sketch.add(spawn("red", {140, 14}, 1, "1h"));
  sketch.append("people.csv", "name,display_name,kind,home\nann,Ann," + ann + ",west");
  return sketch.append("schedules.csv",
                       "person,from,to,place,combat\nann,09:00,20:00,east," + combat);
}

const SectorState& field(const Stage& stage) {
  return stage.driver.sector(stage.world->atlas.sectors.find("near")).state();
}

float health(const Stage& stage, RecordId id) {
  return far::health_of(field(stage), id, stage.driver.time()).points;
}

bool fights(const Stage& stage, RecordId id) {
  return far::fights_far(field(stage), id);
}

double seconds_to(const Stage& stage, GameTime time) {
  return stage.world->calendar.real_seconds_in(time - stage.world->calendar.start);
}

CellKey cell_of(const World& world, float x) {
  return cell_at(world.atlas, {world.atlas.maps.find("field"), {x, 0, 12}});
}

void pin(Stage& stage, Pin::As as, std::initializer_list<float> xs = {190, 200, 210}) {
  for (const float x : xs) stage.driver.pin({cell_of(*stage.world, x), as});
}

TEST(FarFights, TakeTheirTimeAndEndInTheLedger) {
  Stage stage(duel());
  const RecordId red = stage.monster(0);
  const RecordId blue = stage.monster(1);
  stage.run(5);
  EXPECT_TRUE(fights(stage, red));
  EXPECT_NEAR(health(stage, blue), 50, 10);
  EXPECT_NEAR(health(stage, red), 75, 5);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());

  stage.run(10);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  const Death& death = stage.driver.ledger().front();
  EXPECT_EQ(death.victim, blue);
  EXPECT_EQ(death.killer, red);
  EXPECT_EQ(death.cause, "hit");
  EXPECT_FALSE(death.near);
  EXPECT_NEAR(seconds_to(stage, death.at), 9.7, 0.6);
  EXPECT_FALSE(fights(stage, red));
  EXPECT_EQ(stage.entries, 0);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(FarFights, DrawCooldownsAndChancesAsNearOnesDo) {
  // Each deals a point every two seconds, on average.
  for (const std::string keys : {"cooldown: [1s, 3s]", "chance: 50%"}) {
    Sketch sketch = feud().append("skills.yaml", "tap: {amount: 1, " + keys + "}");
    sketch.append("kinds.yaml",
                  "tapper: {<<: *blue, health: 10000, skills: [tap]}\n"
                  "anvil: {<<: *red, health: 1000, damage: 0}");
    Stage stage(sketch.add(spawn("anvil", {200, 12})).add(spawn("tapper", {205, 12})));
    stage.run(240);
    EXPECT_NEAR(health(stage, stage.monster(0)), 880, 25) << keys;
  }
}

TEST(FarFights, CostAFewStepsOfTheSector) {
  Stage stage(duel());
  const Tick before = field(stage).now.tick;
  stage.run(60);
  EXPECT_EQ(stage.driver.ledger().size(), 1);
  EXPECT_LE(field(stage).now.tick - before, 5);
}

TEST(FarFights, NeedSightAndAWayThrough) {
  for (const char obstacle : {'#', '~'}) {
    Stage stage(duel().paint(obstacle, {202, 0, 2, 24}));
    stage.run(60);
    EXPECT_EQ(health(stage, stage.monster(1)), 100) << obstacle;
    EXPECT_FALSE(fights(stage, stage.monster(1)));
  }
}

TEST(FarFights, LeaveOutAKindThatOptsOut) {
  Stage stage(duel("shy").append("kinds.yaml", "shy: {<<: *blue, far_fights: false}"));
  stage.run(60);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
}

TEST(FarFights, FollowTheFightersOwnGraphs) {
  Sketch sketch = duel("coward");
  sketch.append("graphs/coward.yaml", "extends: monster\nparameters: {flee_below: 50%}");
  sketch.append("kinds.yaml", "coward: {<<: *blue, graph: coward, run_speed: 9, leash: 60}");
  Stage stage(sketch);
  const RecordId coward = stage.monster(1);
  EXPECT_TRUE(
      stage.run_until([&] { return std::abs(stage.location(coward).position.x - 202) > 18; }, 15));
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
}

TEST(FarFights, DrawInFriendsWhoHearTheCall) {
  // The friend could not see the red for itself.
  const auto victim = [](float friend_x) {
    Sketch sketch = duel();
    sketch.files["factions.yaml"] += "mates: {friends: [blues]}\n";
    sketch.append("kinds.yaml", "mate: {<<: *red, faction: mates, damage: 40, leash: 40}");
    Stage stage(sketch.add(spawn("mate", {friend_x, 12}, 1, "1h")));
    stage.run(20);
    return stage.world->kinds[stage.driver.ledger().at(0).kind].name;
  };
  EXPECT_EQ(victim(209), "red");
  EXPECT_EQ(victim(230), "blue");
}

TEST(FarFights, GoOnWithoutOneWhoIsKilledFromOutside) {
  Stage stage(duel());
  stage.run(5);
  stage.kill(stage.monster(0));
  stage.run(30);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  EXPECT_EQ(stage.driver.ledger().front().cause, "a test");
  EXPECT_FALSE(fights(stage, stage.monster(1)));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(FarFights, EndAtTheLimitAndBeginAgainAfterTheTruce) {
  Sketch sketch = duel("wall").append("kinds.yaml", "wall: {<<: *blue, health: 9999, damage: 0.1}");
  Stage stage(sketch.append("world.yaml", "combat: {far_longest: 10s, far_truce: 20s}"));
  const RecordId red = stage.monster(0);
  stage.run(9);
  EXPECT_TRUE(fights(stage, red));
  stage.run(20);
  EXPECT_FALSE(fights(stage, red));
  stage.run(3);
  EXPECT_TRUE(fights(stage, red));
}

TEST(FarFights, CanBeStartedBetweenThoseWhoAreNoEnemies) {
  const std::shared_ptr<const World> world =
      feud().add(spawn("red", {200, 12}, 1, "1h")).add(spawn("dummy", {210, 12}, 1, "1h")).load();
  Stage stage(world);
  const std::array attackers{stage.monster(0)};
  const std::array defenders{stage.monster(1)};
  // World events are its callers in a sector, and a test has no other way in.
  auto& state = const_cast<SectorState&>(field(stage));  // NOLINT(*-const-cast)
  EXPECT_FALSE(far::start_fight(state, attackers, {}));
  EXPECT_TRUE(far::start_fight(state, attackers, defenders));
  EXPECT_FALSE(far::start_fight(state, attackers, defenders));
  pin(stage, Pin::As::free);
  stage.run(15);
  EXPECT_EQ(stage.driver.ledger().at(0).victim, defenders[0]);
}

TEST(FarMeetings, HappenWhereAWalkerPassesALair) {
  Stage stage(walk_past_a_red());
  stage.run(300);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  const Death& death = stage.driver.ledger().front();
  EXPECT_EQ(death.victim, stage.person("Ann"));
  EXPECT_NEAR(death.location.position.x, 133, 2);
}

TEST(FarMeetings, LetTheWinnerWalkOn) {
  Stage stage(walk_past_a_red("react", "champion")
                  .append("kinds.yaml", "champion: {<<: *villager, damage: 50, healing: 0%}"));
  stage.run(300);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  EXPECT_EQ(stage.driver.ledger().front().killer, stage.person("Ann"));
  EXPECT_NEAR(stage.location(stage.person("Ann")).position.x, 221, 1.5);
  EXPECT_LT(health(stage, stage.person("Ann")), 50);
}

TEST(FarMeetings, FindNoResistanceInAnErrandThatIgnoresCombat) {
  Stage stage(walk_past_a_red("ignore", "champion")
                  .append("kinds.yaml", "champion: {<<: *villager, damage: 50}"));
  stage.run(300);
  EXPECT_EQ(stage.driver.ledger().at(0).victim, stage.person("Ann"));
}

TEST(FarMeetings, SpareAWalkerOnSafeGround) {
  Stage stage(walk_past_a_red().paint('s', {50, 0, 180, 14}));
  stage.run(300);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
  EXPECT_NEAR(stage.location(stage.person("Ann")).position.x, 221, 1.5);
}

TEST(Crossing, AFarFightTurnsRealInMidCourseWhenAPlayerArrives) {
  Stage stage(duel());
  const RecordId red = stage.monster(0);
  const RecordId blue = stage.monster(1);
  stage.run(5);
  const float left = health(stage, blue);
  stage.join("Ada", 190, 12);
  stage.run(0.1);
  ASSERT_TRUE(stage.body(red) && stage.body(blue));
  EXPECT_FALSE(fights(stage, red));
  EXPECT_NEAR(stage.body(blue)->health.points, left, 10);
  EXPECT_EQ(stage.body(red)->target, stage.body(blue)->handle);
  stage.run(10);
  const Death& death = stage.driver.ledger().at(0);
  EXPECT_TRUE(death.near);
  EXPECT_NEAR(seconds_to(stage, death.at), 9.7, 0.8);
}

TEST(Crossing, ANearFightWithNoPlayerFoldsAndEndsOnTime) {
  Stage stage(duel());
  pin(stage, Pin::As::near);
  stage.run(5);
  const RecordId blue = stage.monster(1);
  ASSERT_TRUE(stage.body(blue));
  const float left = health(stage, blue);
  pin(stage, Pin::As::far);
  stage.run(0.1);
  EXPECT_FALSE(stage.body(blue));
  EXPECT_TRUE(fights(stage, blue));
  EXPECT_NEAR(health(stage, blue), left, 10);
  stage.run(10);
  const Death& death = stage.driver.ledger().at(0);
  EXPECT_FALSE(death.near);
  EXPECT_NEAR(seconds_to(stage, death.at), 9.7, 0.8);
}

TEST(Crossing, NoBlowIsGainedOrLostHoweverOftenTheGroundTurns) {
  Stage stage(duel());
  for (int turn = 0; turn < 24; ++turn) {
    pin(stage, turn % 2 == 0 ? Pin::As::near : Pin::As::far);
    stage.run(0.5);
  }
  EXPECT_NEAR(seconds_to(stage, stage.driver.ledger().at(0).at), 10.5, 1.5);
}

TEST(CatchingUp, InventsNoFightInCellsThatWereNear) {
  const std::shared_ptr<const World> world = duel().load();
  const Moment start{*world, 1, world->atlas.sectors.find("near"), 0, world->calendar.start};
  const GameTime present = start.time + world->calendar.span_of(600);
  const auto deaths = [&](const std::vector<CellKey>& were_near) {
    Sector sector(start, founding_records(start));
    sector.step({.time = present, .were_near = were_near});
    sector.step({.time = present + world->calendar.span_of(60)});
    std::vector<bool> after_catching_up;
    for (const Death& death : sector.take_changes().deaths)
      after_catching_up.push_back(death.at > present);
    return after_catching_up;
  };
  EXPECT_THAT(deaths({cell_of(*world, 200)}), ElementsAre(true));
  EXPECT_THAT(deaths({cell_of(*world, 100)}), ElementsAre(false));
}

TEST(CatchingUp, PassesOverStoredCellsOfAMapThatIsGone) {
  const std::shared_ptr<const World> world = Sketch().load();
  const std::array cells{cell_of(*world, 200), CellKey{world->atlas.maps.find("hut"), 0, 0}};
  std::string stored = encode(*world, cells);
  stored.replace(stored.find("hut"), 3, "barn");
  EXPECT_THAT(decode_cells(*world, stored), ElementsAre(cells[0]));
}

// Three factions of random fighters, with walkers among them.
Sketch random_war(Random& random) {
  Sketch sketch = feud();
  sketch.append("factions.yaml", "greens: {enemies: [reds, blues]}");
  sketch.append("statuses.yaml",
                "sick: {duration: 4s, damage: 3}\ndazed: {duration: 1s, traits: stunned}");
  sketch.append("skills.yaml", R"(
spit: {range: 10, cooldown: 3s, projectile_speed: 12, statuses: [sick, dazed], weight: 1}
swipe: {range: 4, cooldown: 4s, shape: cone, knock_back: 2, priority: 1}
mend: {kind: heal, range: 20, cast_time: 1s, cooldown: 5s, power: 2, when: ally.health < 70%}
whistle: {kind: summon, cooldown: 9s, summon: {kind: boar, count: 2, lasts: 5s}, priority: 1}
burst: {kind: summon, trigger: death, summon: {kind: boar, lasts: 5s}})");
  const auto any = [&](const auto& among) { return among.at(random.below(among.size())); };
  for (int kind = 0; kind < 6; ++kind) {
    sketch.append("kinds.yaml",
                  fmt::format("k{}: {{<<: *red, faction: {}, health: {}, skills: [{}, {}]}}", kind,
                              any(std::array{"reds", "blues", "greens"}), 20 + random.below(100),
                              any(std::array{"hit", "shoot"}),
                              any(std::array{"spit", "swipe", "mend", "whistle", "burst"})));
    sketch.add(spawn(fmt::format("k{}", kind),
                     {static_cast<double>(110 + random.below(40)), 8, 8, 8},
                     static_cast<int>(1 + random.below(3)), "15s"));
  }
  sketch.add(place("west", {90, 10, 3, 3})).add(place("east", {170, 10, 3, 3}));
  sketch.paint('#', {130, 2, 1, 5});
  sketch.append("people.csv", "name,display_name,kind,home");
  sketch.append("schedules.csv", "person,from,to,place");
  for (int person = 0; person < 4; ++person) {
    sketch.append("people.csv", fmt::format("p{0},P{0},drifter,west", person));
    sketch.append("schedules.csv",
                  fmt::format("p{},08:{},10:00,east", person, 10 + random.below(40)));
  }
  return sketch;
}

void interfere(Stage& stage, Random& random) {
  const std::uint64_t roll = random.below(20);
  const auto x = static_cast<float>(100 + random.below(60));
  if (roll < 2) pin(stage, Pin::As::near, {x});
  if (roll >= 14) pin(stage, Pin::As::far, {100, 116, 132, 148, 160});
  if (roll == 2) stage.kill(stage.monster(static_cast<int>(random.below(6))));
  if (roll == 3 && random.below(4) == 0) stage.driver.reload(field(stage).now.sector);
}

// Returns the hash at the end, and counts deaths as far and near.
std::uint64_t wage_war(std::uint64_t seed, std::array<int, 2>& deaths) {
  Random random{seed};
  Stage stage(random_war(random), seed);
  stage.driver.observer = {};
  for (int second = 0; second < 90; ++second) {
    interfere(stage, random);
    stage.run(1);
    for (const MonsterRecord& monster : field(stage).records.all<MonsterRecord>()) {
      if (!fights(stage, monster.id)) continue;
      EXPECT_TRUE(monster.health.alive() && !stage.body(monster.id)) << "seed " << seed;
      EXPECT_TRUE(is_finite(stage.location(monster.id).position)) << "seed " << seed;
    }
  }
  EXPECT_THAT(stage.violations(), IsEmpty()) << "seed " << seed;
  for (const Death& death : stage.driver.ledger()) ++deaths.at(death.near ? 1 : 0);
  return stage.driver.hash();
}

TEST(RandomWars, KeepOneOfEverybodyAndRepeatExactly) {
  std::array<int, 2> deaths{};
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const std::uint64_t hash = wage_war(seed, deaths);
    if (seed % 4 == 0) {
      EXPECT_EQ(wage_war(seed, deaths), hash) << "seed " << seed;
    }
  }
  EXPECT_GT(deaths[0], 100);
  EXPECT_GT(deaths[1], 20);
}

}  // namespace
}  // namespace yonder::test

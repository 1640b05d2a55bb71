// People keeping their schedules in a running world, and what takes them off.
#include <map>
#include <set>

#include "tests/sim/schedules/hamlet.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Keeping : public NearAndFar {};
INSTANTIATE_TEST_SUITE_P(Watched, Keeping, testing::Bool());

std::string day_at(const std::string& where, const std::string& more = "") {
  return "- {role: worker, from: '09:00', to: '17:00', place: " + where + ", " + more + "}\n";
}

std::set<std::pair<float, float>> positions_in(const Stage& stage, const std::string& name) {
  std::set<std::pair<float, float>> positions;
  for (const PersonRecord& person : stage.all<PersonRecord>()) {
    const Vec3 position = stage.location(person.id).position;
    if (place_of(stage, person.id) == name) positions.emplace(position.x, position.z);
  }
  return positions;
}

Sketch with_anvil(Sketch sketch) {
  add_spot(sketch, "anvil", 61, 11);
  return sketch.append("activities.yaml", "forge: {spot: anvil}");
}

bool is_at_anvil(const Stage& stage, RecordId id) {
  return within(stage.location(id).position, {61.5F, 0, 11.5F}, 0.01F);
}

TEST_P(Keeping, NobodySharesASpotWhileThereAreEnough) {
  Stage stage(hamlet(day_at("mill"), workers(16)));
  begin(stage);
  EXPECT_EQ(positions_in(stage, "cottage").size(), 16);
  run_to(stage, at(9, 30));
  EXPECT_EQ(positions_in(stage, "mill").size(), 16);
  restart(stage, stage.driver.owner_of(stage.person("p0")));
  EXPECT_EQ(positions_in(stage, "mill").size(), 16);
}

TEST_P(Keeping, ThoseForWhomThereIsNoSpotIdleNearby) {
  Stage stage(with_anvil(hamlet(day_at("mill", "activity: forge"), workers(20))));
  begin(stage);
  run_to(stage, at(9, 30));
  watch_everything(stage);
  EXPECT_EQ(positions_in(stage, "mill").size(), 16);
  EXPECT_EQ(positions_in(stage, "").size(), 4);
  int smiths = 0;
  for (const PersonRecord& person : stage.all<PersonRecord>()) {
    EXPECT_TRUE(within(stage.location(person.id).position, {62, 0, 12}, 7));
    EXPECT_EQ(activity_of(stage, person.id), is_at_anvil(stage, person.id) ? "forge" : "");
    smiths += is_at_anvil(stage, person.id) ? 1 : 0;
  }
  EXPECT_EQ(smiths, 1);
}

TEST_P(Keeping, TheNextShiftGetsTheSpotOnceTheLastHasLeftItHoweverLate) {
  const auto world = with_anvil(hamlet(R"(
- {person: p0, from: '07:00', to: '09:00', place: mill, activity: forge}
- {person: p1, from: '09:00', to: '17:00', place: mill, activity: forge})",
                                       workers(2)))
                         .append("world.yaml", "schedules: {stagger: 20 game minutes}")
                         .load();
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Stage stage(world, seed);
    begin(stage);
    run_to(stage, at(10));
    EXPECT_TRUE(is_at_anvil(stage, stage.person("p1"))) << seed;
  }
}

TEST_P(Keeping, ALooseRowRoamsThePlace) {
  Stage stage(hamlet(day_at("cottage", "activity: [eat, drink], stay: 10 game minutes")));
  begin(stage);
  std::set<std::pair<float, float>> seen;
  for (int minute = 0; minute < 100; minute += 10) {
    run_to(stage, at(9, minute));
    ASSERT_EQ(place_of(stage, stage.person("ann")), "cottage");
    seen.merge(positions_in(stage, "cottage"));
  }
  EXPECT_GT(seen.size(), 4);
}

TEST(Spots, PlainOnesServeWhereAPlaceLacksTheType) {
  Stage stage(with_anvil(hamlet(day_at("cottage", "activity: forge"))));
  run_to(stage, at(9, 10));
  stage.join("Ada");
  EXPECT_EQ(activity_of(stage, stage.person("ann")), "forge");
}

TEST(Spots, ThatOfSomeoneWhoDiesIsFreeAgain) {
  Stage stage(with_anvil(hamlet(day_at("mill", "activity: forge"), workers(2))));
  run_to(stage, at(9, 30));
  watch_everything(stage);
  RecordId smith = stage.person("p0");
  RecordId idler = stage.person("p1");
  if (!is_at_anvil(stage, smith)) std::swap(smith, idler);
  const Location fell = stage.location(smith);
  stage.kill(smith);
  stage.run(5);
  EXPECT_TRUE(is_at_anvil(stage, idler));
  run_to(stage, at(17, 30));
  EXPECT_EQ(stage.location(smith), fell);
}

// How far north of the straight way from the cottage to the shrine Ann is, half way along.
float detour_m(const Sketch& sketch, bool watched) {
  Stage stage(sketch);
  run_to(stage, at(8, 59));
  if (watched) watch_everything(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9, 40));
  EXPECT_TRUE(stage.run_until([&] { return stage.location(ann).position.x >= 120; }, 30));
  return 12 - stage.location(ann).position.z;
}

TEST_P(Keeping, PeopleTakeARoadWhenItCostsLessThanGoingAcrossCountry) {
  Sketch sketch = hamlet(day_at("shrine"));
  // Two roads, which join by coming close.
  sketch.add(drawn("road", "", "polyline", {{22, 8}, {30, 4}, {100, 4}}));
  sketch.add(drawn("road", "", "polyline", {{102, 4}, {214, 4}, {222, 8}}));
  EXPECT_NEAR(detour_m(sketch, GetParam()), 8, 0.1);
  EXPECT_GT(detour_m(Sketch(sketch).paint('#', {118, 3, 4, 8}), GetParam()), 9) << "round a rock";
  EXPECT_NEAR(detour_m(sketch.append("world.yaml", "schedules: {off_road_cost: 1}"), GetParam()), 0,
              2);
}

TEST(Roads, SomeoneWhoIsOnOneAlreadyNeverTurnsBack) {
  Sketch sketch = hamlet(day_at("shrine"));
  const auto world = sketch.add(drawn("road", "", "polyline", {{22, 4}, {222, 4}})).load();
  const PlaceRef shrine = world->atlas.places.find("shrine");
  const PlaceDef& goal = world->atlas.places[shrine];
  Spaces spaces(world->atlas);
  for (int step = 0; step < 16; ++step) {
    const Vec3 from{100 + static_cast<float>(step) / 4, 0, 4};
    const Leg leg =
        world->routes
            .next_leg(world->atlas, spaces[goal.map], {goal.map, from}, shrine, goal.spots[0])
            .value_or(Leg{});
    EXPECT_GT(leg.path.points.at(1).x, from.x);
  }
}

TEST_P(Keeping, ATravellerFollowsRoadsAcrossSectors) {
  Sketch sketch = hamlet(day_at("camp"));
  sketch.append("world.yaml", "schedules: {off_road_cost: 10}");
  sketch.beyond.push_back(
      drawn("road", "", "polygon", {{4, 20}, {4, 8}, {32, 8}, {32, 12}, {39, 12}, {39, 23}}));
  Stage stage(sketch);
  begin(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9, 5));
  ASSERT_TRUE(stage.run_until(
      [&] { return stage.map_of(ann) == "beyond" && stage.location(ann).position.x > 18; }, 40));
  EXPECT_NEAR(stage.location(ann).position.z, 8, 0.1);
  run_to(stage, at(10));
  EXPECT_EQ(place_of(stage, ann), "camp");
}

TEST_P(Keeping, WhenAFlagChangesThoseWhoReadItPlanAgainFromWhereTheyStand) {
  Stage stage(hamlet(
      day_at("shrine", "when: not flag.alarm") + "- {role: monk, from: '09:00', place: shrine}",
      "ann,villager,cottage,worker\nbo,villager,cottage,monk"));
  begin(stage);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9, 30));
  const float turned_at = stage.location(ann).position.x;
  ASSERT_GT(turned_at, 75);
  set_alarm(stage, "true");
  stage.run(10);
  EXPECT_NEAR(stage.location(ann).position.x, turned_at - 20, 1.5);
  EXPECT_EQ(stage.stored<PersonRecord>(stage.person("bo")).located_at, at(8));
  restart(stage, stage.driver.owner_of(ann));
  EXPECT_NEAR(stage.location(ann).position.x, turned_at - 20, 1.5);
  set_alarm(stage, "false");
  run_to(stage, at(11, 10));
  EXPECT_EQ(place_of(stage, ann), "shrine");
}

Sketch with_quest(const std::string& arguments, Sketch sketch = hamlet(day_at("mill"))) {
  sketch = with_command("release", "arguments: {who: {type: entity, reach: 20}}",
                        "player:lock(arguments.who, 'bar', 0)", sketch);
  return with_command("hire", "arguments: {who: {type: entity, reach: 20}}",
                      "player:lock(arguments.who, " + arguments + ")", sketch);
}

Refusal tell(Stage& stage, const std::string& name, RecordId who) {
  return perform(stage, stage.join("Ada"), name, {{"who", static_cast<std::int64_t>(who.value)}});
}

TEST_P(Keeping, ALockHoldsAPersonInAnySectorThroughACrashUntilItEnds) {
  Stage stage(with_quest("'camp', 150, 'pray'"));
  const RecordId ann = stage.person("ann");
  ASSERT_EQ(tell(stage, "hire", ann), Refusal::none);
  stage.order(stage.join("Ada"), command::Logout{});
  begin(stage);
  run_to(stage, at(9, 30));
  restart(stage, stage.driver.owner_of(ann));
  begin(stage);
  run_to(stage, at(10, 29));
  EXPECT_EQ(place_of(stage, ann), "camp");
  if (GetParam()) {
    EXPECT_EQ(activity_of(stage, ann), "pray");
  }
  run_to(stage, at(11, 30));
  EXPECT_EQ(place_of(stage, ann), "mill");
}

TEST(Locks, OneOfNoTimeLiftsTheLast) {
  Stage stage(with_quest("'cottage', 600"));
  const RecordId ann = stage.person("ann");
  tell(stage, "hire", ann);
  run_to(stage, at(9, 30));
  EXPECT_EQ(place_of(stage, ann), "cottage");
  tell(stage, "release", ann);
  run_to(stage, at(10));
  EXPECT_EQ(place_of(stage, ann), "mill");
}

TEST(Locks, AScenarioSetsOneOnItsCarrier) {
  Sketch sketch = hamlet(day_at("mill"), "ann,coward,cottage,worker");
  sketch.append("kinds.yaml", "coward: {health: 50, walk_speed: 2, scenarios: [hide]}");
  sketch.append("scenarios.yaml", "hide: {script: scenarios/hide.lua}");
  sketch.append("scenarios/hide.lua",
                "return {damaged = function(self) self:lock('bar', 120) end}");
  Stage stage(sketch);
  ASSERT_EQ(stage.use(stage.join("Ada"), "shoot", stage.person("ann")), Refusal::none);
  run_to(stage, at(9, 50));
  EXPECT_EQ(place_of(stage, stage.person("ann")), "bar");
}

TEST(Locks, MistakesAreReportedAndLockNobody) {
  const std::map<std::string, std::string> causes{{"'kamp', 1", "no place 'kamp'"},
                                                  {"'camp', -1", "game minutes expected"},
                                                  {"'camp', 0/0", "game minutes expected"},
                                                  {"'camp', 1e8", "game minutes expected"},
                                                  {"'camp', 1, 'prey'", "no activity 'prey'"}};
  for (const auto& [arguments, cause] : causes) {
    Stage stage(with_quest(arguments));
    EXPECT_NE(tell(stage, "hire", stage.person("ann")), Refusal::none);
    EXPECT_THAT(stage.reports, ElementsAre(AllOf(HasSubstr("hire.lua:2"), HasSubstr(cause))));
    EXPECT_FALSE(stage.stored<PersonRecord>(stage.person("ann")).affairs);
  }
  Stage stage(with_quest("'camp', 1"));
  tell(stage, "hire", stage.join("Bea"));
  EXPECT_THAT(stage.reports, ElementsAre(HasSubstr("only a person")));
}

TEST_P(Keeping, SomeoneWithNoWayToTheirPlaceIsReportedOnceAndGoesOnWithTheirDay) {
  Stage stage(with_quest("'shrine', 45", hamlet(day_at("mill")).paint('~', {200, 0, 2, 24})));
  const RecordId ann = stage.person("ann");
  tell(stage, "hire", ann);
  if (!GetParam()) stage.order(stage.join("Ada"), command::Logout{});
  run_to(stage, at(8, 44));
  EXPECT_EQ(place_of(stage, ann), "cottage");
  run_to(stage, at(9, 30));
  EXPECT_EQ(place_of(stage, ann), "mill");
  EXPECT_THAT(stage.reports, testing::Each(AllOf(HasSubstr("ann "), HasSubstr("'shrine'"))));
  EXPECT_THAT(stage.reports,
              testing::Contains(HasSubstr(GetParam() ? "is stuck" : "has no way")).Times(1));
}

TEST(Walkers, OneWhoIsHeldFastIsReportedAfterTheirPatienceAndPlansAgain) {
  Sketch sketch = hamlet(day_at("mill", "combat: ignore"));
  sketch.append("world.yaml", "schedules: {patience: 3s}");
  sketch.append("statuses.yaml", "netted: {duration: 10s, traits: [rooted]}");
  sketch.append("skills.yaml", "net: {kind: control, range: 18, statuses: netted}");
  replace(sketch, "kinds.yaml", "[hit, shoot, blast]", "[net]");
  Stage stage(sketch);
  const RecordId ann = stage.person("ann");
  run_to(stage, at(9, 2));
  ASSERT_EQ(stage.use(stage.join("Ada", 30, 5), "net", ann), Refusal::none);
  stage.run(2);
  EXPECT_THAT(stage.reports, IsEmpty());
  run_to(stage, at(9, 40));
  EXPECT_THAT(stage.reports, ElementsAre(AllOf(HasSubstr("ann is stuck"), HasSubstr("'mill'"))));
  EXPECT_EQ(place_of(stage, ann), "mill");
}

// Ann, of the given kind, is hit as she is about to set out. Says whether she hit back.
bool stops_to_fight(const std::string& kind, const std::string& more_of_row = "") {
  Sketch sketch =
      hamlet("- {role: worker, from: '08:00', to: '08:02', place: cottage, " + more_of_row +
                 "}\n- {role: worker, from: '08:02', to: '17:00', place: mill, activity: serve, " +
                 more_of_row + "}",
             "ann,subject,cottage,worker");
  Stage stage(sketch.append("kinds.yaml", "subject: {" + kind + "}"));
  const RecordId ann = stage.person("ann");
  const Vec3 spot = stage.location(ann).position;
  const RecordId ada = stage.join("Ada", spot.x - 1, spot.z);
  EXPECT_EQ(stage.use(ada, "hit", ann), Refusal::none);
  stage.run(6);
  const bool fought = stage.strikes.back().attacker == ann;
  EXPECT_EQ(place_of(stage, ann) == "cottage", fought);
  stage.kill(ada);
  watch_everything(stage);
  run_to(stage, at(8, 40));
  EXPECT_EQ(place_of(stage, ann), "mill");
  EXPECT_EQ(activity_of(stage, ann), "serve");
  EXPECT_THAT(stage.reports, IsEmpty());
  return fought;
}

TEST(Combat, OverridesARowUnlessItSaysNotAndTheScheduleResumes) {
  for (const std::string routine : {"graph", "light"}) {
    EXPECT_TRUE(stops_to_fight("<<: *villager, routine: " + routine));
    EXPECT_FALSE(stops_to_fight("<<: *villager, routine: " + routine, "combat: ignore"));
  }
}

TEST(LightRoutine, SomeoneWithNoGraphKeepsTheirScheduleAndReactsToNothing) {
  EXPECT_FALSE(stops_to_fight("faction: folk, health: 50, walk_speed: 2, skills: [hit]"));
}

// Ann's graph sets the alarm whenever it runs, and then waits for 5 s.
Sketch with_sentinel(const std::string& more_of_kind) {
  Sketch sketch = hamlet(day_at("shrine"), "ann,sentinel,cottage,worker");
  sketch.append("kinds.yaml",
                "sentinel: {health: 50, walk_speed: 2, graph: sentinel, " + more_of_kind + "}");
  sketch.append("graphs/sentinel.yaml", R"(
signals: [bell]
root:
  rules:
    - {when: event.bell, do: {set: {flag.alarm: true}}, fall_through: true}
    - do: [set: {flag.alarm: true}, wait: 5s])");
  return sketch;
}

bool graph_has_run(const Stage& stage) {
  return state_of(stage, stage.person("ann")).flags.at(0) != 0;
}

TEST(LightRoutine, RunsNoGraphUntilASignalOrAnInterruptionAndThenUntilItEnds) {
  const std::vector<Message> causes{SignalOrder{{}, "bell"}, InterruptOrder{{}, "sentinel"}};
  for (const Message& cause : causes) {
    Stage stage(with_sentinel("routine: light"));
    const RecordId ann = stage.person("ann");
    watch_everything(stage);
    run_to(stage, at(9, 10));
    EXPECT_FALSE(graph_has_run(stage));
    stage.driver.send({.to_record = ann, .message = cause});
    stage.run(1);
    EXPECT_TRUE(graph_has_run(stage));
    const float stopped_at = stage.location(ann).position.x;
    EXPECT_GT(stopped_at, 38);
    stage.run(3);
    EXPECT_EQ(stage.location(ann).position.x, stopped_at);
    stage.run(11);
    EXPECT_GT(stage.location(ann).position.x, stopped_at + 6);
  }
}

TEST(LightRoutine, AnEnemyInSightStartsTheGraph) {
  Stage stage(with_sentinel("routine: light, faction: wild, sight: 6"));
  stage.join("Ada", 60, 12);
  run_to(stage, at(9, 10));
  EXPECT_FALSE(graph_has_run(stage));
  run_to(stage, at(9, 25));
  EXPECT_TRUE(graph_has_run(stage));
}

TEST(LightRoutine, WithoutItTheGraphAlwaysRunsAndAloneKeepsTheSchedule) {
  Stage stage(with_sentinel(""));
  watch_everything(stage);
  run_to(stage, at(9, 10));
  EXPECT_TRUE(graph_has_run(stage));
  EXPECT_EQ(place_of(stage, stage.person("ann")), "cottage");
}

}  // namespace
}  // namespace yonder::test

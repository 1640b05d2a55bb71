// Who is found where, as cells wake and sleep.
#include <algorithm>

#include "sim/far/presence.h"
#include "sim/far/routine.h"
#include "tests/sim/schedules/hamlet.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

constexpr const char* bar_from_nine =
    "- {role: worker, from: '09:00', to: '10:00', place: bar, activity: drink}\n"
    "- {role: worker, from: '10:00', to: '17:00', place: shrine}";

// Those whom waking the cell would look at.
std::size_t indexed_in(const SectorState& state, CellKey cell) {
  std::size_t count = 0;
  for (const Legs::Passage& passage : state.itineraries.legs.through(cell))
    count += std::ranges::count(state.itineraries.all(), passage.leg, &Itinerary::leg);
  return count;
}

TEST(Presence, ACellsIndexHasOnlyThoseWhoseWayTouchesIt) {
  Stage stage(hamlet("- {role: monk, from: '00:00', place: shrine}",
                     workers(16) + "bo,villager,shrine,monk"));
  const RecordId bo = stage.person("bo");
  const Atlas& atlas = stage.world->atlas;
  const Location shrine = stage.location(bo);
  EXPECT_EQ(indexed_in(state_of(stage, bo), cell_at(atlas, shrine)), 1);
  EXPECT_EQ(indexed_in(state_of(stage, bo), cell_at(atlas, {shrine.map, {120, 0, 12}})), 0);
  EXPECT_EQ(indexed_in(state_of(stage, bo), cell_at(atlas, {shrine.map, {22, 0, 12}})), 16);
}

TEST(Presence, SomeoneDueLaterComesInByTheDoorAndIsFoundBeyondItAsFarOnAsTimeAllows) {
  Stage stage(hamlet(bar_from_nine));
  const RecordId ann = stage.person("ann");
  run_to(stage, at(8, 30));
  const RecordId ada = stage.join("Ada");
  stage.cross(ada, "field#1");
  run_to(stage, at(9));
  ASSERT_FALSE(stage.body(ann));
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ann) != nullptr; }, 15));
  EXPECT_TRUE(within(stage.location(ann).position, stage.location(ada).position, 0.5F));
  run_to(stage, at(9, 59));
  EXPECT_EQ(activity_of(stage, ann), "drink");

  ASSERT_TRUE(stage.run_until([&] { return stage.map_of(ann) == "field"; }, 10));
  const GameTime left = stage.driver.time();
  stage.run(5);
  stage.cross(ada, "hut#1");
  stage.run(tick_seconds);
  ASSERT_TRUE(stage.body(ann));
  EXPECT_NEAR(glm::distance(stage.location(ann).position, stage.location(ada).position),
              2 * stage.world->calendar.real_seconds_in(stage.driver.time() - left), 1);
}

TEST(Presence, ATravellerWalksIntoViewAndOutOfItAgain) {
  Stage stage(hamlet(bar_from_nine));
  const RecordId ann = stage.person("ann");
  run_to(stage, at(10, 30));
  stage.join("Ada", 140, 5);
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ann) != nullptr; }, 40));
  EXPECT_LT(stage.location(ann).position.x, 140 - 20) << "beyond her view";
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ann) == nullptr; }, 60));
  EXPECT_GT(stage.location(ann).position.x, 140 + 20);
}

TEST(Presence, AWoundedPersonHealsAtOneRateNearFarOrWhileAPlayerPacesOnTheEdge) {
  Sketch sketch = hamlet(bar_from_nine, "ann,patient,shrine,monk");
  const auto world = sketch.append("kinds.yaml", "patient: {health: 100, healing: 0.1%}").load();
  std::vector<float> health;
  for (const std::vector<float>& stops : {std::vector<float>{208}, {100}, {170, 180}}) {
    Stage stage(world);
    const RecordId ann = stage.person("ann");
    const RecordId ada = stage.join("Ada", 208, 12);
    for (int shot = 0; shot < 3; ++shot) {
      ASSERT_EQ(stage.use(ada, "shoot", ann), Refusal::none);
      stage.run(1);
    }
    for (std::size_t stop = 0; stage.driver.time() < at(9, 20); ++stop) {
      stage.walk(ada, stops[stop % stops.size()], 12);
      stage.run(12);
    }
    run_to(stage, at(9, 40));
    health.push_back(far::health_of(state_of(stage, ann), ann, at(9, 40)).points);
  }
  EXPECT_NEAR(health[0], 80, 0.5);
  EXPECT_THAT(health, testing::Each(testing::FloatNear(health[0], 0.05F)));
}

// A walled mill, a road, and a day that goes through the door and the gate.
Sketch busy_hamlet() {
  Sketch sketch = hamlet(R"(
- {role: worker, from: '08:10', place: mill, activity: serve}
- {role: worker, from: '09:00', place: bar, activity: [eat, drink]}
- {role: worker, from: '10:10', place: camp}
- {role: worker, from: '11:00', place: my.home}
- {role: monk, from: '08:20', to: '10:30', place: shrine, priority: 1})",
                         workers(8) + "ann,light,cottage,worker; monk\nbo,light,bar,worker; monk");
  sketch.append("kinds.yaml", "light: {<<: *villager, routine: light}");
  // Where a road barely pays, a shared leg and a walker's own search may judge it differently.
  sketch.append("world.yaml", "schedules: {stagger: 30 game minutes, off_road_cost: 5}");
  sketch.paint('#', {59, 9, 6, 6}).paint('.', {60, 10, 4, 4}).paint('.', {61, 9, 2, 1});
  return sketch.add(drawn("road", "", "polyline", {{4, 4}, {222, 6}}));
}

// Each person is in one sector or in the mail, and there has a body or is in the index.
void expect_one_of_each(const Stage& stage, const std::vector<PersonRecord>& people) {
  std::vector<RecordId> found;
  const Atlas& atlas = stage.world->atlas;
  for (const MapRef map : atlas.maps.refs()) {
    const SectorState& state = stage.driver.sector(atlas.sector_of(map)).state();
    for_cells_of(atlas, map, atlas.maps[map].terrain->bounds(),
                 [&](CellKey cell) { far::find_people_in(state, cell, people.size() + 1, found); });
    for (const Body& body : state.bodies)
      if (!body.is_player() && body.location.map == map) found.push_back(body.id);
  }
  std::vector<RecordId> expected;
  for (const PersonRecord& person : people)
    if (state_of(stage, person.id).records.has(person.id)) expected.push_back(person.id);
  ASSERT_THAT(found, UnorderedElementsAreArray(expected));
}

void wander(Stage& stage, RecordId player, Random& random) {
  const Body* body = stage.body(player);
  if (!body || body->state == BodyState::moving) return;
  const Atlas& atlas = stage.world->atlas;
  const MapDef& map = atlas.maps[body->location.map];
  const PortalRef door = map.portals[random.below(map.portals.size())];
  const Vec3 anywhere = map.terrain->bounds().max * Vec3{random.unit(), 0, random.unit()};
  if (stage.order(player, command::UsePortal{door}) != Refusal::none)
    stage.send(player,
               command::MoveTo{random.below(2) == 0 ? atlas.portals[door].entry : anywhere});
}

TEST(Presence, WhilePlayersWanderThereIsOneOfEachPersonAndTheyAreWhereTheyWouldBeUnwatched) {
  // A place's width, since who gets which spot may differ.
  constexpr float slack_m = 6;
  const auto world = busy_hamlet().load();
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Stage watched(world, seed);
    Stage unwatched(world, seed);
    const std::vector<PersonRecord> people = watched.all<PersonRecord>();
    const std::vector<RecordId> players{watched.join("Ada"), watched.join("Bea", 150, 12)};
    Random random{seed};
    std::map<RecordId, int> turns_apart;
    while (watched.driver.time() < at(12, 30)) {
      for (const RecordId player : players) wander(watched, player, random);
      watched.run(1);
      unwatched.driver.run_until(watched.driver.time());
      ASSERT_NO_FATAL_FAILURE(expect_one_of_each(watched, people));
      for (const PersonRecord& person : people) {
        const Location here = watched.location(person.id);
        const Location there = unwatched.location(person.id);
        // One may be through a portal a moment before the other.
        turns_apart[person.id] = here.map == there.map ? 0 : turns_apart[person.id] + 1;
        ASSERT_LE(turns_apart[person.id], 3) << person.name;
        ASSERT_TRUE(here.map != there.map || within(here.position, there.position, slack_m))
            << person.name << " at " << to_string(watched.driver.time()) << ": " << here.position.x
            << ", and " << there.position.x << " unwatched";
      }
    }
    EXPECT_GT(watched.entries, 30);
    EXPECT_THAT(watched.reports, IsEmpty());
    EXPECT_THAT(watched.violations(), IsEmpty());
  }
}

TEST(Presence, FarPeopleAreNeverInAWallAndACrashAtAnyTimeLeavesThemWithinAPlacesWidth) {
  Stage stage(busy_hamlet());
  Stage crashing(stage.world);
  const std::vector<PersonRecord> people = stage.all<PersonRecord>();
  Spaces spaces(stage.world->atlas);
  Random random{1};
  while (stage.driver.time() < at(3 * 24)) {
    const GameTime time = stage.driver.time() + random.between(std::int64_t{1}, 9) * game_minute;
    for (Stage* each : {&stage, &crashing}) {
      each->driver.run_until(time);
      each->driver.settle();
    }
    for (const SectorRef sector : stage.world->atlas.sectors.refs()) crashing.driver.reload(sector);
    for (const PersonRecord& person : people) {
      const Location here = stage.location(person.id);
      const Location recovered = crashing.location(person.id);
      ASSERT_TRUE(spaces[here.map].nearest_open(here.position, 0.01F, dry_land)) << person.name;
      ASSERT_TRUE(here.map != recovered.map || within(here.position, recovered.position, 6))
          << person.name << " at " << to_string(time);
    }
  }
}

}  // namespace
}  // namespace yonder::test

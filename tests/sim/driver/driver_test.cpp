#include <gmock/gmock.h>

#include <algorithm>

#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::IsEmpty;

std::shared_ptr<const World> vale() {
  static const auto world = load_folder(source_dir() / "worlds/vale");
  return world;
}

// Something that a player might do, sensible or not.
command::Action whim(const Stage& stage, const Body& self, Random& random) {
  const World& world = *stage.world;
  const std::vector<PortalRef>& portals = world.atlas.maps[self.location.map].portals;
  const PortalRef portal = portals[random.below(portals.size())];
  const Appearance& other =
      std::next(stage.mirror.begin(), static_cast<int>(random.below(stage.mirror.size())))->second;
  switch (random.below(12)) {
    case 0: return command::MoveTo{world.atlas.portals[portal].entry};
    case 1:
    case 2: return command::MoveTo{other.position};
    case 3: return command::Respawn{};
    case 4:
    case 5: return command::UsePortal{portal};
    default:
      return command::UseSkill{world.kinds[self.kind].prowess.skills[random.below(2)], other.id};
  }
}

void check_bodies(const Stage& stage) {
  std::ptrdiff_t count = 0;
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) {
    const SectorState& state = stage.driver.sector(sector).state();
    for (const Body& body : state.bodies) {
      ++count;
      ASSERT_EQ(stage.mirror.at(body.id).position, body.location.position);
      ASSERT_FALSE(state.itineraries.contains(body.id));
      ASSERT_LE(body.health.points, body.full_health());
      ASSERT_EQ(body.alive(), body.health.alive());
    }
  }
  const auto is_body = [](const auto& seen) { return seen.first.type() != RecordType::container; };
  ASSERT_EQ(std::ranges::count_if(stage.mirror, is_body), count);
}

void crash_everything(Stage& stage) {
  for (const SectorRef sector : stage.world->atlas.sectors.refs()) stage.driver.reload(sector);
  stage.mirror.clear();
}

// Five minutes of players at random, with an operator who kills and shards that crash.
std::uint64_t play(Stage& stage, std::uint64_t seed) {
  Random random{seed};
  const std::vector<RecordId> players{stage.join("Ada"), stage.join("Bea"), stage.join("Cy")};
  for (int step = 0; step < 600 && !testing::Test::HasFailure(); ++step) {
    for (const RecordId player : players)
      if (const Body* self = stage.body(player)) stage.send(player, whim(stage, *self, random));
    if (random.below(30) == 0) {
      const std::vector<PersonRecord> people = stage.all<PersonRecord>();
      stage.driver.send(
          {.to_record = people[random.below(people.size())].id, .message = KillOrder{}});
    }
    stage.run(random.between(0.05F, 0.3F));
    if (random.below(100) == 0) crash_everything(stage);
    stage.run(0.3);
    check_bodies(stage);
  }
  return stage.driver.hash();
}

TEST(Driver, RandomPlayWithCrashesBreaksNoInvariant) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Stage stage(vale(), seed);
    play(stage, seed);
    EXPECT_THAT(stage.violations(), IsEmpty());
    EXPECT_THAT(stage.reports, IsEmpty());
    EXPECT_FALSE(stage.strikes.empty());
  }
}

TEST(Driver, TheSameInputsGiveTheSameHashAndOthersAnother) {
  Stage first(vale());
  Stage again(vale());
  Stage other(vale());
  const std::uint64_t hash = play(first, 1);
  EXPECT_EQ(play(again, 1), hash);
  EXPECT_NE(play(other, 2), hash);
}

TEST(Driver, AnEmptyWorldStepsOnlyWhenSomethingIsDue) {
  Stage stage(Sketch().add_inn(0));
  int steps = 0;
  stage.driver.observer = [&](SectorRef, const Outputs&, const Changes&) { ++steps; };
  stage.driver.run_until(stage.driver.time() + 10 * game_day);
  // Twice a day Ann sets out, and passes a door.
  EXPECT_EQ(steps, 40);
}

}  // namespace
}  // namespace yonder::test

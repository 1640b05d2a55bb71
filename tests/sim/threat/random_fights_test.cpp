#include <gmock/gmock.h>

#include <array>
#include <functional>

#include "tests/sim/threat/referee.h"
#include "tests/stage/random_world.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

// Three players who fight, run, log out, cross doors and gates, and die.
class Melee {
 public:
  Melee(std::shared_ptr<const World> world, std::uint64_t seed, Referee& referee)
      : stage_(std::move(world), seed), random_{seed} {
    for (std::size_t at = 0; at < players_.size(); ++at)
      players_.at(at) = stage_.join(names_.at(at));
    stage_.driver.observer = [this, &referee, note = stage_.driver.observer](
                                 SectorRef sector, const Outputs& outputs, const Changes& changes) {
      note(sector, outputs, changes);
      if (sector == near_) referee.watch(field());
    };
  }

  // They take a rest at times, so that fights are also left to end by themselves.
  void play(int seconds) {
    for (int turn = 0; turn < seconds * 4; ++turn) {
      for (std::size_t at = 0; at < players_.size() && turn % 100 < 75; ++at) act(at);
      stage_.run(0.25);
    }
  }

  const Stage& stage() const { return stage_; }

 private:
  const SectorState& field() const { return stage_.driver.sector(near_).state(); }

  void act(std::size_t at) {
    const RecordId player = players_.at(at);
    const Body* body = stage_.body(player);
    const std::uint64_t roll = random_.below(200);
    if (!body || roll == 0) {
      if (roll < 60) stage_.join(names_.at(at));
      return;
    }
    if (!body->alive())
      stage_.send(player, command::Respawn{});
    else if (roll == 1)
      stage_.kill(player);
    else if (roll < 4)
      stage_.send(player, command::Logout{});
    else if (roll < 110)
      stage_.send(player, action_of(*body));
  }

  command::Action action_of(const Body& body) {
    const Atlas& atlas = stage_.world->atlas;
    const MapDef& map = atlas.maps[body.location.map];
    const bool away = map.name != "field";
    const PortalRef portal = map.portals[random_.below(map.portals.size())];
    const Vec3 entry = atlas.portals[portal].entry;
    const std::uint64_t roll = random_.below(20);
    if (within(body.location.position, entry, 1)) return command::UsePortal{portal};
    if (away || roll == 0) return command::MoveTo{entry};
    // Somebody on the way to a portal mostly keeps going.
    if (body.state == BodyState::moving && body.motion.goal.x < 3 && roll > 2)
      return command::KeepAlive{};
    const Vec3 point{random_.between(0.0F, random_field_m), 0,
                     random_.between(0.0F, random_field_m)};
    if (roll < 4) return command::MoveTo{point};
    if (roll == 4) return command::Steer{point - body.location.position};
    const std::vector<SkillRef>& skills = stage_.world->kinds[body.kind].prowess.skills;
    const Bodies& bodies = field().bodies;
    const auto target = static_cast<std::ptrdiff_t>(random_.below(bodies.size()));
    return command::UseSkill{skills[random_.below(skills.size())], bodies.begin()[target].id};
  }

  Stage stage_;
  Random random_;
  SectorRef near_ = stage_.world->atlas.sectors.find("near");
  std::array<std::string, 3> names_{"Ada", "Bea", "Cy"};
  std::array<RecordId, 3> players_{};
};

TEST(RandomFights, LeaveNobodyStuckInCombatOrInEvadeAndNobodyOutOfBounds) {
  int fights = 0;
  int evades = 0;
  std::size_t deaths = 0;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const std::shared_ptr<const World> world = random_world(seed).load();
    Referee referee(*world);
    Melee melee(world, seed, referee);
    melee.play(75);
    EXPECT_EQ(referee.foul, "") << "seed " << seed;
    EXPECT_THAT(melee.stage().reports, testing::IsEmpty()) << "seed " << seed;
    fights += referee.fights;
    evades += referee.evades;
    deaths += melee.stage().driver.ledger().size();
  }
  EXPECT_GT(fights, 3000);
  EXPECT_GT(evades, 1000);
  EXPECT_GT(deaths, 500);
}

// The first foul in worlds that are played by laxer rules than the referee's.
std::string foul_when(const std::function<void(KindDef&)>& relax) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const std::shared_ptr<const World> strict = random_world(seed).load();
    const auto lax = std::make_shared<World>(*strict);
    for (const KindRef kind : lax->kinds.refs()) relax(lax->kinds[kind]);
    Referee referee(*strict);
    Melee(lax, seed, referee).play(25);
    if (!referee.foul.empty()) return referee.foul;
  }
  return "";
}

TEST(RandomFights, FindEachOfThoseFaultsWhenTheRuleAgainstItIsLifted) {
  constexpr Tick an_hour = 3600 * ticks_per_second;
  EXPECT_THAT(foul_when([](KindDef& kind) { kind.temper.stalemate_ticks = an_hour; }),
              HasSubstr("stuck in combat"));
  EXPECT_THAT(foul_when([](KindDef& kind) { kind.temper.evade_ticks = an_hour; }),
              HasSubstr("stuck in evade"));
  EXPECT_THAT(foul_when([](KindDef& kind) { kind.temper.chase_beyond_m = 1000; }),
              HasSubstr("past its hard limit"));
  EXPECT_THAT(foul_when([](KindDef& kind) { kind.areas = kind.areas.with(AreaKind::safe); }),
              HasSubstr("barred"));
}

}  // namespace
}  // namespace yonder::test

#include <gmock/gmock.h>

#include <algorithm>

#include "sim/combat/harm.h"
#include "sim/inspect/state_hash.h"
#include "tests/sim/combat/bout.h"

namespace yonder::test {
namespace {

constexpr const char* statuses = R"(
rot: {duration: 3s, damage: 2, max_stacks: 3, per_source: true, stats: {health: -20%, speed: -40%}}
daze: {duration: 1s, traits: stunned, renewal: extend, breaks_on: damage}
snare: {duration: 1s, traits: [rooted, silenced]}
dread: {duration: 2s, traits: feared}
veil: {duration: 3s, traits: stealthed, healing: 5%}
ward: {duration: 4s, absorb: 20, stats: {health: 50, haste: 100%, energy: 20, shield: 10}}
)";

// Both sides have these, with a letter before each name.
constexpr const char* skills = R"(
_cut: {range: 3, spread: 50%, formulas: {hit: 80%, critical: 20%}}
_spit: {range: 12, projectile_speed: 6, shape: circle, statuses: rot, knock_back: 3, cost: 10, weight: 1}
_gust: {range: 8, shape: cone, knock_back: 9, interrupt: 1s, cast_time: 300ms, cooldown: 3s, weight: 1}
_beam: {range: 9, shape: line, channel: 1s, every: 250ms, statuses: snare, cooldown: 5s, weight: 1}
_howl: {kind: control, range: 9, statuses: dread, cooldown: 6s, target: random, weight: 1}
_rush: {kind: dash, range: 15, power: 1, statuses: daze, dispel: 1, cooldown: 3s, weight: 1}
_hide: {kind: buff, statuses: [veil, ward], cooldown: 8s, weight: 1}
_mend: {kind: heal, range: 9, shape: circle, dispel: 2, cooldown: 4s, weight: 1}
_call: {kind: summon, summon: {kind: imp, limit: 2}, cooldown: 5s, weight: 1}
_burst: {trigger: death, shape: circle, target: self, power: 5, knock_back: 4}
)";

std::string skills_of(char side) {
  std::string text = skills;
  for (auto at = text.find("\n_"); at != std::string::npos; at = text.find("\n_", at))
    text[at + 1] = side;
  return text;
}

Sketch battle() {
  return Card{.skills = skills_of('p'),
              .statuses = statuses,
              .hero = "health: 300, energy: 30, shield: 15",
              .foe_skills = skills_of('m'),
              .foe = "graph: monster, energy: 30",
              .foes = {{14, 12}, {16, 14}, {15, 8}}}
      .sketch()
      .paint('#', {12, 9, 1, 2})
      .paint('~', {19, 0, 2, 14})
      .paint('s', {4, 14, 8, 6});
}

void act_at_random(Bout& bout, const SectorState& state, RecordId player, Random& random) {
  const std::vector<SkillRef>& own = bout.world->kinds[bout.hero().kind].prowess.skills;
  const RecordId target =
      (state.bodies.begin() + static_cast<std::ptrdiff_t>(random.below(state.bodies.size())))->id;
  if (!bout.body(player)->alive())
    bout.send(player, command::Respawn{});
  else if (random.below(12) == 0)
    bout.send(player,
              command::MoveTo{{random.between(5.0F, 22.0F), 0, random.between(4.0F, 20.0F)}});
  else
    bout.send(player, command::UseSkill{own[random.below(own.size())], target});
}

void expect_sound(const World& world, Spaces& spaces, const Body& body) {
  const Vitals& vitals = body.vitals;
  EXPECT_TRUE(body.health.points >= 0 && body.health.points <= body.full_health());
  EXPECT_EQ(body.alive(), body.health.points > 0);
  EXPECT_TRUE(vitals.energy >= 0 && vitals.energy <= vitals.stats[stat::energy]);
  EXPECT_TRUE(vitals.shield >= 0 && vitals.shield <= vitals.stats[stat::shield]);
  EXPECT_LE(vitals.minions, 2);
  EXPECT_TRUE(world.kinds[body.kind].areas.allows(
      spaces[body.location.map].area_at(body.location.position)));
  EXPECT_FALSE(vitals.traits.controlled() && body.state == BodyState::casting);
  EXPECT_TRUE(vitals.statuses.empty() || (body.alive() && body.state != BodyState::evading));
}

std::uint64_t play(const Sketch& sketch, std::uint64_t seed) {
  Bout bout(sketch, seed);
  const RecordId bea = bout.join("Bea", 9, 10);
  const SectorState& state = bout.driver.sector(bout.driver.owner_of(bea)).state();
  Spaces spaces(bout.world->atlas);
  Random random{seed};
  for (int tick = 0; tick < 600 && !testing::Test::HasFailure(); ++tick) {
    for (const RecordId player : {bout.ada, bea}) act_at_random(bout, state, player, random);
    bout.run(tick_seconds);
    for (const Body& body : state.bodies) expect_sound(*bout.world, spaces, body);
  }
  EXPECT_GT(bout.strikes.size(), 50);
  EXPECT_THAT(bout.violations(), testing::IsEmpty());
  return inspect::state_hash(state);
}

TEST(Melee, NoMixOfSkillsBreaksABoundOrLeavesABodyUnsound) {
  const Sketch sketch = battle();
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    play(sketch, seed);
  }
}

TEST(Melee, TheSameSeedPlaysTheSameFight) {
  const std::uint64_t hash = play(battle(), 40);
  EXPECT_EQ(play(battle(), 40), hash);
  EXPECT_NE(play(battle(), 41), hash);
}

TEST(Contributions, LeaveOutOverkillAndKeepOnlyTheGreatest) {
  const auto world = Sketch().load();
  SectorState state{.now = {*world}};
  const combat::Arena arena{state.now,    state.spaces,      state.neighbours, state.random,
                            state.bodies, state.battlefield, state.events};
  Body victim{.kind = world->kinds.find("dummy"), .health = {100}};
  for (std::uint64_t who = 1; who <= 70; ++who) combat::harm(arena, victim, {.credit = {who}}, 1);
  combat::harm(arena, victim, {.credit = {99}}, 500);
  EXPECT_EQ(victim.contributions.size(), combat::max_contributions);
  const Contribution most = std::ranges::max(victim.contributions, {}, &Contribution::damage);
  EXPECT_EQ(most.who, RecordId{99});
  EXPECT_EQ(most.damage, 30);
}

}  // namespace
}  // namespace yonder::test

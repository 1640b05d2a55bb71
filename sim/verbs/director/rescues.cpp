#include "sim/verbs/director/rescues.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/combat/relations.h"
#include "sim/far/presence.h"
#include "sim/far/thinking.h"
#include "sim/movement/movement.h"
#include "sim/state/standing.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/provoking.h"

namespace yonder::verbs {
namespace {

constexpr Tick look_ticks = ticks_per_second / 4;
// So that a rescue graph which fails at once is not begun again at every look.
constexpr Tick rest_ticks = ticks_per_second;

// Empty while it should go on.
std::string_view end_of_rescue(const SectorState& state, const Body* body,
                               const Companion& companion) {
  const CompanionRules& rules = state.now.world.director.companions;
  const Body* ward = state.bodies.find(companion.ward);
  if (!body || body->beaten) return "they are out of the fight";
  if (!ward || !ward->alive() || ward->location.map != body->location.map)
    return "the player is gone";
  if (!ward->in_combat || ward->health_fraction() >= rules.safe_above) return "the player is safe";
  if (!graph::is_interrupted(body->brain)) return "its graph has ended";
  return state.now.tick - companion.rescue_began >= rules.longest_rescue_ticks ? "its time is up"
                                                                               : "";
}

void review_rescue(SectorState& state, RecordId person, Companion& companion) {
  Body* body = state.bodies.find(person);
  const std::string_view why = end_of_rescue(state, body, companion);
  if (why.empty()) return;
  if (body) {
    far::Thinking thinking(state);
    Mind mind = thinking.mind_of(*body);
    graph::end_interruption(mind, body->brain, thinking.surroundings);
  }
  companion.rescue_began = 0;
  companion.rescue_ended = state.now.tick;
  companion.ward = {};
  state.teamwork.director.note(
      state.now.tick, fmt::format("{} ends a rescue: {}.", far::name_of(state, person), why));
}

bool would_stand_by(const SectorState& state, const Companion& companion, RecordId player) {
  if (companion.patron == player) return true;
  const auto* patron = state.records.find<PlayerRecord>(companion.patron);
  return patron && patron->company.party &&
         patron->company.party == state.records.get<PlayerRecord>(player).company.party;
}

// Infinite for one who cannot come.
float seconds_to_reach(SectorState& state, const Body& body, const Companion& companion,
                       const Body& player) {
  const World& world = state.now.world;
  const KindDef& kind = world.kinds[body.kind];
  const float range_m = world.director.companions.rescue_within_m;
  const float m_per_s = kind.run_m_per_s * movement::speed_of(body);
  const bool rests =
      companion.rescue_ended != 0 && state.now.tick - companion.rescue_ended < rest_ticks;
  if (companion.rescue_began != 0 || rests || body.beaten || m_per_s == 0 ||
      body.state == BodyState::evading || body.vitals.traits.controlled() ||
      body.location.map != player.location.map ||
      !within(body.location.position, player.location.position, range_m))
    return INFINITY;
  const Path path = state.spaces[body.location.map].find_path(body.location.position,
                                                              player.location.position, kind.areas);
  return path.status == PathStatus::complete ? path.length_m() / m_per_s : INFINITY;
}

void begin_rescue(SectorState& state, Body& body, const Body& player) {
  const World& world = state.now.world;
  Companion& companion = state.teamwork.director.companions.at(body.id);
  if (const graph::Objection objection =
          interrupt(state, body.id, world.graphs[world.director.companions.rescue].name, {})) {
    state.reports.push_back("a rescue could not begin: " + *objection);
    companion.rescue_ended = state.now.tick;
    return;
  }
  companion.rescue_began = state.now.tick;
  companion.ward = player.handle;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, player.location, world.director.companions.rescue_within_m,
      [&](const Body& it) {
        if (threat_from(it, player.handle) && combat::may_harm(world, state.spaces, body, it))
          set_on(state.now, body, it);
      });
}

void send_rescuer(SectorState& state, const Body& player) {
  Director& director = state.teamwork.director;
  const auto is_on_it = [&](const auto& it) {
    return it.second.rescue_began != 0 && it.second.ward == player.handle;
  };
  if (std::ranges::any_of(director.companions, is_on_it)) return;
  Body* best = nullptr;
  float soonest_s = INFINITY;
  std::vector<std::string> weighed;
  for (const auto& [person, companion] : director.companions) {
    Body* body = state.bodies.find(person);
    if (!body || !would_stand_by(state, companion, player.id)) continue;
    const float seconds = seconds_to_reach(state, *body, companion, player);
    const std::string_view name = far::name_of(state, person);
    weighed.push_back(std::isinf(seconds) ? fmt::format("{} cannot come", name)
                                          : fmt::format("{} is {:.1f} s away", name, seconds));
    if (seconds < soonest_s) best = body;
    soonest_s = std::min(soonest_s, seconds);
  }
  if (!best) return;
  director.note(state.now.tick,
                fmt::format("{} is sent to rescue {}, whose health is {:.0f}%: {}.",
                            far::name_of(state, best->id), far::name_of(state, player.id),
                            player.health_fraction() * 100, fmt::join(weighed, ", ")));
  begin_rescue(state, *best, player);
}

}  // namespace

void look_after_rescues(SectorState& state) {
  const CompanionRules& rules = state.now.world.director.companions;
  auto& companions = state.teamwork.director.companions;
  for (auto& [person, companion] : companions)
    if (companion.rescue_began != 0) review_rescue(state, person, companion);
  if (rules.rescue && !companions.empty() && state.now.tick % look_ticks == 0) {
    for (const Body& body : state.bodies.players())
      if (body.alive() && body.in_combat && body.health_fraction() < rules.rescue_below)
        send_rescuer(state, body);
  }
  for (auto& [person, companion] : companions) {
    const Body* ward = state.bodies.find(companion.ward);
    if (!ward) companion.ward = {};
    companion.ward_at = ward ? ward->location.position : Vec3{};
    companion.ward_health = ward ? ward->health_fraction() : 1;
  }
}

}  // namespace yonder::verbs

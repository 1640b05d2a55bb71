#include "sim/brain/brain.h"

#include <fmt/core.h>

#include "sim/senses/senses.h"
#include "sim/verbs/intents.h"
#include "sim/verbs/mind.h"

namespace yonder::brain {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

void think(SectorState& state, Body& body) {
  const GraphRef ref = state.now.world.kinds[body.kind].graph;
  if (!ref || body.state == BodyState::evading) return;
  const GraphDef& definition = state.now.world.graphs[ref];
  verbs::Mind mind{{}, state.now, body, state.records.find<PersonRecord>(body.id), state.random};
  const graph::Outcome outcome =
      definition.graph.tick(mind, body.brain, state.now.tick, state.random);
  if (outcome.status == graph::Status::error) {
    state.reports.push_back(fmt::format("graph '{}' failed at {}", definition.name,
                                        definition.graph.path_of(outcome.failed_node)));
  }
}

void try_intents(SectorState& state) {
  state.spaces.allow_searches(search_steps_per_tick);
  const std::size_t count = state.bodies.size();
  // From a different body each tick, so that a spent budget does not starve the same ones.
  const std::uint64_t first = scramble(state.now.tick) >> 1;
  for (std::size_t turn = 0; turn < count; ++turn) {
    Body& body = state.bodies[(first + turn) % count];
    if (!body.intent || (verbs::needs_search(*body.intent) && !state.spaces.may_search())) continue;
    const Intent intent = *std::exchange(body.intent, std::nullopt);
    require(!std::holds_alternative<intent::Pass>(intent), "brains pass portals by travelling");
    body.refusal = verbs::attempt(state, body, intent);
  }
}

}  // namespace

void decide(SectorState& state) {
  for (Body& body : state.bodies)
    if (senses::has_turn(body, state.now.tick)) think(state, body);
  try_intents(state);
}

}  // namespace yonder::brain

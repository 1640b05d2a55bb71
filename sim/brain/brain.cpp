#include "sim/brain/brain.h"

#include <fmt/core.h>

#include <memory>

#include "sim/combat/reasons.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/verbs/intents.h"
#include "sim/verbs/routine.h"

namespace yonder::brain {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

// From a different body each tick, so that a spent budget does not starve the same ones.
void for_each_in_turn(SectorState& state, auto&& visit) {
  const std::size_t count = state.bodies.size();
  const std::uint64_t first = scramble(state.now.tick) >> 1;
  for (std::size_t turn = 0; turn < count; ++turn) visit(state.bodies[(first + turn) % count]);
}

graph::Trace* trace_of(SectorState& state, const Body& body) {
  const auto found = state.traces.find(body.id);
  return found == state.traces.end() ? nullptr : &found->second;
}

combat::Reasons& reasons_of(SectorState& state, const Body& body) {
  std::shared_ptr<combat::Reasons>& reasons = state.reasons[body.id];
  if (!reasons) reasons = std::make_shared<combat::Reasons>();
  return *reasons;
}

std::string_view cause_at(const graph::NodeInfo& node) {
  return node.kind == "plan" ? "the search used up the plan's 'budget'; raise it, or look for a "
                               "task that recurs without end"
                             : "a value passed a billion, or a leaf met something unexpected";
}

void think(SectorState& state, far::Thinking& thinking, Body& body) {
  const GraphDef* definition = thinking.graph_of(body);
  if (!definition || body.state == BodyState::evading) return;
  Mind mind = thinking.mind_of(body);
  graph::Trace* trace = trace_of(state, body);
  if (trace) mind.reasons = &reasons_of(state, body);
  const graph::Outcome outcome =
      definition->graph.tick(mind, body.brain, thinking.surroundings, trace);
  if (outcome.status == graph::Status::error) {
    const graph::NodeInfo& node = *outcome.failed;
    state.reports.push_back(fmt::format("{}:{}: graph '{}' met an error at {}: {}", node.where.file,
                                        node.where.line, definition->name, node.path,
                                        cause_at(node)));
  }
}

void try_intent(SectorState& state, Body& body) {
  if (!body.intent || (verbs::needs_search(*body.intent) && !state.spaces.may_search())) return;
  const Intent intent = *std::exchange(body.intent, std::nullopt);
  require(!std::holds_alternative<intent::Pass>(intent), "brains pass portals by travelling");
  body.refusal = verbs::attempt(state, body, intent);
}

}  // namespace

void decide(SectorState& state) {
  far::Thinking thinking(state);
  for_each_in_turn(state, [&](Body& body) {
    if (!senses::has_turn(body, state.now)) return;
    if (body.id.type() == RecordType::person)
      verbs::take_persons_turn(state, thinking, body, [&] { think(state, thinking, body); });
    else
      think(state, thinking, body);
  });
  state.spaces.allow_searches(search_steps_per_tick);
  for_each_in_turn(state, [&](Body& body) { try_intent(state, body); });
}

}  // namespace yonder::brain

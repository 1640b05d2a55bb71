#include "sim/inspect/brains.h"

#include "sim/society/news.h"
#include "sim/state/mind.h"

namespace yonder::inspect {
namespace {

struct ReadOnlyFlags : graph::Flags {
  explicit ReadOnlyFlags(const std::vector<float>& by_slot) : values(by_slot) {}
  float read(const graph::Variable& flag) const override { return values[flag.slot]; }
  void write(const graph::Variable&, float) override { require(false, "looking writes no flag"); }
  const std::vector<float>& values;
};

}  // namespace

std::optional<graph::Explanation> explain_brain(const SectorState& state, RecordId who) {
  const World& world = state.now.world;
  const Body* body = state.bodies.find(who);
  if (!body || body->is_player() || !world.kinds[body->kind].graph) return std::nullopt;
  const auto traced = state.traces.find(who);
  Random unused;
  std::vector<float> blackboard = state.blackboard;
  ReadOnlyFlags flags(state.flags);
  return graph::explain(world.graphs[world.kinds[body->kind].graph].graph, body->brain,
                        traced == state.traces.end() ? graph::Trace{} : traced->second,
                        {state.now.tick, unused, blackboard, &flags});
}

bool entered_node(const SectorState& state, RecordId who, std::string_view path) {
  const World& world = state.now.world;
  const Body* body = state.bodies.find(who);
  const auto traced = state.traces.find(who);
  if (!body || traced == state.traces.end() || !world.kinds[body->kind].graph) return false;
  return graph::was_entered(world.graphs[world.kinds[body->kind].graph].graph, body->brain,
                            traced->second, path, state.now.tick);
}

std::vector<graph::Argument> shared_variables(const SectorState& state) {
  const graph::Commons& commons = state.now.world.commons();
  std::vector<graph::Argument> variables;
  for (const graph::Variable& it : commons.sector)
    variables.push_back({"sector." + it.name, commons.spell(it, state.blackboard[it.slot])});
  for (const graph::Variable& it : commons.flags)
    variables.push_back({"flag." + it.name, commons.spell(it, state.flags[it.slot])});
  return variables;
}

bool holds_for(const SectorState& state, const Body& body, const graph::Graph& condition) {
  Body copy = body;
  Random unused;
  Mind mind{{},
            state.now,
            copy,
            state.records.find<PersonRecord>(body.id),
            state.records.find<MonsterRecord>(body.id),
            unused,
            society::news_in(state.records)};
  graph::State fresh = condition.make_state();
  graph::Surroundings surroundings{.now = state.now.tick, .random = unused};
  return condition.tick(mind, fresh, surroundings).status == graph::Status::success;
}

}  // namespace yonder::inspect

#include "sim/far/thinking.h"

#include "sim/society/flags.h"
#include "sim/society/news.h"

namespace yonder::far {

Thinking::Thinking(SectorState& state)
    : surroundings{.now = state.now.tick,
                   .random = state.random,
                   .sector = state.blackboard,
                   .flags = this,
                   .plan_steps_left = plan_steps_per_tick},
      state_(state),
      vicinity_(state.spaces, state.teamwork, state.neighbours, state.bodies) {}

const GraphDef* Thinking::graph_of(const Body& body) const {
  const GraphRef ref = state_.now.world.kinds[body.kind].graph;
  return ref && !body.is_player() ? &state_.now.world.graphs[ref] : nullptr;
}

Mind Thinking::mind_of(Body& body) {
  return {{},
          state_.now,
          body,
          state_.records.find<PersonRecord>(body.id),
          state_.records.find<MonsterRecord>(body.id),
          state_.random,
          vicinity_,
          society::news_in(state_.records)};
}

float Thinking::read(const graph::Variable& flag) const {
  return state_.flags[flag.slot];
}

void Thinking::write(const graph::Variable& flag, float value) {
  state_.flags[flag.slot] = value;
  auto& copy = state_.records.change<FlagsRecord>(flags_of(state_));
  society::set_flag(state_.now, copy, flag.name, state_.now.world.commons().spell(flag, value));
  state_.due.set(copy.id, copy.share_at);
}

RecordId flags_of(const SectorState& state) {
  const std::span<const FlagsRecord> copies = state.records.all<FlagsRecord>();
  return copies.empty() ? RecordId{} : copies.front().id;
}

void halt_brain(SectorState& state, Body& body) {
  Thinking thinking(state);
  if (const GraphDef* definition = thinking.graph_of(body)) {
    Mind mind = thinking.mind_of(body);
    definition->graph.halt(mind, body.brain, thinking.surroundings);
  }
}

void notify(const World& world, Body& body, MindEvent event) {
  if (const GraphRef ref = world.kinds[body.kind].graph)
    world.graphs[ref].graph.send(body.brain, Ref<graph::Event>{static_cast<std::uint32_t>(event)});
}

}  // namespace yonder::far

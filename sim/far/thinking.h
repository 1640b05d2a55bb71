// What joins a graph to a sector: a body's mind, the sector's blackboard and its copy of the flags.
// It lives here because brains are halted from here, as bodies fold and die.
#pragma once

#include "sim/state/mind.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

constexpr std::int64_t plan_steps_per_tick = 20'000;

// Make one for a run of brains within a tick: they share its budgets for plans and points.
class Thinking : graph::Flags {
 public:
  explicit Thinking(SectorState& state);
  Thinking(const Thinking&) = delete;

  // Null for a body that has none.
  const GraphDef* graph_of(const Body& body) const;
  Mind mind_of(Body& body);

  graph::Surroundings surroundings;

 private:
  float read(const graph::Variable& flag) const override;
  void write(const graph::Variable& flag, float value) override;

  SectorState& state_;
  Vicinity vicinity_;
};

// None in a world that has no flags.
RecordId flags_of(const SectorState& state);

// Tells running leaves, and runs the exit actions of states, so that what a brain has claimed on a
// shared blackboard is given back.
void halt_brain(SectorState& state, Body& body);

void notify(const World& world, Body& body, MindEvent event);

}  // namespace yonder::far

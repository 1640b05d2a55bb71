// A brain goes on if its graph says what it said. Any other is halted, on the old content, so that
// it gives back what it has claimed of the sector's variables and the flags.
#include <algorithm>
#include <optional>
#include <utility>

#include "sim/far/thinking.h"
#include "sim/graph/recompiled.h"
#include "sim/sector/adoption/handover.h"

namespace yonder::adoption {
namespace {

class Recompiler {
 public:
  Recompiler(const World& before, const World& world) {
    for (const GraphDef& was : before.graphs) {
      const GraphRef ref = world.graphs.find(was.name);
      if (ref && graph::say_the_same(was.graph, world.graphs[ref].graph))
        unchanged_.emplace(was.graph.program(), &world.graphs[ref].graph);
    }
  }

  // Null for one that has changed or gone.
  const graph::Graph* successor_of(const graph::Graph& graph) const {
    const auto found = unchanged_.find(graph.program());
    return found == unchanged_.end() ? nullptr : found->second;
  }

  std::optional<graph::State> carried(const graph::State& state, const graph::Graph& graph) const {
    const graph::Graph* successor = successor_of(graph);
    return successor ? graph::recompiled_state(state, graph, *successor) : std::nullopt;
  }

  // Nothing when there is none that can go on.
  std::optional<graph::Interruption> carried_interruption(const graph::State& state) const {
    if (!graph::is_interrupted(state)) return std::nullopt;
    const graph::Interruption& guest = state.interruption.front();
    std::optional<graph::State> its = carried(guest.state, guest.graph);
    if (!its) return std::nullopt;
    return graph::Interruption{*successor_of(guest.graph), std::move(*its), guest.seat};
  }

 private:
  std::map<const graph::Program*, const graph::Graph*> unchanged_;  // never walked
};

// Says whether the brain goes on as it was. `graph` may be null.
bool carry_brain(SectorState& old, const Recompiler& recompiler, Body& body,
                 const graph::Graph* graph) {
  far::Thinking thinking(old);
  const GraphDef* was = thinking.graph_of(body);
  std::optional<graph::State> state;
  if (was && graph && recompiler.successor_of(was->graph) == graph)
    state = recompiler.carried(body.brain, was->graph);
  if (!state) {
    far::halt_brain(old, body);
    body.brain = graph ? graph->make_state() : graph::State{};
    return false;
  }
  if (std::optional<graph::Interruption> guest = recompiler.carried_interruption(body.brain)) {
    state->interruption.push_back(std::move(*guest));
  } else {
    Mind mind = thinking.mind_of(body);
    graph::end_interruption(mind, body.brain, thinking.surroundings);
  }
  body.brain = std::move(*state);
  return true;
}

// Calls `write` for each shared variable that differs from `unwritten`, and is still declared.
void carry_board(const Handover& handover, Catalog<graph::Variable> graph::Commons::* board,
                 std::span<const float> values, std::span<const float> unwritten, auto&& write) {
  const graph::Commons& before = handover.old.now.world.commons();
  const graph::Commons& commons = handover.next.now.world.commons();
  for (const graph::Variable& was : before.*board) {
    const Ref<graph::Variable> ref = (commons.*board).find(was.name);
    if (values[was.slot] == unwritten[was.slot] || !ref || (commons.*board)[ref].type != was.type)
      continue;
    if (const auto value = graph::recompiled_value(values[was.slot], was.type, before, commons))
      write((commons.*board)[ref], *value);
  }
}

}  // namespace

void carry_brains(Handover& handover, std::span<const KindRef> kinds) {
  SectorState& old = handover.old;
  SectorState& next = handover.next;
  const World& world = next.now.world;
  const Recompiler recompiler(old.now.world, world);
  const std::vector<float> stored_flags = old.flags;
  next.traces = std::move(old.traces);
  for (std::size_t nth = 0; nth < kinds.size(); ++nth) {
    Body& body = old.bodies[nth];
    const GraphRef ref = kinds[nth] ? world.kinds[kinds[nth]].graph : GraphRef{};
    const bool goes_on =
        carry_brain(old, recompiler, body, ref ? &world.graphs[ref].graph : nullptr);
    if (const auto traced = next.traces.find(body.id); traced != next.traces.end() && !goes_on)
      traced->second = {};
  }

  carry_board(handover, &graph::Commons::sector, old.blackboard,
              old.now.world.commons().make_sector_board(),
              [&](const graph::Variable& it, float value) { next.blackboard[it.slot] = value; });
  far::Thinking thinking(next);
  graph::Flags& flags = *thinking.surroundings.flags;
  carry_board(handover, &graph::Commons::flags, old.flags, stored_flags,
              [&](const graph::Variable& it, float value) {
                if (flags.read(it) != value) flags.write(it, value);
              });
}

}  // namespace yonder::adoption

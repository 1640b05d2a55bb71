// Squads, influence maps and the director go on, in the new content's terms.
#include <utility>

#include "sim/brain/squads.h"
#include "sim/graph/recompiled.h"
#include "sim/sector/adoption/handover.h"

namespace yonder::adoption {
namespace {

// Null when the spawn is no squad.
const graph::Graph* graph_of_squad(const World& world, SpawnRef spawn) {
  const SquadRef squad = spawn ? world.spawns[spawn].squad : SquadRef{};
  return squad ? &world.graphs[world.tactics.squads[squad].graph].graph : nullptr;
}

// One whose graph has changed is formed afresh in the next tick.
void carry_squad(Handover& handover, SpawnRef old_spawn, Squad& squad) {
  const SpawnRef spawn = handover.names.counterpart(old_spawn);
  const graph::Graph& was = *graph_of_squad(handover.old.now.world, old_spawn);
  const graph::Graph* graph = graph_of_squad(handover.next.now.world, spawn);
  std::optional<graph::State> brain;
  if (graph && graph::say_the_same(was, *graph))
    brain = graph::recompiled_state(squad.brain, was, *graph);
  if (!brain) {
    far::Thinking thinking(handover.old);
    brain::halt_squad(handover.old, thinking, old_spawn, squad);
    return;
  }
  squad.brain = std::move(*brain);
  squad.trace = {};
  if (!handover.names.translate(squad.order)) squad.order = {0};
  for (SquadMember& member : squad.members)
    if (!handover.names.translate(member.role)) member.role = {0};
  handover.next.teamwork.squads[spawn] = std::move(squad);
}

void carry_director(Handover& handover) {
  Director& was = handover.old.teamwork.director;
  Director& director = handover.next.teamwork.director;
  if (handover.next.now.world.director.pacing.contains(handover.next.now.sector))
    director.pacing = std::move(was.pacing);
  director.decisions = std::move(was.decisions);
  // The load has found who the companions are.
  for (auto& [person, companion] : director.companions) {
    if (!was.companions.contains(person)) continue;
    companion = std::move(was.companions.at(person));
    handover.names.translate(companion);
  }
  for (const auto& [news, arrives] : was.news)
    if (const BulletinRef ref = handover.names.counterpart(news)) director.news[ref] = arrives;
}

}  // namespace

void carry_teamwork(Handover& handover) {
  Teamwork& was = handover.old.teamwork;
  Teamwork& teamwork = handover.next.teamwork;
  const World& world = handover.next.now.world;
  for (auto& [spawn, squad] : was.squads) carry_squad(handover, spawn, squad);
  for (auto& [key, influence] : was.influence) {
    const FactionRef side = handover.names.counterpart(key.first);
    const MapRef map = handover.map_here(key.second);
    if (side && map &&
        influence.square_m == world.atlas.scaled(map, world.tactics.influence.square_m))
      teamwork.influence[{side, map}] = std::move(influence);
  }
  carry_director(handover);
  teamwork.sense_work = was.sense_work;
}

}  // namespace yonder::adoption

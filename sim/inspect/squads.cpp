#include "sim/inspect/squads.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/inspect/body_words.h"
#include "sim/inspect/choices.h"

namespace yonder::inspect {

const SquadDef& squad_definition_of(const World& world, const Body& body) {
  return world.tactics.squads[world.spawns[body.spawn].squad];
}

TurnReport report_turn(const SectorState& state, const Squad& squad, const Body& body) {
  const SquadDef& definition = squad_definition_of(state.now.world, body);
  const SquadMember& member = *squad.member(body.handle);
  if (!body.target && !member.turn_at) return {Turn::no_target, "it has nobody to attack"};
  if (definition.attackers == 0) return {Turn::free, "its squad does not limit attackers"};
  if (!member.takes_turns) return {Turn::free, "its role takes no turns"};
  if (member.turn_at)
    return {Turn::attacks,
            fmt::format("it has had a turn at {} for {}", name_of(state, member.turn_at),
                        ticks_in_words(state.now.tick - member.since))};
  const auto taken = std::ranges::count(squad.members, body.target, &SquadMember::turn_at);
  if (taken < definition.attackers) return {Turn::waits, "its squad has yet to give out turns"};
  return {Turn::waits, fmt::format("only {} may attack {} at once", definition.attackers,
                                   name_of(state, body.target))};
}

GraphRun squad_run(const World& world, const Squad& squad, const Body& body) {
  const GraphDef& own = world.graphs[squad_definition_of(world, body).graph];
  graph::Trace trace;
  if (squad.trace.nodes.size() == own.graph.nodes().size()) trace.nodes = squad.trace.nodes;
  Random unused;
  graph::Explanation explanation = graph::explain(own.graph, squad.brain, trace, {0, unused});
  return {.name = own.name,
          .graph = own.graph,
          .nodes = std::move(trace.nodes),
          .active = std::move(explanation.active),
          .blackboard = std::move(explanation.variables),
          .plans = std::move(explanation.plans)};
}

std::string squad_in_words(const SectorState& state, const Squad& squad, const Body& body) {
  const World& world = state.now.world;
  std::string words =
      fmt::format("The squad {} is {}, with {} of {} members and {:.0f}% of its health.",
                  squad_definition_of(world, body).name, squad.in_combat ? "fighting" : "at ease",
                  squad.members.size(), squad.size_at_ease, squad.health * 100);
  if (squad.order.index != 0)
    words += fmt::format(" Its order is '{}'.", world.tactics.squad_orders[squad.order].name);
  return words;
}

std::string why_in_no_squad(const SectorState& state, RecordId who) {
  const Body* body = state.bodies.find(who);
  if (who.type() != RecordType::monster) return "It is in no squad: only a spawn's monsters are.";
  if (!body) return "It has no body, and a squad is made of those who have.";
  if (!body->spawn || !state.now.world.spawns[body->spawn].squad)
    return "It is in no squad: no spawn gives it one.";
  return body->alive() ? "It joins its squad at the next tick." : "It is dead.";
}

}  // namespace yonder::inspect

#include "sim/verbs/directing.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/far/mortality.h"
#include "sim/far/thinking.h"
#include "sim/state/standing.h"
#include "sim/verbs/provoking.h"

namespace yonder::verbs {
namespace {

graph::Objection check_brain(SectorState& state, RecordId who) {
  const Body* body = state.bodies.find(who);
  if (!far::is_alive(state, who)) return "they are dead";
  if (!body) return "they are far from any player, and have no brain running";
  if (!far::Thinking(state).graph_of(*body)) return "no graph runs them";
  return std::nullopt;
}

template <class Definition>
std::string unknown(std::string_view sort, std::string_view name,
                    const Catalog<Definition>& known) {
  return fmt::format("there is no {} '{}'{}", sort, name, suggestion(name, known.names()));
}

}  // namespace

graph::Objection interrupt(SectorState& state, RecordId who, std::string_view graph,
                           std::span<const GraphArgument> arguments) {
  const World& world = state.now.world;
  const GraphRef guest = world.graphs.find(graph);
  if (!guest) return unknown("graph", graph, world.graphs);
  if (graph::Objection objection = check_brain(state, who)) return objection;
  std::vector<graph::Argument> given;
  for (const auto& [name, value] : arguments) given.push_back({name, value});

  Body& body = *state.bodies.find(who);
  far::Thinking thinking(state);
  Mind mind = thinking.mind_of(body);
  return thinking.graph_of(body)->graph.interrupt(mind, body.brain, thinking.surroundings,
                                                  world.graphs[guest].graph, given);
}

graph::Objection signal(SectorState& state, RecordId who, std::string_view name) {
  const Catalog<graph::Event>& events = state.now.world.commons().events;
  if (!events.find(name)) return unknown("signal", name, events);
  if (graph::Objection objection = check_brain(state, who)) return objection;
  Body& body = *state.bodies.find(who);
  const GraphDef& definition = *far::Thinking(state).graph_of(body);
  if (definition.graph.send(body.brain, name)) return std::nullopt;
  return fmt::format("their graph, '{}', does not listen for '{}'", definition.name, name);
}

void set_target(SectorState& state, Body& body, const Body& enemy) {
  if (enemy.location.map != body.location.map) return;
  float highest = 0;
  for (const Threat& threat : body.threat)
    if (threat.who != enemy.handle) highest = std::max(highest, threat.amount);
  const bool was_calm = body.threat.empty();
  set_on(state.now, body, enemy, 2 * highest);
  if (!threat_from(body, enemy.handle)) return;
  if (was_calm) body.engagement.began = state.now.tick;
  body.engagement.fight.provoked_at = state.now.tick;
  body.target = enemy.handle;
}

}  // namespace yonder::verbs

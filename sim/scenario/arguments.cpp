#include "sim/scenario/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/scenario/values.h"
#include "sim/state/latency.h"

namespace yonder::scenario {
namespace {

// Whoever the player cannot see gets the same answer as nobody, so that no command finds them out.
Refusal check_reach(const SectorState& state, const Body& player, RecordId id, float reach_m) {
  const World& world = state.now.world;
  Location there;
  if (const Body* body = state.bodies.find(id)) {
    if (body != &player && body->has(Trait::stealthed)) return Refusal::unknown_target;
    there = body->location;
    reach_m += latency_slack_m(world, player, *body);
  } else if (const auto* container = state.records.find<ContainerRecord>(id)) {
    there = container->location;
  }
  const Location& here = player.location;
  if (there.map != here.map ||
      !within(here.position, there.position, world.atlas.maps[here.map].view_m))
    return Refusal::unknown_target;
  return within(here.position, there.position, reach_m) ? Refusal::none : Refusal::out_of_range;
}

Answer check(const SectorState& state, const Body& player, const ParameterDef& parameter,
             Datum& value) {
  if (const std::optional<std::string> wanted = fit(parameter, value))
    return {Refusal::malformed, fmt::format("argument '{}' must be {}", parameter.name, *wanted)};
  Refusal refusal = Refusal::none;
  if (parameter.type == DatumType::entity) {
    const RecordId id{static_cast<std::uint64_t>(std::get<std::int64_t>(value))};
    refusal = check_reach(state, player, id, parameter.reach_m);
  } else if (parameter.type == DatumType::item &&
             !state.now.world.items.find(std::get<std::string>(value))) {
    refusal = Refusal::unknown_item;
  }
  if (refusal == Refusal::none) return {};
  return {refusal, fmt::format("argument '{}': {}", parameter.name, explain(refusal))};
}

Answer refuse_stranger(const CommandDef& command, const std::string& name) {
  return {Refusal::malformed, fmt::format("command '{}' has no argument '{}'", command.name,
                                          is_datum_text(name) ? name : "?")};
}

}  // namespace

Answer complete_arguments(const SectorState& state, const Body& player, const CommandDef& command,
                          std::vector<NamedDatum>& arguments) {
  for (auto& [name, value] : arguments) {
    const auto parameter = std::ranges::find(command.parameters, name, &ParameterDef::name);
    if (parameter == command.parameters.end()) return refuse_stranger(command, name);
    if (std::ranges::count(arguments, name, &NamedDatum::name) > 1)
      return {Refusal::malformed, fmt::format("argument '{}' is given twice", name)};
    if (Answer answer = check(state, player, *parameter, value); answer.refusal != Refusal::none)
      return answer;
  }
  for (const ParameterDef& parameter : command.parameters) {
    if (std::ranges::count(arguments, parameter.name, &NamedDatum::name) > 0) continue;
    if (parameter.required)
      return {Refusal::malformed, fmt::format("argument '{}' is missing", parameter.name)};
    if (parameter.fallback) arguments.push_back({parameter.name, *parameter.fallback});
  }
  return {};
}

}  // namespace yonder::scenario

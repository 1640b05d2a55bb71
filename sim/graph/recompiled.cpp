#include "sim/graph/recompiled.h"

#include <algorithm>
#include <bit>
#include <string>
#include <tuple>
#include <vector>

#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

// Most slots count within the program. These count within what all graphs share.
std::string slot_of(const Node& node, const Commons& commons) {
  if (node.behaviour.tick == behaviours::intention.tick) return commons.intentions.at(node.slot);
  if (node.target == Op::sector_variable) return commons.sector[Ref<Variable>{node.slot}].name;
  if (node.target == Op::flag) return commons.flags[Ref<Variable>{node.slot}].name;
  return std::to_string(node.slot);
}

auto outline_of(const Node& node) {
  return std::tie(node.behaviour.tick, node.behaviour.halt, node.leaf_tick, node.leaf_halt,
                  node.gate, node.behind_gate, node.first_child, node.child_count, node.word,
                  node.first_value, node.condition, node.value_count, node.option,
                  node.aborts_lower, node.result, node.target);
}

bool same_route(const Route& one, const Route& other) {
  const auto both = [](const Route::Entry& it) { return std::pair(it.machine_slot, it.state); };
  return one.stays == other.stays && one.uses_event == other.uses_event &&
         std::ranges::equal(one.entries, other.entries, {}, both, both);
}

bool same_domain(const Domain& one, const Domain& other) {
  const auto both = [](const Domain::Task& task) { return std::tie(task.kind, task.ways); };
  return one.budget == other.budget && one.max_length == other.max_length &&
         one.retries == other.retries && std::ranges::equal(one.tasks, other.tasks, {}, both, both);
}

bool same_programs(const Program& one, const Program& other) {
  const Commons& ours = *one.commons;
  const Commons& theirs = *other.commons;
  const auto same_node = [&](const Node& a, const Node& b) {
    return outline_of(a) == outline_of(b) && slot_of(a, ours) == slot_of(b, theirs);
  };
  const auto same_variable = [&](const Variable& a, const Variable& b) {
    return a.name == b.name && a.type == b.type && a.slot == b.slot &&
           recompiled_value(a.initial, a.type, ours, theirs) == b.initial;
  };
  const auto same_event = [&](std::uint32_t a, std::uint32_t b) {
    return ours.events[Ref<Event>{a}].name == theirs.events[Ref<Event>{b}].name;
  };
  return one.digest == other.digest && one.word_count == other.word_count &&
         one.kept_count == other.kept_count &&
         std::ranges::equal(one.nodes, other.nodes, same_node) &&
         std::ranges::equal(one.blackboard, other.blackboard, same_variable) &&
         std::ranges::equal(one.events, other.events, same_event) &&
         std::ranges::equal(one.routes, other.routes, same_route) &&
         std::ranges::equal(one.domains, other.domains, same_domain);
}

std::optional<std::size_t> position_in(const std::vector<std::string>& names,
                                       const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

bool say_the_same(const Graph& one, const Graph& other) {
  return one.program() && other.program() && same_programs(*one.program(), *other.program());
}

std::optional<State> recompiled_state(const State& state, const Graph& from, const Graph& to) {
  const std::string& intention = from.commons().intentions.at(state.intention);
  State next{.words = state.words,
             .events = state.events,
             .intention = static_cast<std::uint32_t>(
                 position_in(to.commons().intentions, intention).value_or(0)),
             .running = state.running};
  for (const Variable& variable : to.blackboard()) {
    std::uint32_t& word = next.words.at(to.program()->word_count + variable.slot);
    const std::optional<float> value =
        recompiled_value(std::bit_cast<float>(word), variable.type, from.commons(), to.commons());
    if (!value) return std::nullopt;
    word = std::bit_cast<std::uint32_t>(*value);
  }
  return next;
}

std::optional<float> recompiled_value(float value, const ValueType& type, const Commons& from,
                                      const Commons& to) {
  if (type.type != Type::name || value < 0) return value;
  const Ref<NameSet> set = to.sets.find(type.names);
  const std::optional<std::size_t> position =
      set ? position_in(to.sets[set].members, spell(value, type, from.sets)) : std::nullopt;
  if (!position) return std::nullopt;
  return static_cast<float>(*position);
}

}  // namespace yonder::graph

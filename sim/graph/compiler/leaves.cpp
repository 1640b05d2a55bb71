// The host's leaves, and the built-in nodes that have no children.
#include <fmt/core.h>

#include "sim/core/text.h"
#include "sim/graph/compiler/kinds.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

// `type` is that of the value to be written, when it is known before the variable is.
std::optional<Expression> find_variable(Draft& draft, const Setting& name,
                                        const std::optional<ValueType>& type) {
  if (type && !draft.scope.find(name.text) && draft.scope.graph->declares_by_use &&
      !declare_by_use(draft, name.text, name.where, *type))
    return std::nullopt;
  std::optional<Expression> variable = draft.build.library.parse(name, draft.scope, type);
  if (!variable || is_variable(*variable)) return variable;
  draft.build.library.error(
      name.where, fmt::format("'{}' cannot be written, since it is no variable", name.text));
  return std::nullopt;
}

Node& add_assignment(Draft& parent, std::size_t position, const Expression& variable,
                     const Setting& written) {
  const Place place = parent.place_of(position);
  parent.build.program.infos[place.id] = {"assign", place.above + written.key, written.where,
                                          parent.id};
  parent.build.program.captions[place.id].settings = {{written.key, written.text}};
  Node& node = parent.build.nodes[place.id];
  node.behaviour = behaviours::assign;
  node.target = variable.op;
  node.slot = variable.index;
  return node;
}

void build_assignment(Draft& draft, std::size_t position, const Setting& assignment) {
  Library& library = draft.build.library;
  std::optional<ValueType> type;
  if (!draft.scope.find(assignment.key) && draft.scope.graph->declares_by_use) {
    const std::optional<Expression> first = library.parse(assignment, draft.scope, std::nullopt);
    if (!first) return;
    type = first->type;
  }
  const std::optional<Expression> variable =
      find_variable(draft, {"set", assignment.key, assignment.where}, type);
  if (!variable) return;
  draft.build.emit.values(add_assignment(draft, position, *variable, assignment),
                          {draft.parse(assignment, variable->type)});
}

void refuse_negative(Draft& draft, std::string_view key, const Expression& value) {
  if (value.op == Op::constant && value.constant < 0)
    draft.error(fmt::format("'{}' is below zero", key));
}

}  // namespace

bool is_variable(const Expression& expression) {
  const Op op = expression.op;
  return op == Op::variable || op == Op::sector_variable || op == Op::flag;
}

void build_leaf(Draft& draft, const Leaf& leaf) {
  std::vector<Expression> values;
  std::vector<std::pair<std::uint32_t, Setting>> outputs;
  for (const Parameter& parameter : leaf.parameters) {
    const ValueType type{parameter.type, parameter.names};
    if (!parameter.output) {
      values.push_back(draft.value(parameter.name, type, parameter.fallback));
      if (parameter.never_negative) refuse_negative(draft, parameter.name, values.back());
      continue;
    }
    const std::optional<Setting> name = draft.setting(parameter.name);
    const std::optional<Expression> variable =
        name ? find_variable(draft, *name, type) : std::nullopt;
    if (variable) outputs.emplace_back(values.size(), *name);
    values.push_back(variable.value_or(Expression{.constant = parameter.fallback.value_or(0)}));
  }
  draft.add_children(outputs.size());
  for (std::size_t at = 0; at < outputs.size(); ++at) {
    const auto& [position, name] = outputs[at];
    add_assignment(draft, at, values[position], name).word = position;
  }
  const bool plain =
      std::ranges::none_of(leaf.parameters, &Parameter::output) &&
      std::ranges::all_of(values, [](const Expression& value) { return value.op == Op::constant; });
  draft.node.behaviour = plain ? behaviours::constant_leaf : behaviours::leaf;
  draft.node.leaf_tick = leaf.tick;
  draft.node.leaf_halt = leaf.halt;
  draft.node.word = draft.build.add_words(1);
  draft.build.emit.values(draft.node, values);
}

void build_condition(Draft& draft) {
  Expression when = draft.value("when", {Type::boolean});
  draft.node.condition = draft.build.emit.condition(when);
}

void build_fixed(Draft& draft) {
  draft.node.result = draft.source.kind == "fail" ? Status::failure : Status::success;
  if (draft.source.kind == "keep_running") draft.node.result = Status::running;
}

void build_wait(Draft& draft) {
  const Expression shortest = draft.value("for", {Type::duration});
  const Expression longest = draft.value("up_to", {Type::duration}, 0);
  refuse_negative(draft, "for", shortest);
  if (shortest.op == Op::constant && longest.op == Op::constant && longest.constant != 0 &&
      longest.constant < shortest.constant)
    draft.error("'up_to' is shorter than 'for'");
  draft.build.emit.values(draft.node, {shortest, longest});
  draft.node.word = draft.build.add_words(1);
}

// A sequence of assignments.
void build_set(Draft& draft) {
  const std::vector<Setting>& assignments = draft.source.settings;
  draft.node.word = draft.build.add_words(1);
  draft.add_children(assignments.size());
  for (const Setting& assignment : assignments) draft.setting(assignment.key);
  if (assignments.empty() || assignments.front().key.empty()) {
    draft.error("'set' needs variables and their values, such as {alert: true}");
    return;
  }
  for (std::size_t at = 0; at < assignments.size(); ++at)
    build_assignment(draft, at, assignments[at]);
}

void build_raise(Draft& draft) {
  if (const std::optional<Setting> name = draft.required("signal", "the name of a signal"))
    draft.node.slot = draft.build.emit.event_bit(heard(draft, *name).index);
}

Expression heard(Draft& draft, const Setting& name) {
  Library& library = draft.build.library;
  if (const Expression* event = library.globals.find("event." + name.text)) return *event;
  const std::string hint = suggestion(name.text, library.commons->events.names());
  library.error(name.where, fmt::format("unknown event '{}'{}", name.text,
                                        hint.empty() ? "; declare it under 'signals'" : hint));
  return truth(false);
}

}  // namespace yonder::graph

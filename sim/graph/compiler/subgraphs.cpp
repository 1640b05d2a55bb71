// Variables, parameters, and the use of one graph inside another.
#include <fmt/format.h>

#include "sim/core/text.h"
#include "sim/graph/compiler/kinds.h"

namespace yonder::graph {
namespace {

void bind(Build& build, Scope& scope, const std::string& name, const Where& where,
          Expression value) {
  if (build.library.vocabulary.facts.find(name))
    build.library.error(where, fmt::format("'{}' is the name of a fact", name));
  else if (!scope.values.emplace(name, std::move(value)).second)
    build.library.error(where, fmt::format("'{}' is declared twice", name));
}

// An agent has one blackboard, so graphs that declare the same name share the variable.
Expression on_blackboard(Build& build, const Variable& variable, const Where& where) {
  const std::vector<Variable>& board = build.program.blackboard;
  const auto same = std::ranges::find(board, variable.name, &Variable::name);
  if (same == board.end()) return build.add_variable(variable);
  if (same->type != variable.type)
    build.library.error(where, fmt::format("'{}' is on this agent's blackboard already, as {}",
                                           variable.name, describe(same->type)));
  return {.op = Op::variable, .type = variable.type, .index = same->slot};
}

void declare_blackboard_and_beliefs(Build& build, Scope& scope) {
  Library& library = build.library;
  for (const Declaration& declaration : scope.graph->blackboard)
    if (const std::optional<Variable> variable = library.read_declaration(declaration))
      bind(build, scope, variable->name, declaration.where,
           on_blackboard(build, *variable, declaration.where));
  for (const Setting& belief : scope.graph->beliefs)
    if (std::optional<Expression> value = library.parse(belief, scope, std::nullopt);
        value && library.check_word(belief.key, belief.where))
      bind(build, scope, belief.key, belief.where, std::move(*value));
}

void check_node_name(Build& build, const std::string& name, const Where& where) {
  if (find_kind(name))
    build.library.error(where, fmt::format("'{}' is the name of a built-in node", name));
}

// `given` is null when the caller gave nothing.
void bind_parameter(Build& build, Scope& scope, const Declaration& parameter,
                    const Setting* given) {
  if (parameter.type == node_type) {
    check_node_name(build, parameter.name, parameter.where);
    Scope::NodeArgument argument{{"fail", parameter.where}, &scope};
    if (parameter.initial) argument.source = as_node(*parameter.initial);
    if (given) argument = {as_node(*given), scope.caller};
    scope.nodes.emplace(parameter.name, std::move(argument));
    return;
  }
  std::optional<Variable> variable = build.library.read_declaration(parameter);
  if (!variable) return;
  Expression value{.type = variable->type, .constant = variable->initial};
  if (!scope.caller) {
    variable->parameter = true;
    variable->required = !parameter.initial;
    value = build.add_variable(*variable);
  } else if (given) {
    value = build.library.parse(*given, *scope.caller, variable->type).value_or(value);
  }
  bind(build, scope, parameter.name, parameter.where, std::move(value));
}

void bind_arguments(Build& build, Scope& scope, const NodeSource& call) {
  std::vector<std::string> names;
  for (const Declaration& parameter : scope.graph->parameters) {
    const Setting* found = call.find(parameter.name);
    if (!found && names.empty()) found = call.find("");
    std::optional<Setting> given = found ? std::optional(*found) : std::nullopt;
    if (parameter.name == "do" && !call.children.empty())
      given = {.where = call.where, .nodes = call.children};
    if (given) given->key = parameter.name;
    if (!given && !parameter.initial)
      build.library.error(call.where, fmt::format("'{}' needs '{}', which is a {}", call.kind,
                                                  parameter.name, parameter.type));
    bind_parameter(build, scope, parameter, given ? &*given : nullptr);
    names.push_back(parameter.name);
  }
  for (const Setting& given : call.settings)
    if (given.key.empty() ? names.empty() : std::ranges::find(names, given.key) == names.end())
      build.library.error(given.where, fmt::format("'{}' has no parameter '{}'{}", call.kind,
                                                   given.key, suggestion(given.key, names)));
  if (!call.children.empty() && !scope.nodes.contains("do"))
    build.library.error(call.where, fmt::format("'{}' takes no children", call.kind));
}

// A port is one of the caller's variables under another name, or a value. A value that cannot be
// read on its own, such as a skill's name, stays text until a leaf asks for it.
void bind_ports(Build& build, Scope& scope, const NodeSource& call) {
  for (Setting port : call.settings) {
    if (port.key == "_autoremap") {
      scope.remaps_all = port.text == "true" || port.text == "1";
      continue;
    }
    if (!scope.caller->graph->declares_by_use)
      port.remaps = scope.caller->find(port.text) != nullptr;
    try {
      if (!port.remaps)
        scope.values.emplace(port.key,
                             parse_expression(port.text, build.library.vocabulary,
                                              ScopeBindings(*scope.caller), std::nullopt));
    } catch (const Mistake&) {  // NOLINT(bugprone-empty-catch): it is read again where it is used
    }
    scope.ports.emplace(port.key, std::move(port));
  }
  if (!call.children.empty())
    build.library.error(call.where, fmt::format("'{}' takes no children", call.kind));
}

bool goes_in_a_cycle(Build& build, const Scope& callee, const Where& where) {
  std::vector<std::string> names{callee.graph->name};
  for (const Scope* scope = callee.caller; scope; scope = scope->caller) {
    names.insert(names.begin(), scope->graph->name);
    if (scope->graph != callee.graph) continue;
    build.library.error(where,
                        fmt::format("subgraphs go in a cycle: {}", fmt::join(names, " -> ")));
    return true;
  }
  return false;
}

// A file's own subgraphs see its variables and beliefs. Another file's graph sees none of them.
std::optional<Scope> scope_for_call(Build& build, Scope& caller, const std::string& name) {
  Scope callee{.outer = &build.library.globals, .caller = &caller, .file = caller.file};
  const std::vector<GraphSource>& own = caller.file->subgraphs;
  if (const auto found = std::ranges::find(own, name, &GraphSource::name); found != own.end()) {
    callee.graph = &*found;
    if (found->declares_by_use) return callee;
    callee.outer = &caller;
    while (callee.outer->graph != caller.file)
      callee.outer =
          callee.outer->graph->declares_by_use ? callee.outer->caller : callee.outer->outer;
    return callee;
  }
  const auto found = build.library.graphs.find(name);
  if (found == build.library.graphs.end()) return std::nullopt;
  callee.file = callee.graph = &found->second;
  return callee;
}

}  // namespace

void declare_variables(Build& build, Scope& scope) {
  for (const GraphSource& subgraph : scope.graph->subgraphs)
    check_node_name(build, subgraph.name, subgraph.where);
  for (const Declaration& parameter : scope.graph->parameters)
    bind_parameter(build, scope, parameter, nullptr);
  declare_blackboard_and_beliefs(build, scope);
}

const Expression* declare_by_use(Draft& draft, const std::string& name, const Where& where,
                                 const ValueType& type) {
  const auto [owner, own_name] = draft.scope.owner_of(name);
  if (!draft.build.library.check_word(own_name, where)) return nullptr;
  bind(draft.build, *owner, own_name, where,
       on_blackboard(draft.build, {owner->prefix + own_name, type}, where));
  return draft.scope.find(name);
}

bool build_call(Build& build, const Place& place, const NodeSource& source) {
  Place inside = place;
  if (const Scope::NodeArgument* argument = place.scope->find_node(source.kind)) {
    if (!source.settings.empty() || !source.children.empty())
      build.library.error(source.where, fmt::format("'{}' takes no settings", source.kind));
    inside.scope = argument->scope;
    build_node(build, inside, argument->source);
    return true;
  }
  std::optional<Scope> callee = scope_for_call(build, *place.scope, source.kind);
  if (!callee) return false;
  build.abandoned |= callee->graph->unreadable;
  if (callee->graph->unreadable || goes_in_a_cycle(build, *callee, source.where)) return true;

  inside.above += (source.name.empty() ? place.label + source.kind : source.name) + "/";
  inside.label.clear();
  build.program.captions[place.id].subgraphs.push_back(source.kind);
  inside.scope = &*callee;
  callee->prefix = inside.above;
  if (callee->graph->declares_by_use && callee->graph->parameters.empty())
    bind_ports(build, *callee, source);
  else
    bind_arguments(build, *callee, source);
  declare_blackboard_and_beliefs(build, *callee);
  build_node(build, inside, *callee->graph->root);
  return true;
}

}  // namespace yonder::graph

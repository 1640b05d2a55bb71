#include "sim/graph/compiler/scope.h"

namespace yonder::graph {
namespace {

// In XML, `@name` is on the main tree's blackboard, and a name with a leading underscore is never
// remapped unasked.
template <class AnyScope>
std::pair<AnyScope*, std::string_view> follow(AnyScope* scope, std::string_view name) {
  while (true) {
    const auto port = scope->ports.find(name);
    if (name.starts_with('@')) {
      name.remove_prefix(1);
      while (scope->caller) scope = scope->caller;
    } else if (port != scope->ports.end() && port->second.remaps) {
      name = port->second.text;
      scope = scope->caller;
    } else if (port == scope->ports.end() && scope->remaps_all && !name.starts_with('_')) {
      scope = scope->caller;
    } else {
      return {scope, name};
    }
  }
}

}  // namespace

const Expression* Scope::find(std::string_view name) const {
  const auto [owner, own_name] = follow(this, name);
  for (const Scope* scope = owner; scope; scope = scope->outer)
    if (const auto found = scope->values.find(own_name); found != scope->values.end())
      return &found->second;
  return nullptr;
}

const Scope::NodeArgument* Scope::find_node(std::string_view name) const {
  for (const Scope* scope = this; scope; scope = scope->outer)
    if (const auto found = scope->nodes.find(name); found != scope->nodes.end())
      return &found->second;
  return nullptr;
}

const Setting* Scope::find_literal(std::string_view name) const {
  const auto [owner, own_name] = follow(this, name);
  const auto port = owner->ports.find(own_name);
  return port == owner->ports.end() ? nullptr : &port->second;
}

std::pair<Scope*, std::string> Scope::owner_of(std::string_view name) {
  const auto [owner, own_name] = follow(this, name);
  return {owner, std::string(own_name)};
}

std::vector<std::string> ScopeBindings::names() const {
  std::vector<std::string> names;
  for (const Scope* scope = &scope_; scope; scope = scope->outer)
    for (const auto& [name, value] : scope->values) names.push_back(name);
  return names;
}

}  // namespace yonder::graph

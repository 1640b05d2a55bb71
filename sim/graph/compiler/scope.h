// What names mean at one place in a graph. A subgraph is compiled anew wherever it is used, in a
// scope that binds its parameters to the caller's expressions, so a call costs nothing at run time.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "sim/graph/language/expression.h"
#include "sim/graph/source.h"

namespace yonder::graph {

struct Scope {
  struct NodeArgument {
    NodeSource source;
    Scope* scope = nullptr;  // where it was written
  };

  Scope* outer = nullptr;   // where to look next
  Scope* caller = nullptr;  // null in the graph that is being compiled
  const GraphSource* file = nullptr;
  const GraphSource* graph = nullptr;  // the file's own, or one of its subgraphs
  std::map<std::string, Expression, std::less<>> values;
  std::map<std::string, NodeArgument, std::less<>> nodes;

  // The rest is for graphs that declare by use, whose ports have no types of their own.
  std::map<std::string, Setting, std::less<>> ports;
  bool remaps_all = false;  // any other name is the caller's too
  std::string prefix;       // of its variables' names on the blackboard

  const Expression* find(std::string_view name) const;
  const NodeArgument* find_node(std::string_view name) const;
  // The text that a caller gave for this port, to be read as whatever type its user needs.
  const Setting* find_literal(std::string_view name) const;
  // Follows remappings to the scope that owns the name, and to its name there.
  std::pair<Scope*, std::string> owner_of(std::string_view name);
};

class ScopeBindings : public Bindings {
 public:
  explicit ScopeBindings(const Scope& scope) : scope_(scope) {}
  const Expression* find(std::string_view name) const override { return scope_.find(name); }
  std::vector<std::string> names() const override;

 private:
  const Scope& scope_;
};

}  // namespace yonder::graph

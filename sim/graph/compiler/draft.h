// One node while it is being compiled: its settings to read, and its children to build. A reader
// that finds a mistake reports it and gives a harmless value, so callers have no error paths. As
// the draft goes out of scope, it reports whatever was written and never asked for.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "sim/graph/compiler/build.h"

namespace yonder::graph {

// Where a node goes.
struct Place {
  std::uint32_t id = 0;
  Scope* scope = nullptr;
  std::string above;  // its parent's path, with a slash
  std::string label;  // its position, with a slash, unless it has a name or no siblings
  bool in_selector = false;
};

class Draft {
 public:
  Draft(Build& graph, const Place& place, const NodeSource& written, std::string full_path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void error(std::string message) const { build.library.error(source.where, std::move(message)); }
  // Whether to warn of what cannot be reached. Not in a subgraph, which one caller's arguments may
  // narrow on purpose, and which is checked on its own too.
  bool warns() const { return !scope.caller || scope.graph->declares_by_use; }
  void warn(std::string message) const;

  // The first setting that is asked for may be written without its key.
  std::optional<Setting> setting(std::string_view key);
  std::optional<Setting> required(std::string_view key, std::string_view what);
  // Required, unless it has a fallback.
  Expression value(std::string_view key, const ValueType& type,
                   std::optional<float> fallback = std::nullopt);
  Expression parse(const Setting& given, const ValueType& type);
  // These three are fixed when the graph is compiled. The first choice is the default.
  std::size_t choice(std::string_view key, std::initializer_list<std::string_view> choices);
  bool flag(std::string_view key) { return choice(key, {"false", "true"}) == 1; }
  std::uint32_t count(std::string_view key, std::uint32_t least, std::uint32_t most,
                      std::uint32_t fallback);

  // A setting that holds a node. One that was left out is `nothing`.
  NodeSource action(std::string_view key);
  std::vector<NodeSource> list(std::string_view key);
  // What `do` holds, as one node or as a list of at least one.
  NodeSource body();
  NodeSource optional_body();
  const std::vector<NodeSource>& children(std::size_t most = max_graph_nodes);

  void add_children(std::size_t count);
  // With no label for an only child, or for the one that `do` holds.
  Place place_of(std::size_t position, const std::string& label = "") const;
  void build_child(std::size_t position, const NodeSource& child, const std::string& label = "");
  // For rules, states and the like, whose paths end in their name or their position.
  Draft part(std::size_t position, const NodeSource& child, const std::string& label = "");

  Build& build;
  const NodeSource& source;
  Scope& scope;
  const std::uint32_t id;
  Node& node;
  const std::string path;
  const bool in_selector;

 private:
  std::vector<std::string> asked_;
  bool asked_for_children_ = false;
};

// A node that succeeds at once, and that traces leave out.
NodeSource nothing(const Where& where);
// Several nodes where one belongs are a sequence.
NodeSource as_node(const Setting& setting);
Expression all_of(Expression first, Expression second);

}  // namespace yonder::graph

// Graphs as they were written, whatever the file's format. Nothing here has been checked yet, and
// everything remembers its place, so that the compiler can point at a mistake.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/vocabulary.h"

namespace yonder::graph {

struct Where {
  std::string file;
  int line = 0;
  auto operator<=>(const Where&) const = default;
};

struct Setting;

// Rules, states, transitions and methods are written as nodes too, each inside its own kind.
struct NodeSource {
  std::string kind;  // a built-in kind, a leaf or a subgraph
  Where where;
  std::vector<Setting> settings;
  std::vector<NodeSource> children;
  std::string name;  // for paths and overrides; may be empty

  const Setting* find(std::string_view key) const;
};

struct Setting {
  std::string key;  // empty in the short form `wait: 3s`, where it is the node's first setting
  std::string text;
  Where where;
  std::vector<NodeSource> nodes;  // in place of text
  bool remaps = false;  // the text names one of the caller's variables, which may not exist yet
};

inline const Setting* NodeSource::find(std::string_view key) const {
  for (const Setting& setting : settings)
    if (setting.key == key) return &setting;
  return nullptr;
}

// Of a variable or a parameter.
struct Declaration {
  std::string name;
  Where where;
  std::string type;  // when empty, that of the initial value
  std::optional<Setting> initial;
};

struct SetSource {
  NameSet set;
  Where where;
};

struct GraphSource {
  std::string name;
  Where where;
  bool unreadable = false;  // its reader has reported why
  // As in XML: assigning to a name declares it, and each use of the graph has its own variables.
  bool declares_by_use = false;
  std::optional<Setting> extends;
  std::vector<Setting> overrides;

  std::vector<Declaration> parameters;
  std::vector<Declaration> blackboard;
  std::vector<Setting> beliefs;
  std::vector<NodeSource> tasks;
  std::vector<GraphSource> subgraphs;
  std::optional<NodeSource> root;

  // These four are declared for the whole world.
  std::vector<SetSource> sets;
  std::vector<Declaration> sector;
  std::vector<Declaration> flags;
  std::vector<Setting> signals;
};

}  // namespace yonder::graph

// Graphs as they were written, whatever the file's format. Nothing here has been checked yet, and
// everything remembers its place, so that the compiler can point at a mistake.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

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
  std::string key;
  std::string text;
  Where where;
  std::vector<NodeSource> nodes;  // in place of text
};

inline const Setting* NodeSource::find(std::string_view key) const {
  for (const Setting& setting : settings)
    if (setting.key == key) return &setting;
  return nullptr;
}

struct GraphSource {
  std::string name;
  Where where;
  std::vector<NodeSource> root;  // one node, or none when the file could not be read
};

}  // namespace yonder::graph

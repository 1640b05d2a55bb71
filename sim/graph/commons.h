// What the graphs of one world have in common: the variables that outlive any one agent, and the
// names by which the host and the graphs speak to each other. Any graph's file may add to these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/vocabulary.h"

namespace yonder::graph {

struct Variable {
  std::string name;
  ValueType type;
  float initial = 0;
  std::uint32_t slot = 0;  // its place on its board
  bool parameter = false;  // of the graph, so an interruption may give it
  bool required = false;   // a parameter with no default
};

struct Commons {
  Catalog<Variable> sector;  // content reads and writes them as `sector.NAME`
  Catalog<Variable> flags;   // and these as `flag.NAME`
  Catalog<Event> events;     // the vocabulary's, at the same positions, and then content's signals
  std::vector<std::string> intentions{""};  // public names; the first stands for none
  Catalog<NameSet> sets;

  std::vector<float> make_sector_board() const;
  // A value as content writes it ("30%", "true", "maul"), and back. Store a flag as this text: the
  // number behind a name changes with the content.
  std::string spell(const Variable& variable, float value) const;
  std::optional<float> parse(const Variable& variable, std::string_view text) const;
};

// World flags, as one sector knows them. The host makes them durable, and tells other sectors.
class Flags {
 public:
  virtual ~Flags() = default;
  // `flag.initial` until somebody writes it.
  virtual float read(const Variable& flag) const = 0;
  // Called only with a new value, which `read` must give from then on.
  virtual void write(const Variable& flag, float value) = 0;
};

}  // namespace yonder::graph

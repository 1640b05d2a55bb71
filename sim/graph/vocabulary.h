// What a graph can ask and do. The graph knows no game: whoever runs it supplies the facts that
// conditions read and the leaves that act, as plain functions over its own kind of Agent.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/core/catalog.h"

namespace yonder::graph {

enum class Status : std::uint8_t { running, success, failure, error };

// Every value is a float at run time; types exist to catch mistakes at load.
enum class Type : std::uint8_t {
  boolean,
  number,    // counts and metres
  fraction,  // written as 30%, held as 0.3
  duration,  // written as 1.5s, held in ticks
  name,      // of a definition or a choice, held as its index; for parameters only
};

// The base of whatever a graph runs for.
struct Agent {};

struct Parameter {
  std::string name;
  Type type = Type::number;
  std::optional<float> fallback;  // none when content must give it
  std::string names;              // for Type::name: which set, such as "skill"
};

struct Fact {
  std::string name;  // such as "self.health", or "can_use" for can_use(maul)
  Type type = Type::number;
  float (*read)(const Agent& agent, std::span<const float> arguments) = nullptr;
  std::vector<Parameter> parameters;
};

struct Call {
  Agent& agent;
  std::span<const float> arguments;  // in the order of the leaf's parameters
  bool starting;                     // false when the leaf was left running by the last tick
  std::uint32_t& scratch;            // the leaf's own, zero when it starts
};

struct Leaf {
  std::string name;
  std::vector<Parameter> parameters;
  Status (*tick)(const Call& call) = nullptr;
  void (*halt)(Agent& agent) = nullptr;  // told when a running leaf is interrupted; may be null
};

struct Vocabulary {
  Catalog<Fact> facts;
  Catalog<Leaf> leaves;
};

}  // namespace yonder::graph

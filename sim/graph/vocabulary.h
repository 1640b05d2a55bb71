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

// `error` is for the unexpected: it stops the whole graph, and is reported with the node's path.
enum class Status : std::uint8_t { running, success, failure, error };

// Every value is a float at run time; types exist to catch mistakes at load.
enum class Type : std::uint8_t {
  boolean,
  number,    // counts and metres
  fraction,  // written as 30%, held as 0.3
  duration,  // written as 1.5s, held in ticks
  name,      // a member of a NameSet, held as its index
};

struct ValueType {
  Type type = Type::number;
  std::string names;  // for Type::name: which set
  bool operator==(const ValueType&) const = default;
};

// The base of whatever a graph runs for.
struct Agent {};

struct Parameter {
  std::string name;
  Type type = Type::number;
  std::optional<float> fallback;  // none when content must give it
  std::string names;              // for Type::name: which set, such as "skill"
  bool output = false;            // a leaf's result, for which content may name a variable
  bool never_negative = false;    // checked where content writes a constant
};

constexpr std::size_t max_parameters = 8;

// The choices for a value of Type::name, such as {"pace", {"walk", "run"}}.
struct NameSet {
  std::string name;
  std::vector<std::string> members;
};

// Reading a fact changes nothing: a graph may read it any number of times, or skip it.
struct Fact {
  std::string name;  // such as "self.health", or "can_use" for can_use(maul)
  Type type = Type::number;
  float (*read)(const Agent& agent, std::span<const float> arguments) = nullptr;
  std::vector<Parameter> parameters;
  // In place of `read`, for a fact that is a float in the agent: its offsetof. That saves a call.
  std::optional<std::uint16_t> offset;
  std::string names;  // for Type::name: which set
};

struct Call {
  Agent& agent;
  std::span<const float> arguments;  // in the order of the leaf's parameters
  bool starting;                     // false when the leaf was left running by the last tick
  std::uint32_t& scratch;            // the leaf's own, zero when it starts; never holds a ref
  float* outputs = nullptr;          // in the same order, for a leaf that has output parameters
};

struct Leaf {
  std::string name;
  std::vector<Parameter> parameters;
  Status (*tick)(const Call& call) = nullptr;
  void (*halt)(Agent& agent) = nullptr;  // told when a running leaf is interrupted; may be null
};

// Something that happens to an agent, such as "damaged". The host tells of it with Graph::send.
struct Event {
  std::string name;
};

struct Vocabulary {
  Catalog<Fact> facts;
  Catalog<Leaf> leaves;
  Catalog<NameSet> sets;
  Catalog<Event> events;
};

}  // namespace yonder::graph

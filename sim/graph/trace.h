// Watching one agent think. Hand the same Trace to each of its ticks, and explain it when asked.
// A traced tick runs a copy of the graph with a probe on every node, so other ticks pay nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/graph.h"

namespace yonder::graph {

struct NodeTrace {
  std::optional<Status> status;  // what it last returned
  bool running = false;          // false, with Status::running, once it has been halted
  Tick tick = 0;                 // when it was last ticked or its condition read
  std::optional<bool> condition;
  std::optional<float> score;  // of a desire
  std::optional<Tick> entered_at;
  std::int64_t turn = 0;  // in which it was last ticked
  bool at_once = false;   // it then ended as soon as it was entered
};

constexpr std::size_t max_trace_steps = 200;

// A node was entered, or has ended.
struct TraceStep {
  Tick tick = 0;
  std::string path;
  std::optional<Status> status;  // `running` as it is entered, and none when it is halted
};

struct Trace {
  std::vector<NodeTrace> nodes;     // in the order of Graph::nodes
  std::vector<Trace> interruption;  // none or one
  // The latest, oldest first. A node that ends at once, as it did in the turn before, is left out.
  std::vector<TraceStep> log;
  std::int64_t turns = 0;  // ticks of the graph
  Tick last_turn = 0;
};

constexpr std::string_view interruption_prefix = "interruption/";

struct Explanation {
  struct Node {
    std::string path;
    NodeTrace trace;
  };
  struct Step {
    std::string task;
    bool done = false;
  };
  struct Plan {
    std::string path;
    std::vector<Step> steps;
  };

  std::vector<std::string> active;  // the running nodes that have no running child
  std::vector<Node> nodes;          // all that the trace has seen, each before its children
  std::vector<Argument> variables;  // the agent's, then the sector's and the flags
  std::vector<Plan> plans;
  std::string intention;
};

// The paths of an interruption's nodes begin with "interruption/".
Explanation explain(const Graph& graph, const State& state, const Trace& trace,
                    const Surroundings& surroundings);
// Whether the agent entered the node that has this path, in that tick.
bool was_entered(const Graph& graph, const State& state, const Trace& trace, std::string_view path,
                 Tick tick);
// Lines for a person to read.
std::string to_string(const Explanation& explanation);
std::string to_string(Status status);

}  // namespace yonder::graph

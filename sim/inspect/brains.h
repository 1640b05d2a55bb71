// Looking into a brain. Nothing here changes what the sector goes on to do.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/graph/trace.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Nothing for someone with no brain running. Nodes are listed only for one who is being traced.
std::optional<graph::Explanation> explain_brain(const SectorState& state, RecordId who);

// One graph as an agent runs it.
struct GraphRun {
  std::string name;
  graph::Graph graph;
  std::string prefix;                   // of its paths
  std::vector<graph::NodeTrace> nodes;  // in the order of Graph::nodes; none until it has a turn
  std::vector<std::string> active;
  std::vector<graph::Argument> blackboard;
  std::vector<graph::Explanation::Plan> plans;
};

struct BrainReport {
  std::string note;  // why no graph is running; empty while one is
  std::optional<GraphRun> own;
  std::optional<GraphRun> interruption;
  Tick last_turn = 0;
  std::vector<graph::TraceStep> log;
};

// Of any entity.
BrainReport report_brain(const SectorState& state, RecordId who);
// What it is seen to mean to do. May be empty.
std::string intention_of(const World& world, const Body& body);

// Whether a brain that is traced entered the node with this path in the sector's latest tick. The
// path of an interruption's node begins with "interruption/".
bool entered_node(const SectorState& state, RecordId who, std::string_view path);

// The sector's blackboard and the flags, named as content names them.
std::vector<graph::Argument> shared_variables(const SectorState& state);

// Whether a graph that is only a condition holds for somebody with a body.
bool holds_for(const SectorState& state, const Body& body, const graph::Graph& condition);

}  // namespace yonder::inspect

#include "sim/brain/watching.h"

#include <fmt/core.h>

#include <memory>

#include "sim/combat/reasons.h"

namespace yonder::brain {
namespace {

std::string_view cause_at(const graph::NodeInfo& node) {
  return node.kind == "plan" ? "the search used up the plan's 'budget'; raise it, or look for a "
                               "task that recurs without end"
                             : "a value passed a billion, or a leaf met something unexpected";
}

}  // namespace

graph::Trace* trace_of(SectorState& state, const Body& body) {
  const auto found = state.traces.find(body.id);
  return found == state.traces.end() ? nullptr : &found->second;
}

combat::Reasons* reasons_if_traced(SectorState& state, const Body& body) {
  if (!trace_of(state, body)) return nullptr;
  std::shared_ptr<combat::Reasons>& reasons = state.reasons[body.id];
  if (!reasons) reasons = std::make_shared<combat::Reasons>();
  return reasons.get();
}

void report_error(SectorState& state, const GraphDef& definition, const graph::Outcome& outcome) {
  if (outcome.status != graph::Status::error) return;
  const graph::NodeInfo& node = *outcome.failed;
  state.reports.push_back(fmt::format("{}:{}: graph '{}' met an error at {}: {}", node.where.file,
                                      node.where.line, definition.name, node.path, cause_at(node)));
}

}  // namespace yonder::brain

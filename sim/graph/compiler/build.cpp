#include "sim/graph/compiler/build.h"

#include <fmt/core.h>

#include <utility>

#include "sim/graph/runtime/probe.h"

namespace yonder::graph {

std::uint32_t Build::add_nodes(std::size_t count, std::uint32_t parent) {
  const auto first = static_cast<std::uint32_t>(nodes.size());
  nodes.resize(first + count);
  program.infos.resize(first + count, {.parent = parent});
  program.captions.resize(first + count);
  return first;
}

std::uint32_t Build::add_words(std::uint32_t count) {
  program.word_count += count;
  return program.word_count - count;
}

Expression Build::add_variable(Variable variable) {
  variable.slot = add_kept();
  program.blackboard.push_back(variable);
  return {.op = Op::variable, .type = std::move(variable.type), .index = variable.slot};
}

bool Build::is_too_large(const Where& where) {
  // Calls count as visits, since a subgraph can call others and add no node.
  const bool too_many = nodes.size() > max_graph_nodes || ++visits > 4 * max_graph_nodes;
  if (!too_many && depth <= max_graph_depth) return false;
  if (!std::exchange(abandoned, true))
    library.error(where, too_many
                             ? fmt::format("with its subgraphs, the graph has more than {} nodes",
                                           max_graph_nodes)
                             : fmt::format("with its subgraphs, the graph nests more than {} deep",
                                           max_graph_depth));
  return true;
}

std::shared_ptr<const Program> Build::finish() {
  program.nodes.assign(nodes.begin(), nodes.end());
  program.commons = library.commons;
  add_probes(program);
  return std::make_shared<const Program>(std::move(program));
}

}  // namespace yonder::graph

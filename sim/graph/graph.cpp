#include "sim/graph/graph.h"

#include "sim/graph/runtime/run.h"

namespace yonder::graph {

State Graph::make_state() const {
  return {std::vector<std::uint32_t>(program_ ? 1 + program_->word_count : 0)};
}

Outcome Graph::tick(Agent& agent, State& state, Tick now, Random& random) const {
  if (!program_) return {};
  require(state.words.size() == 1 + program_->word_count, "a state belongs to its graph");
  Run run{*program_, agent, state.words.data() + 1, random, static_cast<std::uint32_t>(now)};
  const Node& root = program_->nodes.front();
  const Status status = graph::tick(root, run, !state.words.front());
  state.words.front() = status == Status::running;
  return {status, run.failed ? static_cast<std::uint32_t>(run.failed - &root) : 0};
}

std::string Graph::path_of(std::uint32_t node) const {
  return program_ && node < program_->infos.size() ? program_->infos[node].path : "";
}

}  // namespace yonder::graph

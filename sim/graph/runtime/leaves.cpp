// The nodes that run no children.
#include <array>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

inline Status call_leaf(const Node& node, Run& run, bool starting, const float* arguments,
                        float* outputs) {
  std::uint32_t& scratch = run.words[node.word];
  scratch &= static_cast<std::uint32_t>(starting) - 1;  // a branch here would be hard to predict
  const Status status =
      node.leaf_tick({run.agent, {arguments, node.value_count}, starting, scratch, outputs});
  return status == Status::error ? fail_at(node, run) : status;
}

Status tick_constant_leaf(const Node& node, Run& run, bool starting) {
  return call_leaf(node, run, starting, run.program.constants.data() + node.first_value, nullptr);
}

void halt_leaf(const Node& node, Run& run) {
  if (node.leaf_halt) node.leaf_halt(run.agent);
}

Status tick_leaf(const Node& node, Run& run, bool starting) {
  std::array<float, max_parameters> arguments{};
  for (std::uint32_t at = 0; at < node.value_count; ++at) arguments[at] = value_of(node, at, run);
  std::array<float, max_parameters> outputs = arguments;
  const Status status = call_leaf(node, run, starting, arguments.data(), outputs.data());
  for (const Node& output : node.children()) {
    if (store(output, outputs[output.word], run) != Status::error) continue;
    if (status == Status::running) halt_leaf(node, run);
    return Status::error;
  }
  return status;
}

Status tick_condition(const Node& node, Run& run, bool) {
  return holds(node.condition, run) ? Status::success : Status::failure;
}

Status tick_fixed(const Node& node, Run&, bool) {
  return node.result;
}

Status tick_wait(const Node& node, Run& run, bool starting) {
  std::uint32_t& end = run.words[node.word];
  if (starting) {
    const std::uint32_t shortest = whole(value_of(node, 0, run));
    const std::uint32_t longest = whole(value_of(node, 1, run));
    end = run.now() + shortest;
    if (longest > shortest)
      end += static_cast<std::uint32_t>(run.surroundings.random.below(longest - shortest + 1));
  }
  return has_come(end, run) ? Status::success : Status::running;
}

Status tick_assign(const Node& node, Run& run, bool) {
  return store(node, value_of(node, 0, run), run);
}

Status tick_raise(const Node& node, Run& run, bool) {
  run.state.events |= std::uint64_t{1} << node.slot;
  return Status::success;
}

}  // namespace

void halt_nothing(const Node&, Run&) {}

const Behaviour behaviours::constant_leaf{tick_constant_leaf, halt_leaf};
const Behaviour behaviours::leaf{tick_leaf, halt_leaf};
const Behaviour behaviours::condition{tick_condition, halt_nothing};
const Behaviour behaviours::fixed{tick_fixed, halt_nothing};
const Behaviour behaviours::wait{tick_wait, halt_nothing};
const Behaviour behaviours::assign{tick_assign, halt_nothing};
const Behaviour behaviours::raise{tick_raise, halt_nothing};

}  // namespace yonder::graph

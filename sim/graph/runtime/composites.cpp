// The nodes that run their children one at a time.
#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

// A sequence goes on after a success, and a selector after a failure.
template <Status goes_on>
Status tick_resuming(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  for (current = starting ? 0 : current; current < node.child_count; ++current) {
    const Status status = tick(node.child(current), run, starting);
    if (status != goes_on) return status;
    starting = true;
  }
  return goes_on;
}

void halt_current(const Node& node, Run& run) {
  halt(node.child(run.words[node.word]), run);
}

}  // namespace

const Behaviour behaviours::sequence{tick_resuming<Status::success>, halt_current};
const Behaviour behaviours::selector{tick_resuming<Status::failure>, halt_current};

}  // namespace yonder::graph

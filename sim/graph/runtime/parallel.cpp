// The nodes that run several children in the same tick.
#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

void halt_parallel(const Node& node, Run& run) {
  for (std::uint32_t at = 0; at < node.child_count; ++at)
    if (run.words[node.word] >> at & 1) halt(node.child(at), run);
}

Status verdict(const Node& node, std::uint32_t successes, std::uint32_t failures, const Run& run) {
  if (node.option && successes + failures < node.child_count) return Status::running;
  const std::uint32_t succeed_at = whole(value_of(node, 0, run));
  const std::uint32_t fail_at = whole(value_of(node, 1, run));
  if (failures >= fail_at || node.child_count - failures < succeed_at) return Status::failure;
  return successes >= succeed_at ? Status::success : Status::running;
}

Status tick_parallel(const Node& node, Run& run, bool starting) {
  std::uint32_t& running = run.words[node.word];
  std::uint32_t& successes = run.words[node.word + 1];
  std::uint32_t& failures = run.words[node.word + 2];
  if (starting) running = successes = failures = 0;
  for (std::uint32_t at = 0; at < node.child_count; ++at) {
    const std::uint32_t bit = 1U << at;
    if (!starting && !(running & bit)) continue;
    Status status = tick(node.child(at), run, starting);
    running = status == Status::running ? running | bit : running & ~bit;
    if (is_verdict(status)) {
      ++(status == Status::success ? successes : failures);
      status = verdict(node, successes, failures, run);
    }
    if (status == Status::running) continue;
    halt_parallel(node, run);
    return status;
  }
  return Status::running;
}

void halt_background(const Node& node, Run& run) {
  if (run.words[node.word]) halt(node.child(1), run);
}

void halt_with_background(const Node& node, Run& run) {
  halt(node.child(), run);
  halt_background(node, run);
}

Status tick_with_background(const Node& node, Run& run, bool starting) {
  std::uint32_t& background_runs = run.words[node.word];
  if (starting) background_runs = 0;
  if (const Status main = tick(node.child(), run, starting); main != Status::running) {
    halt_background(node, run);
    return main;
  }
  const Status background = tick(node.child(1), run, !background_runs);
  background_runs = background == Status::running;
  if (background != Status::error) return Status::running;
  halt(node.child(), run);
  return background;
}

}  // namespace

const Behaviour behaviours::parallel{tick_parallel, halt_parallel};
const Behaviour behaviours::with_background{tick_with_background, halt_with_background};

}  // namespace yonder::graph

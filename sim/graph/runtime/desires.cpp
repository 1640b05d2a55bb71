// Belief, desire, intention. The best-scored desire becomes the intention, and is held until it is
// met, becomes impossible, or a rival outscores it by the margin, so that an agent does not dither.
#include <algorithm>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"
#include "sim/graph/trace.h"

namespace yonder::graph {
namespace {

// Of equal scores the first wins.
std::uint32_t choose(const Node& node, std::uint32_t held, Run& run) {
  std::uint32_t best = no_child;
  float best_score = 0;
  float held_score = 0;
  bool still_possible = false;
  for (std::uint32_t at = 0; at < node.child_count; ++at) {
    const Node& desire = node.child(at);
    if (!holds(desire.condition, run)) continue;
    const float score = value_of(desire, 0, run);
    if (run.trace) run.trace->nodes[run.index_of(desire)].score = score;
    if (at == held) {
      held_score = score;
      still_possible = true;
    } else if (score > best_score) {
      best = at;
      best_score = score;
    }
  }
  const bool outscored = best != no_child && best_score > held_score * (1 + value_of(node, 0, run));
  return still_possible && !outscored ? held : best;
}

Status tick_desires(const Node& node, Run& run, bool starting) {
  std::uint32_t& held = run.words[node.word];
  if (starting) held = no_child;
  if (held != no_child && holds(node.child(held).child(1).condition, run)) {
    halt_current_child(node, run);
    return Status::success;
  }
  // A desire that fails rests for a tick at least, so each is tried once.
  for (std::uint32_t tries = 0; tries < node.child_count; ++tries) {
    const std::uint32_t chosen = choose(node, held, run);
    const bool changing = chosen != held;
    if (changing && held != no_child) halt_current_child(node, run);
    if (chosen == no_child) break;
    held = chosen;
    const Node& desire = node.child(chosen);
    if (const Status status = tick(desire, run, changing); status != Status::failure) return status;
    begin_cooldown(desire.word, std::max(1U, whole(value_of(desire, 1, run))), run);
    held = no_child;
  }
  return Status::failure;
}

}  // namespace

const Behaviour behaviours::desires{tick_desires, halt_current_child};

}  // namespace yonder::graph

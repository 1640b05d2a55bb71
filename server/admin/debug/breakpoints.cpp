#include "server/admin/debug/breakpoints.h"

#include <fmt/core.h>

#include "server/admin/inspect/tracing.h"
#include "sim/inspect/brains.h"

namespace yonder::admin {

void Breakpoints::ticked(Visit& visit, const Outputs& /*outputs*/) {
  hit_.reset();
  if (all_.empty() || all(visit.now()).empty()) return;
  for (Breakpoint& breakpoint : all_) {
    visit.lookout<Tracing>().keep(visit, breakpoint.who);
    if (!inspect::entered_node(visit.sector().state(), breakpoint.who, breakpoint.node)) continue;
    ++breakpoint.hits;
    hit_ = breakpoint;
  }
  if (!hit_) return;
  const std::optional<Hold>& hold = visit.debugging().hold();
  visit.debugging().set_hold(Hold{fmt::format("{} entered {}", hit_->who.value, hit_->node),
                                  hold ? hold->until : visit.now() + usual_hold});
}

bool Breakpoints::set(Visit& visit, Breakpoint breakpoint) {
  clear(breakpoint.who, breakpoint.node);
  if (all(visit.now()).size() == max_breakpoints) return false;
  visit.lookout<Tracing>().keep(visit, breakpoint.who);
  all_.push_back(std::move(breakpoint));
  return true;
}

void Breakpoints::clear(RecordId who, const std::string& node) {
  std::erase_if(all_, [&](const Breakpoint& it) {
    return (!who || it.who == who) && (node.empty() || it.node == node);
  });
}

const std::vector<Breakpoint>& Breakpoints::all(Instant now) {
  std::erase_if(all_, [&](const Breakpoint& it) { return it.lapses_at <= now; });
  return all_;
}

}  // namespace yonder::admin

#include "server/admin/inspect/tracing.h"

#include <utility>

#include "sim/state/sector_state.h"

namespace yonder::admin {

void Tracing::keep(Visit& visit, RecordId who) {
  Sector& sector = visit.sector();
  end_inherited(sector);
  std::erase_if(asked_, [&](const Asked& asked) { return asked.who == who; });
  if (asked_.size() == max_traced) {
    sector.untrace(asked_.front().who);
    asked_.erase(asked_.begin());
  }
  asked_.push_back({who, sector.state().now.tick});
  sector.trace(who);
}

void Tracing::ticked(Visit& visit, const Outputs& outputs) {
  end_inherited(visit.sector());
  while (!asked_.empty() && outputs.frame.tick - asked_.front().at >= trace_lasts_ticks) {
    visit.sector().untrace(asked_.front().who);
    asked_.erase(asked_.begin());
  }
}

// A sector that has adopted new content outlives its lookouts.
void Tracing::end_inherited(Sector& sector) {
  if (std::exchange(begun_, true)) return;
  while (!sector.state().traces.empty()) sector.untrace(sector.state().traces.begin()->first);
}

}  // namespace yonder::admin

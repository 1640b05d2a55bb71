#include "sim/inspect/census.h"

#include "sim/far/queue.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

Census take_census(const SectorState& state) {
  Census census{.queued = static_cast<std::int32_t>(state.admissions.queue.size())};
  for (const Body& body : state.bodies) {
    if (!body.is_player()) continue;
    if (state.records.get<PlayerRecord>(body.id).online) ++census.players;
    census.player_is_fighting |= body.in_combat;
  }
  census.full = census.queued > 0 || far::free_seats(state) <= 0;
  return census;
}

}  // namespace yonder::inspect

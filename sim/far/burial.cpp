#include "sim/far/burial.h"

#include <algorithm>

#include "sim/far/mortality.h"
#include "sim/far/posts.h"
#include "sim/far/travel.h"

namespace yonder::far {

void grow_old(SectorState& state, RecordId id) {
  if (!is_protected(state, id)) {
    kill(state, id, {}, cause_of_old_age);
    return;
  }
  auto& person = state.records.change<PersonRecord>(id);
  person.dies_at = state.now.time + game_day;
  continue_journey(state, *state.itineraries.find(id), person);
}

void await_burial(SectorState& state, RecordId id) {
  state.due.set(id, state.now.time + burial_after);
}

void bury(SectorState& state, RecordId id) {
  // A sector that is catching up may not have committed the death yet.
  if (state.bodies.find(id) || std::ranges::count(state.changes.deaths, id, &Death::victim) > 0)
    await_burial(state, id);
  else
    state.records.remove(id);
}

}  // namespace yonder::far

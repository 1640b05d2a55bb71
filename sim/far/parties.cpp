#include "sim/far/parties.h"

#include "sim/society/parties.h"

namespace yonder::far {

void settle_party(SectorState& state, RecordId id) {
  const auto& party = state.records.get<PartyRecord>(id);
  if (party.members.empty()) {
    state.due.set(id, never);
    state.records.destroy(id);
  } else {
    state.due.set(id, society::party_due(state.now, party));
  }
}

void attend_to_party(SectorState& state, RecordId id) {
  society::attend_to_party(state.now, state.changes, state.records.change<PartyRecord>(id));
  settle_party(state, id);
}

}  // namespace yonder::far

#include "sim/far/agenda.h"

#include "sim/far/burial.h"
#include "sim/far/containers.h"
#include "sim/far/parties.h"
#include "sim/far/posts.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/society/flags.h"

namespace yonder::far {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

void attend_to(SectorState& state, RecordId id) {
  if (const auto* person = state.records.find<PersonRecord>(id)) {
    if (!person->health.alive())
      bury(state, id);
    else if (person->dies_at <= state.now.time)
      grow_old(state, id);
    else
      continue_journey(state, id);
  } else if (id.type() == RecordType::monster) {
    respawn(state, id);
  } else if (id.type() == RecordType::container) {
    attend_to_container(state, id);
  } else if (id.type() == RecordType::party) {
    attend_to_party(state, id);
  } else if (id.type() == RecordType::pool) {
    attend_to_pool(state, id);
  } else if (id.type() == RecordType::flags) {
    society::share_flags(state.now, state.changes, state.records.change<FlagsRecord>(id));
  } else {
    attend_to_post(state, id);
  }
}

}  // namespace

void run_due_events(SectorState& state, GameTime until) {
  state.spaces.allow_searches(search_steps_per_tick);
  for (int events = 0; state.due.next() <= until; ++events) {
    if (events == max_events_per_tick || !state.spaces.may_search()) return;
    state.now.time = std::max(state.now.time, state.due.next());
    attend_to(state, state.due.pop());
  }
  state.now.time = std::max(state.now.time, until);
}

}  // namespace yonder::far

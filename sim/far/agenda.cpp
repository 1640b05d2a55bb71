#include "sim/far/agenda.h"

#include <algorithm>

#include "sim/far/burial.h"
#include "sim/far/containers.h"
#include "sim/far/events/events.h"
#include "sim/far/foresight.h"
#include "sim/far/knowledge/inquest.h"
#include "sim/far/meetings.h"
#include "sim/far/parties.h"
#include "sim/far/posts.h"
#include "sim/far/quests/gazette.h"
#include "sim/far/rethinking.h"
#include "sim/far/spawns.h"
#include "sim/far/tidings.h"
#include "sim/far/travel.h"
#include "sim/far/working.h"
#include "sim/society/flags.h"

namespace yonder::far {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

GameTime next_in_any_queue(const SectorState& state) {
  return std::min({state.due.next(), state.itineraries.next_turn(), next_clash(state)});
}

// It is nearly always where it was last time.
const PersonRecord& person_of(const SectorState& state, Itinerary& itinerary) {
  const std::span<const PersonRecord> people = state.records.all<PersonRecord>();
  if (itinerary.record_hint >= people.size() || people[itinerary.record_hint].id != itinerary.id) {
    itinerary.record_hint =
        static_cast<std::uint32_t>(&state.records.get<PersonRecord>(itinerary.id) - people.data());
  }
  return people[itinerary.record_hint];
}

void attend_to_person(SectorState& state, Itinerary& itinerary) {
  const PersonRecord& person = person_of(state, itinerary);
  fetch_for_coming_turns(state);
  if (person.dies_at <= state.now.time)
    grow_old(state, person.id);
  else
    continue_journey(state, itinerary, person);
}

// The living have their turns among the itineraries, and come here only for their tasks.
void attend_to(SectorState& state, RecordId id) {
  if (id.type() == RecordType::person) {
    (state.itineraries.find(id) ? pursue_tasks : bury)(state, id);
  } else if (id.type() == RecordType::monster) {
    (state.records.get<MonsterRecord>(id).spawn ? respawn : bury)(state, id);
  } else if (id.type() == RecordType::container) {
    attend_to_container(state, id);
  } else if (id.type() == RecordType::party) {
    attend_to_party(state, id);
  } else if (id.type() == RecordType::pool) {
    attend_to_pool(state, id);
  } else if (id.type() == RecordType::event) {
    attend_to_event(state, id);
  } else if (id.type() == RecordType::news) {
    attend_to_news(state, id);
  } else if (id.type() == RecordType::gazette) {
    attend_to_gazette(state);
  } else if (id.type() == RecordType::inquest) {
    attend_to_inquest(state, id);
  } else if (id.type() == RecordType::flags) {
    society::share_flags(state.now, state.changes, state.records.change<FlagsRecord>(id));
  } else {
    attend_to_post(state, id);
  }
}

}  // namespace

GameTime next_due(const SectorState& state) {
  // A flag that was set late in a tick is noticed in the next.
  if (state.itineraries.flags != state.flags) return state.now.time;
  return next_in_any_queue(state);
}

void run_due_events(SectorState& state, GameTime until) {
  state.spaces.allow_searches(search_steps_per_tick);
  for (int events = 0;; ++events) {
    notice_flags(state);
    const GameTime due = next_in_any_queue(state);
    if (due > until) break;
    if (events == max_events_per_tick || !state.spaces.may_search()) return;
    state.now.time = std::max(state.now.time, due);
    if (due == state.due.next())
      attend_to(state, state.due.pop());
    else if (due == state.itineraries.next_turn())
      attend_to_person(state, state.itineraries.take_turn());
    else
      attend_to_clash(state);
  }
  state.now.time = std::max(state.now.time, until);
}

}  // namespace yonder::far

#include "sim/far/foresight.h"

namespace yonder::far {
namespace {

constexpr std::size_t cache_line_bytes = 64;

template <class T>
void fetch(const T& object) {
  const auto* bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < sizeof(T); at += cache_line_bytes) __builtin_prefetch(bytes + at);
  __builtin_prefetch(bytes + sizeof(T) - 1);
}

// It may be another's, or none, which costs only the fetch.
const PersonRecord* likely_record(const SectorState& state, const Itinerary& itinerary) {
  const std::span<const PersonRecord> people = state.records.all<PersonRecord>();
  return itinerary.record_hint < people.size() ? &people[itinerary.record_hint] : nullptr;
}

void fetch_place(const SectorState& state, PlaceRef place) {
  fetch(state.now.world.schedules.spots[place.index]);
  fetch(state.now.world.atlas.places[place].map);
  state.itineraries.claims.prefetch(place.index);
}

void fetch_record_and_leg(const SectorState& state, const Itinerary& itinerary) {
  if (const PersonRecord* person = likely_record(state, itinerary)) fetch(*person);
  fetch(state.itineraries.legs[itinerary.leg]);
  fetch_place(state, itinerary.place);
  for (const std::uint32_t slot : {itinerary.previous, itinerary.next})
    if (slot != nobody) fetch(state.itineraries.all()[slot].next);
}

void fetch_roles_and_spot(const SectorState& state, const Itinerary& itinerary) {
  if (const PersonRecord* person = likely_record(state, itinerary)) {
    for (const Appointment& appointment : person->appointments) fetch(appointment);
    if (person->home) fetch_place(state, person->home);
  }
  fetch(state.now.world.schedules.spots[itinerary.place.index].points[itinerary.spot]);
  fetch(state.now.world.schedules.spots[itinerary.place.index].points.front());
}

}  // namespace

void fetch_for_coming_turns(const SectorState& state) {
  const Itineraries& itineraries = state.itineraries;
  if (const Itinerary* third = itineraries.ahead(3)) fetch(*third);
  if (const Itinerary* second = itineraries.ahead(2); second && second->leg)
    fetch_record_and_leg(state, *second);
  if (const Itinerary* next = itineraries.ahead(1); next && next->leg)
    fetch_roles_and_spot(state, *next);
}

}  // namespace yonder::far

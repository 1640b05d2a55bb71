#include "sim/far/foresight.h"

#include <algorithm>
#include <span>
#include <utility>
#include <variant>

#include "sim/core/cache.h"
#include "sim/society/schedule.h"

namespace yonder::far {
namespace {

// It may be another's, or none, which costs only the fetch.
const PersonRecord* likely_record(const SectorState& state, const Itinerary& itinerary) {
  const std::span<const PersonRecord> people = state.records.all<PersonRecord>();
  return itinerary.record_hint < people.size() ? &people[itinerary.record_hint] : nullptr;
}

const SharedLeg* likely_leg(const SectorState& state, const Itinerary& itinerary) {
  const Legs& legs = state.itineraries.legs;
  const LegRef sequel = legs[itinerary.leg].sequel;
  return sequel ? &legs[sequel] : nullptr;
}

void fetch_spot(const SectorState& state, const PlaceSpots& place, SpotNumber spot) {
  if (spot >= place.points.size()) return;
  prefetch(place.points[spot]);
  state.itineraries.claims.prefetch(place, spot);
}

void fetch_record_and_leg(const SectorState& state, const Itinerary& itinerary) {
  if (const PersonRecord* person = likely_record(state, itinerary)) prefetch(*person);
  prefetch(state.itineraries.legs[itinerary.leg]);
  prefetch(state.now.world.schedules.spots[itinerary.place.index]);
  for (const std::uint32_t slot : {itinerary.previous, itinerary.next})
    if (slot != nobody) prefetch(state.itineraries.all()[slot].next);
}

void fetch_roles_and_origin(const SectorState& state, const Itinerary& itinerary) {
  if (const PersonRecord* person = likely_record(state, itinerary)) {
    for (const Appointment& appointment : person->appointments) prefetch(appointment);
  }
  fetch_spot(state, state.now.world.schedules.spots[itinerary.place.index], itinerary.spot);
  if (const SharedLeg* leg = likely_leg(state, itinerary)) prefetch(*leg);
}

void fetch_destination(const SectorState& state, const Itinerary& itinerary) {
  const SharedLeg* leg = likely_leg(state, itinerary);
  if (!leg) return;
  if (leg->to.spots) prefetch(*leg->to.spots);
  if (leg->newest != nobody) prefetch(state.itineraries.all()[leg->newest].previous);
}

// Whoever goes back to where they came from tends to get the spot that they had.
void fetch_spot_there(const SectorState& state, const Itinerary& itinerary) {
  const SharedLeg* leg = likely_leg(state, itinerary);
  if (leg && leg->to.spots) fetch_spot(state, *leg->to.spots, itinerary.from_spot);
}

}  // namespace

void put_in_order_of_turns(const Moment& start, std::vector<Record>& records) {
  std::vector<std::pair<GameSpan, std::size_t>> order;
  order.reserve(records.size());
  for (const Record& record : records) {
    const auto* person = std::get_if<PersonRecord>(&record);
    order.emplace_back(person ? society::lateness_of(start, person->id) : GameSpan{}, order.size());
  }
  std::ranges::sort(order);
  // Copies, so that what each has on the heap is allocated in that order too.
  std::vector<Record> ordered;
  ordered.reserve(records.size());
  for (const auto& [lateness, index] : order) ordered.push_back(records[index]);
  records = std::move(ordered);
}

void fetch_for_coming_turns(const SectorState& state) {
  const auto walker = [&](std::size_t others) {
    const Itinerary* itinerary = state.itineraries.ahead(others);
    return itinerary && itinerary->leg ? itinerary : nullptr;
  };
  if (const Itinerary* soon = state.itineraries.ahead(4)) prefetch(*soon);
  if (const Itinerary* soon = walker(3)) fetch_record_and_leg(state, *soon);
  if (const Itinerary* soon = walker(2)) fetch_roles_and_origin(state, *soon);
  if (const Itinerary* soon = walker(1)) fetch_destination(state, *soon);
  if (const Itinerary* soon = walker(0)) fetch_spot_there(state, *soon);
}

}  // namespace yonder::far

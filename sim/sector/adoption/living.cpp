// What an adoption does to people and monsters that a load would not.
#include <algorithm>

#include "sim/far/presence.h"
#include "sim/inspect/entities.h"
#include "sim/sector/adoption/handover.h"
#include "sim/society/schedule.h"
#include "sim/state/codec.h"

namespace yonder::adoption {
namespace {

// A load would walk their day again by the new schedule, and they would leap. This is not stored,
// since that would write every person, and the stored location serves for recovery as it did.
void set_out_from_here(Handover& handover, PersonRecord& person) {
  const SectorState& old = handover.old;
  if (!old.itineraries.find(person.id)) return;
  const Location was = far::location_of(old, person.id, old.now.time);
  const MapRef map = handover.names.counterpart(was.map);
  if (!map) return;
  person.location = {map, was.position};
  person.located_at = old.now.time;
  if (handover.is_edited(map))
    person.location.position = far::on_open_ground(handover.next, person.location, person.kind);
}

// Those who are dead for good are not loaded.
void add_the_unburied(const Handover& handover, std::vector<Record>& records) {
  const SectorState& old = handover.old;
  for (const Body& body : old.bodies) {
    if (body.alive() || body.is_minion() || !handover.map_here(body.location.map) ||
        std::ranges::count(records, body.id, id_of) > 0)
      continue;
    try {
      const Row row = encode(old.now.world, old.records.copy(body.id));
      records.push_back(decode(handover.next.now.world, row));
    } catch (const DecodeError&) {
      continue;  // it names something that is gone, so the corpse goes early
    }
  }
}

template <class T>
void rescale_all(Handover& handover) {
  for (const T& record : handover.next.records.all<T>()) {
    if (!record.health.alive() || !handover.old.records.has(record.id)) continue;
    const float was = inspect::stats_from_record(handover.old, record.id)[stat::health];
    const float full = inspect::stats_from_record(handover.next, record.id)[stat::health];
    if (full == was) continue;
    const float fraction = std::min(record.health.points / was, 1.0F);
    handover.next.records.change<T>(record.id).health.points = fraction * full;
  }
}

}  // namespace

void prepare_records(Handover& handover, std::vector<Record>& records) {
  for (Record& record : records)
    if (auto* person = std::get_if<PersonRecord>(&record)) set_out_from_here(handover, *person);
  add_the_unburied(handover, records);
}

// Whoever's errand is as it was then finds that they have a spot for it already.
void keep_spots(Handover& handover, std::span<const RecordId> people) {
  const World& before = handover.old.now.world;
  const World& world = handover.next.now.world;
  Itineraries& itineraries = handover.next.itineraries;
  for (const RecordId id : people) {
    const Itinerary* was = handover.old.itineraries.find(id);
    if (!was || !was->has_claim || was->idle) continue;
    const PlaceRef place = handover.names.counterpart(was->place);
    if (!place || world.sector_of(place) != handover.next.now.sector) continue;
    const ActivityRef activity = handover.names.counterpart(was->activity);
    const SpotRange suitable = society::spots_for(world, place, activity);
    const PlaceSpots& spots = world.schedules.spots[place.index];
    if (was->spot < suitable.first || was->spot >= suitable.first + suitable.count ||
        spots.points[was->spot] != before.schedules.spots[was->place.index].points[was->spot])
      continue;
    Itinerary& itinerary = itineraries.find_or_add(id);
    itinerary.ends = was->ends;
    itinerary.place = place;
    itinerary.activity = activity;
    itinerary.spot = was->spot;
    itinerary.has_claim = true;
    itineraries.claims.take(spots, was->spot);
  }
}

void rescale_health(Handover& handover) {
  rescale_all<MonsterRecord>(handover);
  rescale_all<PersonRecord>(handover);
}

}  // namespace yonder::adoption

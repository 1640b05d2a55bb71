#include "sim/far/errands.h"

#include <optional>

#include "sim/society/schedule.h"

namespace yonder::far {
namespace {

constexpr GameSpan dead_of_night = 3 * game_hour;

const PlaceSpots& spots_of(const SectorState& state, PlaceRef place) {
  return state.now.world.schedules.spots[place.index];
}

void claim(SectorState& state, Itinerary& itinerary, SpotNumber spot) {
  state.itineraries.claims.take(spots_of(state, itinerary.place), spot);
  itinerary.spot = spot;
  itinerary.has_claim = true;
}

void claim_spot(SectorState& state, Itinerary& itinerary, const Errand& errand) {
  const Claims& claims = state.itineraries.claims;
  const PlaceSpots& spots = spots_of(state, errand.place);
  std::optional<SpotNumber> spot =
      claims.free_in(spots, errand.suitable, errand.favourite - errand.suitable.first);
  if (!spot) {
    const std::uint64_t whim = itinerary.id.value;
    itinerary.idle = true;
    itinerary.retries = true;
    spot = claims.free_in(spots, spots.plain, whim);
    if (!spot) spot = claims.free_in(spots, spots.fringe, whim);
    // With all taken they must share one.
    itinerary.spot = static_cast<SpotNumber>(spots.plain.first + whim % spots.plain.count);
  }
  if (spot) claim(state, itinerary, *spot);
}

bool keeps_spot(const Itinerary& itinerary, const Errand& errand) {
  const bool roams = errand.entry && errand.entry->stay > GameSpan{};
  return itinerary.has_claim && !itinerary.idle && itinerary.place == errand.place &&
         itinerary.activity == errand.activity && (!roams || itinerary.ends == errand.end);
}

}  // namespace

Outlook outlook_of(const SectorState& state, const PersonRecord* person, GameTime time) {
  return {{}, state.now, time, person, state.flags, &state.records};
}

Errand errand_of(const SectorState& state, const PersonRecord& person, GameTime time) {
  return society::errand_at(outlook_of(state, &person, time));
}

GameTime anchor_before(GameTime time) {
  return time - since_midnight(time - dead_of_night);
}

void take_up(SectorState& state, Itinerary& itinerary, const Errand& errand) {
  const bool stays = keeps_spot(itinerary, errand);
  if (!stays) give_up_spot(state, itinerary);
  itinerary.ends = errand.end;
  itinerary.place = errand.place;
  itinerary.activity = errand.activity;
  itinerary.role = errand.role;
  itinerary.anchors = anchor_before(errand.end - GameSpan{1}) >= errand.start;
  itinerary.stale = false;
  itinerary.heedless = errand.entry && errand.entry->ignores_combat;
  if (errand.duty != Duty::none) state.due.set(itinerary.id, state.now.time);
  if (stays) return;
  itinerary.spot = errand.favourite;
  itinerary.idle = false;
  itinerary.retries = false;
  if (errand.end > state.now.time &&
      state.now.world.atlas.sector_of(spots_of(state, errand.place).map) == state.now.sector)
    claim_spot(state, itinerary, errand);
}

bool find_better_spot(SectorState& state, Itinerary& itinerary) {
  const std::optional<SpotNumber> spot = state.itineraries.claims.free_in(
      spots_of(state, itinerary.place),
      society::spots_for(state.now.world, itinerary.place, itinerary.activity), itinerary.id.value);
  if (!spot) return false;
  give_up_spot(state, itinerary);
  claim(state, itinerary, *spot);
  itinerary.idle = false;
  itinerary.retries = false;
  return true;
}

void give_up_spot(SectorState& state, Itinerary& itinerary) {
  if (itinerary.has_claim)
    state.itineraries.claims.release(spots_of(state, itinerary.place), itinerary.spot);
  itinerary.has_claim = false;
}

}  // namespace yonder::far

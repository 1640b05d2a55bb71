#include "sim/far/errands.h"

#include <optional>

#include "sim/society/schedule.h"

namespace yonder::far {
namespace {

constexpr GameSpan dead_of_night = 3 * game_hour;

std::vector<bool>& claims_at(SectorState& state, PlaceRef place) {
  std::vector<bool>& claims = state.itineraries.claims[place.index];
  if (claims.empty()) claims.resize(state.now.world.schedules.spots[place.index].points.size());
  return claims;
}

// The first that is free, going round from the `start`th.
std::optional<SpotNumber> free_in(const std::vector<bool>& claims, SpotRange range,
                                  std::uint64_t start) {
  if (range.count == 0) return std::nullopt;
  std::size_t at = start % range.count;
  for (std::size_t tried = 0; tried < range.count; ++tried) {
    if (!claims[range.first + at]) return static_cast<SpotNumber>(range.first + at);
    if (++at == range.count) at = 0;
  }
  return std::nullopt;
}

void claim(std::vector<bool>& claims, Itinerary& itinerary, SpotNumber spot) {
  claims[spot] = true;
  itinerary.spot = spot;
  itinerary.has_claim = true;
}

void claim_spot(SectorState& state, Itinerary& itinerary, const Errand& errand) {
  std::vector<bool>& claims = claims_at(state, errand.place);
  std::optional<SpotNumber> spot =
      free_in(claims, errand.suitable, errand.favourite - errand.suitable.first);
  if (!spot) {
    const PlaceSpots& spots = state.now.world.schedules.spots[errand.place.index];
    const std::uint64_t whim = itinerary.id.value;
    itinerary.idle = true;
    itinerary.retries = true;
    spot = free_in(claims, spots.plain, whim);
    if (!spot) spot = free_in(claims, spots.fringe, whim);
    // With all taken they must share one.
    itinerary.spot = static_cast<SpotNumber>(spots.plain.first + whim % spots.plain.count);
  }
  if (spot) claim(claims, itinerary, *spot);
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
  if (stays) return;
  itinerary.spot = errand.favourite;
  itinerary.idle = false;
  itinerary.retries = false;
  if (errand.end > state.now.time &&
      state.now.world.atlas.sector_of(errand.spot.map) == state.now.sector)
    claim_spot(state, itinerary, errand);
}

bool find_better_spot(SectorState& state, Itinerary& itinerary) {
  std::vector<bool>& claims = claims_at(state, itinerary.place);
  const std::optional<SpotNumber> spot =
      free_in(claims, society::spots_for(state.now.world, itinerary.place, itinerary.activity),
              itinerary.id.value);
  if (!spot) return false;
  give_up_spot(state, itinerary);
  claim(claims, itinerary, *spot);
  itinerary.idle = false;
  itinerary.retries = false;
  return true;
}

void give_up_spot(SectorState& state, Itinerary& itinerary) {
  if (itinerary.has_claim) claims_at(state, itinerary.place)[itinerary.spot] = false;
  itinerary.has_claim = false;
}

}  // namespace yonder::far

#include "sim/far/travel.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "sim/far/errands.h"
#include "sim/far/fights.h"
#include "sim/far/incidents.h"
#include "sim/far/knowledge/inquest.h"
#include "sim/far/meetings.h"
#include "sim/far/wardrobe.h"
#include "sim/far/ways.h"
#include "sim/movement/vehicles/trips.h"
#include "sim/society/mailing.h"

namespace yonder::far {
namespace {

using Mode = Itinerary::Mode;

float length_m(const SharedLeg& leg, Vec3 from, Vec3 to) {
  if (leg.corners.empty()) return glm::distance(from, to);
  return glm::distance(from, leg.corners.front()) + leg.corners_m +
         glm::distance(leg.corners.back(), to);
}

float seconds_on(const SharedLeg& leg, Vec3 from, Vec3 to, const KindDef& kind) {
  if (!kind.vehicle) return length_m(leg, from, to) / kind.walk_m_per_s;
  std::vector<Vec3> points{from};
  points.insert(points.end(), leg.corners.begin(), leg.corners.end());
  points.push_back(to);
  return movement::seconds_to_drive(*kind.vehicle, points, kind.walk_m_per_s);
}

Vec3 point_along(const SharedLeg& leg, Vec3 from, Vec3 to, float metres) {
  for (std::size_t at = 0; at <= leg.corners.size(); ++at) {
    if (metres <= 0) return from;
    const Vec3 next = at < leg.corners.size() ? leg.corners[at] : to;
    const float stretch_m = glm::distance(from, next);
    if (metres < stretch_m) return from + (next - from) * (metres / stretch_m);
    metres -= stretch_m;
    from = next;
  }
  return to;
}

void write_location(SectorState& state, RecordId id, Location location, GameTime at) {
  auto& person = state.records.change<PersonRecord>(id);
  person.location = location;
  person.located_at = at;
}

// Every far leg begins here. When a day is walked again, `at` is in the past.
void begin_leg(SectorState& state, Itinerary& itinerary, const PersonRecord& person,
               const Origin& origin, GameTime at) {
  const World& world = state.now.world;
  state.itineraries.put_on(itinerary, leg_toward(state, origin, itinerary.place, itinerary.spot));
  SharedLeg& leg = state.itineraries.legs[itinerary.leg];
  const float seconds = seconds_on(leg, origin.location.position, leg.to.at(itinerary.spot),
                                   world.kinds[person.kind]);
  itinerary.from_spot = origin.spot;
  itinerary.departs = at;
  // Never at once, so that no arrangement of portals can hold the calendar still.
  itinerary.arrives = at + std::max(world.calendar.span_of(seconds), GameSpan{1});
  leg.busy_until = std::max(leg.busy_until, itinerary.arrives);
  // Waiting behind a closed barrier is no fault of the content.
  if (leg.fit == SharedLeg::Fit::no_way && itinerary.ends > state.now.time &&
      state.spaces.closure_of(leg.map) == 0) {
    state.reports.push_back(fmt::format("{} has no way from map '{}' to place '{}', and waits",
                                        person.name, world.atlas.maps[leg.map].name,
                                        world.atlas.places[itinerary.place].name));
  }
}

Origin origin_on(const SectorState& state, const Itinerary& itinerary, GameTime time) {
  const SharedLeg& leg = state.itineraries.legs[itinerary.leg];
  if (time < itinerary.arrives || leg.portal || leg.fit != SharedLeg::Fit::sound)
    return {location_on(state, itinerary, time)};
  return {{leg.map, leg.to.at(itinerary.spot)}, itinerary.place, itinerary.spot, itinerary.leg};
}

void start_next_errand(SectorState& state, Itinerary& itinerary, const PersonRecord& person,
                       GameTime at) {
  const Origin origin = origin_on(state, itinerary, at);
  if (itinerary.stale || (itinerary.anchors && !origin.place))
    write_location(state, person.id, origin.location, at);
  take_up(state, itinerary, errand_of(state, person, at));
  begin_leg(state, itinerary, person, origin, at);
}

// Says whether they are still in the sector.
bool go_through(SectorState& state, Itinerary& itinerary, const PersonRecord& person) {
  const Atlas& atlas = state.now.world.atlas;
  const PortalDef& portal = atlas.portals[state.itineraries.legs[itinerary.leg].portal];
  if (!atlas.is_gate(portal)) {
    begin_leg(state, itinerary, person, {portal.arrival}, itinerary.arrives);
    return true;
  }
  write_location(state, person.id, portal.arrival, itinerary.arrives);
  hand_over(state, person.id);
  return false;
}

void look_again(SectorState& state, Itinerary& itinerary, const PersonRecord& person) {
  const Origin origin = origin_on(state, itinerary, state.now.time);
  itinerary.retries = false;
  if (find_better_spot(state, itinerary))
    begin_leg(state, itinerary, person, origin, state.now.time);
}

// The last errand to have spanned a night, if it ended after the record was written.
std::optional<Errand> last_night(const SectorState& state, const PersonRecord& person,
                                 GameTime time) {
  if (person.located_at >= time) return std::nullopt;
  Errand night = errand_of(state, person, anchor_before(time));
  if (night.end > time && night.start > person.located_at)
    night = errand_of(state, person, anchor_before(night.start - GameSpan{1}));
  return night.end <= time && night.end > person.located_at ? std::optional(night) : std::nullopt;
}

}  // namespace

Walk walk_of(const SectorState& state, const Itinerary& itinerary) {
  const SharedLeg& leg = state.itineraries.legs[itinerary.leg];
  Walk walk{leg.map, {PathStatus::complete}, itinerary.departs, itinerary.arrives, leg.portal};
  std::vector<Vec3>& points = walk.path.points;
  points.reserve(leg.corners.size() + 2);
  points.push_back(leg.from.at(itinerary.from_spot));
  points.insert(points.end(), leg.corners.begin(), leg.corners.end());
  points.push_back(leg.to.at(itinerary.spot));
  return walk;
}

Location location_on(const SectorState& state, const Itinerary& itinerary, GameTime time) {
  const SharedLeg& leg = state.itineraries.legs[itinerary.leg];
  if (time >= itinerary.arrives) return {leg.map, leg.to.at(itinerary.spot)};
  const Vec3 from = leg.from.at(itinerary.from_spot);
  const Vec3 to = leg.to.at(itinerary.spot);
  const double done = static_cast<double>((time - itinerary.departs).ms) /
                      static_cast<double>((itinerary.arrives - itinerary.departs).ms);
  return {leg.map, point_along(leg, from, to, static_cast<float>(done) * length_m(leg, from, to))};
}

void plan_journey(SectorState& state, RecordId id, GameTime time) {
  withdraw(state, id);
  const World& world = state.now.world;
  const auto& person = state.records.get<PersonRecord>(id);
  Origin origin{person.location};
  GameTime since = person.located_at;
  if (const std::optional<Errand> night = last_night(state, person, time)) {
    since = night->end;
    if (world.sector_of(night->place) == state.now.sector)
      origin = origin_at(world, night->place, night->favourite);
  }
  const Errand errand = errand_of(state, person, since);
  Itinerary& itinerary = state.itineraries.find_or_add(id);
  const bool is_new = !itinerary.place;
  itinerary.mode = Mode::far;
  take_up(state, itinerary, errand);
  // Founders are put on their favourite spots, and two may favour one.
  if (const Origin there = origin_at(world, errand.place, itinerary.spot);
      origin.location == there.location ||
      (is_new && origin.location == errand.favourite_spot(world.schedules)))
    origin = there;
  begin_leg(state, itinerary, person, origin, since);
  continue_journey(state, itinerary, person);
}

void continue_journey(SectorState& state, Itinerary& itinerary, const PersonRecord& person) {
  const GameTime now = state.now.time;
  GameTime turn = never;
  while (itinerary.mode == Mode::far) {
    const bool has_portal = static_cast<bool>(state.itineraries.legs[itinerary.leg].portal);
    const GameTime passes = has_portal ? itinerary.arrives : never;
    const GameTime ends = itinerary.stale ? std::min(itinerary.ends, now) : itinerary.ends;
    const GameTime retries =
        itinerary.retries && !has_portal
            ? itinerary.departs + state.now.world.schedules.rules.stagger + GameSpan{1}
            : never;
    turn = std::min({passes, ends, retries});
    if (turn > now) break;
    if (turn == ends)
      start_next_errand(state, itinerary, person, ends);
    else if (turn == retries)
      look_again(state, itinerary, person);
    else if (!go_through(state, itinerary, person))
      return;
  }
  state.itineraries.set_turn(itinerary, std::min(turn, person.dies_at));
  if (state.strife) watch_person(state, itinerary, person.kind, turn);
}

void note_location(SectorState& state, RecordId id) {
  const Body* body = state.bodies.find(id);
  const GameTime now = state.now.time;
  write_location(state, id,
                 body ? body->location : location_on(state, *state.itineraries.find(id), now), now);
}

void suspend_journey(SectorState& state, RecordId id) {
  Itinerary* itinerary = state.itineraries.find(id);
  if (!itinerary || itinerary->mode != Mode::far) return;
  note_location(state, id);
  const auto& person = state.records.get<PersonRecord>(id);
  state.itineraries.put_on(*itinerary, leg_at(state, person.location));
  itinerary->mode = Mode::suspended;
  itinerary->departs = state.now.time - GameSpan{1};
  itinerary->arrives = state.now.time;
  state.itineraries.set_turn(*itinerary, person.dies_at);
}

void hand_over(SectorState& state, RecordId id) {
  require(!state.bodies.find(id), "a record leaves without its body");
  if (id.type() == RecordType::person) {
    dress(state, id);
    pack_recollections(state, id);
  }
  // No inquest will look for it there.
  if (const auto* it = state.records.find<ContainerRecord>(id);
      it && it->sort == ContainerSort::corpse && it->ends_at == never)
    state.records.change<ContainerRecord>(id).ends_at = state.now.time + game_day;
  forget(state, id);
  if (id.type() == RecordType::person || id.type() == RecordType::player) {
    state.events.raised.push_back({.source = id, .topic = topic::left});
    note(state, {IncidentType::gate, id});
  }
  Record record = state.records.remove(id);
  const SectorRef to = home_of(state.now.world, record);
  Message arrival;
  std::visit(
      [&]<class T>(const T& typed) {
        // A copy of the flags or the news is its sector's for good, as is whatever else has a
        // keeper.
        if constexpr (!requires { typed.keeper; }) arrival = Arrival<T>{typed};
      },
      record);
  society::send_to_sector(state.now, state.changes, to, std::move(arrival));
  state.changes.departures.push_back({std::move(record), to});
}

void forget(SectorState& state, RecordId id) {
  withdraw(state, id);
  if (Itinerary* itinerary = state.itineraries.find(id)) {
    give_up_spot(state, *itinerary);
    state.itineraries.erase(*itinerary);
  }
  state.residents.remove(id);
  state.due.set(id, never);
}

}  // namespace yonder::far

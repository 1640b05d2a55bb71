// events.yaml: raids, plagues and whatever else befalls a sector.
#include <fmt/core.h>

#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "formats/world/society.h"
#include "sim/state/spaces.h"

namespace yonder::formats {
namespace {

using society::Subject;

// Together they fit one far fight.
constexpr std::int64_t max_raiders = 16;
constexpr std::int64_t max_attacked = 48;
constexpr std::size_t max_cause_bytes = 200;

void read_where(Loading& loading, Value written, Fields& fields, EventDef& event) {
  const World& world = loading.world;
  const Value sector = fields.optional("sector");
  const Value places = fields.optional("places");
  if (static_cast<bool>(sector) == static_cast<bool>(places))
    written.error("an event needs either a 'sector' or 'places'");
  if (places.is(Shape::list) && places.items().empty()) places.refuse("one or more places");
  event.sector = loading.find(sector, world.atlas.sectors, "sector");
  event.places = loading.find_all(places, world.atlas.places, "place");
  if (event.places.empty()) return;
  event.sector = world.sector_of(event.places.front());
  for (const PlaceRef place : event.places) {
    if (world.sector_of(place) == event.sector) continue;
    places.error(fmt::format("an event keeps to one sector, and {} and {} are in two",
                             quote(world.atlas.places[event.places.front()].name),
                             quote(world.atlas.places[place].name)));
    return;
  }
}

void read_wait(Loading& loading, Value every, EventTiming& timing) {
  const auto [least, most] = ends_of(every);
  timing.shortest_wait = read_interval(loading, least, GameSpan{});
  timing.longest_wait = loading.span_of(most, timing.shortest_wait);
  if (timing.longest_wait < timing.shortest_wait) most.error("'most' is below 'least'");
}

bool can_hold_at_a_try(const EventTiming& timing) {
  if (timing.at) return society::can_hold_at(*timing.when, *timing.at);
  for (GameSpan time; time < game_day; time.ms += game_minute.ms)
    if (society::can_hold_at(*timing.when, time)) return true;
  return false;
}

EventTiming read_timing(Loading& loading, Value written, Fields& fields) {
  const Dates& dates = loading.world.dates;
  EventTiming timing;
  const Value every = fields.optional("every");
  const Value at = fields.optional("at");
  const Value when = fields.optional("when");
  const Value chance = fields.optional("chance");
  read_wait(loading, every, timing);
  timing.at = at.time_of_day();
  timing.days = read_days(dates, fields);
  timing.when = read_condition(loading, when, Subject::world);
  timing.chance = chance.fraction().value_or(1);
  if (!at && timing.days != DayFilter{})
    written.error("'days', 'dates' and 'months' need a time of day in 'at'");
  else if (!at && !every && (when || chance))
    written.error("'when' and 'chance' need 'every' or 'at', to say when they are tried");
  else if (!first_day_of(dates, timing.days))
    written.error("no day of the calendar has these 'days', 'dates' and 'months'");
  else if (timing.when && !can_hold_at_a_try(timing))
    when.warning("'when' holds at no time of day at which the event is tried");
  return timing;
}

std::vector<EventFlag> read_flags(Loading& loading, Value written) {
  std::vector<EventFlag> flags;
  const graph::Commons& commons = loading.world.commons();
  for (const Value entry : written.entries()) {
    const std::string& name = entry.node().key;
    const Ref<graph::Variable> ref = commons.flags.find(name);
    const std::optional<std::string> text = entry.text();
    // After an error, the graph that declares it may be among the lost.
    if (!ref && loading.diagnostics.error_count() == 0)
      entry.error(unknown_name("flag", name, commons.flags.names()) +
                  " (a graph declares flags, under 'flags')");
    if (!ref || !text) continue;
    const graph::Variable& flag = commons.flags[ref];
    if (const std::optional<float> value = commons.parse(flag, *text))
      flags.push_back({name, commons.spell(flag, *value)});
    else
      entry.refuse(graph::describe(flag.type));
  }
  return flags;
}

LineRef read_announcement(Loading& loading, Value written) {
  const LineRef line = loading.find(written, loading.world.lines, "line");
  if (line && !loading.world.lines[line].parameters.empty())
    written.refuse("a line with no parameters");
  return line;
}

EventStrikes read_strikes(Loading& loading, Value written, const std::string& event) {
  if (!written) return {};
  Fields fields(written);
  const Value count = fields.optional("count");
  const Value share = fields.optional("share");
  const Value cause = fields.optional("cause");
  EventStrikes strikes{.share = share.fraction().value_or(0),
                       .whom = read_condition(loading, fields.optional("whom"), Subject::person),
                       .cause = cause.text().value_or(event)};
  if (strikes.cause.empty() || strikes.cause.size() > max_cause_bytes)
    cause.refuse(fmt::format("from 1 to {} bytes", max_cause_bytes));
  if (static_cast<bool>(count) == static_cast<bool>(share))
    written.error("'strikes' needs either a 'count' or a 'share'");
  const std::vector<Value> ends = count.items();
  if (ends.empty() || ends.size() > 2) {
    count.refuse("a number, or [least, most]");
    return strikes;
  }
  const auto read = [](Value end, std::int32_t least) {
    return end.integer_or(least, max_event_strikes, least);
  };
  strikes.least = read(ends.front(), 0);
  strikes.most = ends.size() == 1 ? strikes.least : read(ends.back(), strikes.least);
  return strikes;
}

// A group that has no turns to give keeps the slots in reserve.
SpawnRef add_spawn(World& world, const EventDef& event, KindRef kind, const PlaceDef& place,
                   std::int64_t count) {
  const std::string name = "event#" + event.name;
  const Ref<SpawnGroupDef> group = world.spawn_groups.add({.name = name, .cap = 0});
  const SpawnRef spawn = world.spawns.add({.name = name,
                                           .kind = kind,
                                           .map = place.map,
                                           .region = place.region,
                                           .fallback = place.spots.front(),
                                           .count = static_cast<std::int32_t>(count),
                                           .linked = count > 1,
                                           .label = event.name,
                                           .group = group});
  if (!spawn || !group) return {};
  world.spawn_groups[group].spawns = {spawn};
  return spawn;
}

EventMonsters read_monsters(Loading& loading, Value written, const EventDef& event) {
  if (!written) return {};
  World& world = loading.world;
  Fields fields(written);
  const KindRef kind = loading.find(fields.required("kind"), world.kinds, "kind");
  const std::int64_t count = fields.optional("count").integer(1, max_raiders).value_or(1);
  const bool needs_place = event.sector && event.places.empty();
  const Value named = needs_place ? fields.required("place") : fields.optional("place");
  EventMonsters monsters{.attacks = fields.optional("attacks").integer_or(0, max_attacked, 0),
                         .whom = read_condition(loading, fields.optional("whom"), Subject::person)};
  if (event.lasts == GameSpan{}) written.error("an event with a 'monster' needs 'lasts'");
  if (kind && monsters.attacks > 0 &&
      (world.kinds[kind].prowess.skills.empty() || !world.kinds[kind].graph))
    written.warning("the kind " + quote(world.kinds[kind].name) +
                    " needs 'skills' and a 'graph' to attack anybody");

  const PlaceRef ref = named || event.places.empty()
                           ? loading.find(named, world.atlas.places, "place")
                           : event.places.front();
  if (!kind || !ref || !event.sector || world.atlas.places[ref].spots.empty()) return monsters;
  const PlaceDef& place = world.atlas.places[ref];
  const AreaKind ground = Spaces(world.atlas)[place.map].area_at(place.spots.front());
  if (world.sector_of(ref) != event.sector) {
    named.refuse("a place in the event's sector");
  } else if (!world.kinds[kind].areas.allows(ground)) {
    written.error(fmt::format("the kind {} may not enter the ground of {}; give it 'areas'",
                              quote(world.kinds[kind].name), quote(place.name)));
  } else {
    monsters.spawn = add_spawn(world, event, kind, place, count);
    if (!monsters.spawn) written.error("a spawn or a group has the name event#" + event.name);
  }
  return monsters;
}

}  // namespace

void load_events(Loading& loading) {
  for (const Value written : loading.yaml_definitions("events.yaml", "event")) {
    EventDef event{.name = written.node().key};
    Fields fields(written);
    read_where(loading, written, fields, event);
    event.timing = read_timing(loading, written, fields);
    event.lasts = loading.span_of(fields.optional("lasts"));
    event.flags = read_flags(loading, fields.optional("flags"));
    event.line = read_announcement(loading, fields.optional("line"));
    event.end_line = read_announcement(loading, fields.optional("end_line"));
    event.strikes = read_strikes(loading, fields.optional("strikes"), event.name);
    event.monsters = read_monsters(loading, fields.optional("monster"), event);
    loading.world.events.add(std::move(event));
  }
}

}  // namespace yonder::formats

// The `players` section of world.yaml.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/world/parts.h"
#include "formats/world/scripts.h"
#include "sim/state/company_commands.h"

namespace yonder::formats {
namespace {

constexpr double default_revival_s = 5;
constexpr double default_invitation_s = 60;
constexpr std::int64_t highest_level = 1000;
constexpr std::int64_t max_players = 100'000;
constexpr std::int64_t max_chat_burst = 1000;
constexpr double max_every_s = 24 * 3600;
constexpr Tick max_linger_ticks = ticks_in(600);

void read_kinds(Loading& loading, Fields& fields, PlayerRules& rules) {
  rules.kind = loading.find(fields.required("kind"), loading.world.kinds, "kind");
  rules.kinds = loading.find_all(fields.optional("kinds"), loading.world.kinds, "kind");
  if (rules.kind && std::ranges::count(rules.kinds, rules.kind) == 0)
    rules.kinds.insert(rules.kinds.begin(), rules.kind);
}

// Somewhere that a player of any kind may stand.
std::optional<Location> read_footing(Loading& loading, const std::vector<MapSource>& maps,
                                     Value written) {
  const std::optional<Location> location = read_location(loading, maps, written);
  if (!location) return std::nullopt;
  const World& world = loading.world;
  const std::optional<TileGrid>& grid = maps[location->map.index].grid;
  AreaKind area = grid ? grid->at(grid->tile_at(location->position)) : AreaKind::ground;
  if (const auto& level = maps[location->map.index].level)
    area = level->make_space()->area_at(location->position);
  for (const KindRef kind : world.players.kinds) {
    if (!world.kinds[kind].areas.allows(area)) {
      written.error(fmt::format("players start in an area that their kind may not enter ({})",
                                quote(world.kinds[kind].name)));
    }
  }
  return location;
}

void read_starts(Loading& loading, const std::vector<MapSource>& maps, Fields& fields,
                 PlayerRules& rules) {
  const Value others = fields.optional("starts");
  const bool named = others.is(Shape::mapping);
  for (const Value other : named ? others.entries() : others.items()) {
    if (!named && other.is(Shape::mapping)) {
      other.error("a start that is a tile needs a name, as in 'starts: {farm: {map: ...}}'");
    } else if (const std::optional<Location> location = read_footing(loading, maps, other)) {
      rules.starts.push_back({named ? other.node().key : other.node().text, *location});
    }
  }
  const Value usual = fields.required("start");
  if (const std::optional<Location> location = read_footing(loading, maps, usual)) {
    rules.start = *location;
    if (std::ranges::count(rules.starts, *location, &StartDef::location) == 0) {
      rules.starts.insert(rules.starts.begin(),
                          {usual.is(Shape::mapping) ? "default" : usual.node().text, *location});
    }
  }
  for (auto start = rules.starts.begin(); start != rules.starts.end(); ++start) {
    if (std::ranges::count(rules.starts.begin(), start, start->name, &StartDef::name) > 0)
      others.error("two starts are called " + quote(start->name));
  }
}

std::vector<std::int64_t> read_growing_curve(Value written) {
  Fields fields(written);
  const std::int64_t levels = fields.required("levels").integer(1, highest_level).value_or(1);
  auto step = static_cast<double>(fields.required("first").integer(1, max_experience).value_or(1));
  const Value growth = fields.optional("growth");
  // Read again, since a float has lost digits that a long curve would multiply.
  const double factor = 1 + (growth.fraction(10) ? *parse_percentage(growth.node().text) : 0);
  std::vector<std::int64_t> curve;
  for (double total = 0; std::ssize(curve) + 1 < levels; step *= factor) {
    total += std::round(step);
    if (total > max_experience) {
      written.error(fmt::format("level {} would need more than {} experience, which is the most",
                                curve.size() + 2, max_experience));
      break;
    }
    curve.push_back(static_cast<std::int64_t>(total));
  }
  return curve;
}

std::vector<std::int64_t> read_curve(Value written) {
  if (written.is(Shape::mapping)) return read_growing_curve(written);
  std::vector<std::int64_t> curve;
  for (const Value level : written.items()) {
    const std::optional<std::int64_t> total = level.integer(1, max_experience);
    if (total && !curve.empty() && *total <= curve.back())
      level.refuse(fmt::format("a total above the {} of the level before", curve.back()));
    else if (total)
      curve.push_back(*total);
  }
  if (std::ssize(curve) >= highest_level)
    written.error(fmt::format("a world has {} levels at most", highest_level));
  return curve;
}

void read_death(Loading& loading, const std::vector<MapSource>& maps, Fields& fields,
                PlayerRules& rules) {
  const World& world = loading.world;
  rules.respawn_after =
      loading.span_of(fields.optional("respawn_after"), world.calendar.span_of(default_revival_s));
  const Value at = fields.optional("respawn_at");
  for (const Value written : at.is(Shape::mapping) ? std::vector{at} : at.items()) {
    if (const std::optional<Location> location = read_footing(loading, maps, written))
      rules.respawn_at.push_back(*location);
  }
  if (rules.respawn_at.empty()) {
    rules.respawn_at.resize(rules.starts.size());
    std::ranges::transform(rules.starts, rules.respawn_at.begin(), &StartDef::location);
  }
  const Value health = fields.optional("respawn_health");
  rules.respawn_health = health.fraction().value_or(1);
  if (rules.respawn_health == 0) health.refuse("above 0%");
  rules.respawn_status = loading.find(fields.optional("respawn_status"), world.statuses, "status");
  rules.death_costs = fields.optional("death_costs").fraction().value_or(0);
}

RateLimit read_limit(Loading& loading, Fields& fields, double every_s, std::int32_t burst) {
  const Calendar& calendar = loading.world.calendar;
  const Value every = fields.optional("every");
  const RateLimit limit{loading.span_of(every, calendar.span_of(every_s)),
                        fields.optional("burst").integer_or(0, max_chat_burst, burst)};
  if (limit.every.ms == 0 || limit.every > calendar.span_of(max_every_s))
    every.refuse("above zero, and 24h at most");
  return limit;
}

RateLimit read_limit(Loading& loading, Value written, double every_s, std::int32_t burst) {
  Fields fields(written);
  return read_limit(loading, fields, every_s, burst);
}

ChatRules read_chat(Loading& loading, Value written) {
  ChatRules chat;
  Fields fields(written);
  Fields say(fields.optional("say"));
  chat.say_range_m = say.optional("range")
                         .number(0, loading.world.atlas.scaled_for_any(500))
                         .value_or(chat.say_range_m);
  chat.limits = {read_limit(loading, say, 1, 5),
                 read_limit(loading, fields.optional("whisper"), 1, 5),
                 read_limit(loading, fields.optional("party"), 1, 5),
                 read_limit(loading, fields.optional("sector"), 10, 2)};
  chat.max_characters =
      fields.optional("max_length").integer_or(1, command::max_chat_bytes, chat.max_characters);
  return chat;
}

PartyRules read_party(Loading& loading, Value written) {
  PartyRules party;
  Fields fields(written);
  party.size = fields.optional("size").integer_or(2, 40, party.size);
  const Value lasts = fields.optional("invitation_lasts");
  party.invitation_lasts =
      loading.span_of(lasts, loading.world.calendar.span_of(default_invitation_s));
  if (party.invitation_lasts.ms == 0) lasts.refuse("above zero");
  party.limit = read_limit(loading, fields.optional("limit"), 2, 10);
  return party;
}

void read_caps(Loading& loading, Fields& fields, PlayerRules& rules) {
  const Catalog<SectorDef>& sectors = loading.world.atlas.sectors;
  const std::int32_t cap = fields.optional("cap").integer_or(1, max_players, default_player_cap);
  rules.caps.assign(sectors.size(), cap);
  for (const Value entry : fields.optional("caps").entries()) {
    const std::int32_t own = entry.integer_or(1, max_players, cap);
    if (const SectorRef sector = sectors.find(entry.node().key))
      rules.caps[sector.index] = own;
    else if (loading.worth_reporting("sector") && loading.worth_reporting("map"))
      entry.error(unknown_name("sector", entry.node().key, sectors.names()));
  }
  rules.longest_queue = fields.optional("queue").integer_or(0, max_players, rules.longest_queue);
}

}  // namespace

void load_players(Loading& loading, const std::vector<MapSource>& maps, Value players) {
  PlayerRules& rules = loading.world.players;
  Fields fields(players);
  read_kinds(loading, fields, rules);
  read_starts(loading, maps, fields, rules);
  rules.characters_per_account =
      fields.optional("characters_per_account").integer_or(1, 100, rules.characters_per_account);
  const Value linger = fields.optional("linger");
  rules.linger_ticks = loading.ticks_of(linger, rules.linger_ticks);
  if (rules.linger_ticks > max_linger_ticks) linger.refuse("10min or less");
  read_caps(loading, fields, rules);
  rules.experience = read_curve(fields.optional("experience"));
  read_death(loading, maps, fields, rules);
  rules.chat = read_chat(loading, fields.optional("chat"));
  rules.party = read_party(loading, fields.optional("party"));
  rules.fields = read_player_fields(loading, fields.optional("fields"));
}

}  // namespace yonder::formats

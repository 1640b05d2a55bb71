// Tempers, and the `combat` section of world.yaml.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/world/parts.h"
#include "sim/core/angles.h"
#include "sim/space/polygon.h"

namespace yonder::formats {
namespace {

// At scale 1. Every body within it is weighed five times a second.
constexpr double max_walkers_sight_m = 500;
constexpr double max_multiple = 10;

void read_metres(Fields& fields, std::string_view key, double most_m, float& metres) {
  metres = fields.optional(key).number(0, most_m).value_or(metres);
}

void read_ticks(Loading& loading, Fields& fields, std::string_view key, Tick& ticks) {
  ticks = loading.ticks_of(fields.optional(key), ticks);
}

// Any less, and a fight would end between two of a brain's turns.
void read_long_ticks(Loading& loading, Fields& fields, std::string_view key, Tick& ticks) {
  const Value written = fields.optional(key);
  ticks = loading.ticks_of(written, ticks);
  if (written && ticks < ticks_per_second) written.refuse("1s or more");
}

std::optional<Vec3> read_corner(Value corner) {
  if (corner.is(Shape::scalar) || corner.is(Shape::mapping) || corner.items().size() != 2) {
    corner.error("a corner of a polygon is two numbers, such as [10, -5]");
    return std::nullopt;
  }
  const std::optional<float> x = corner.items()[0].number(-max_distance_m, max_distance_m);
  const std::optional<float> z = corner.items()[1].number(-max_distance_m, max_distance_m);
  return x && z ? std::optional(Vec3{*x, 0, *z}) : std::nullopt;
}

void read_polygon(Value written, Temper& temper) {
  const std::vector<Value> corners = written.items();
  if (corners.size() < 3 || corners.size() > max_leash_corners) {
    written.error(
        fmt::format("a polygon has 3 to {} corners, not {}", max_leash_corners, corners.size()));
    return;
  }
  temper.leash_m = 0;
  for (const Value corner : corners) {
    const std::optional<Vec3> point = read_corner(corner);
    if (!point) return;
    temper.leash_polygon.push_back(*point);
    temper.leash_m = std::max(temper.leash_m, glm::length(*point));
  }
  if (metres_outside(temper.leash_polygon, Vec3{}) > 0)
    written.error("this polygon is measured from home, so it must have [0, 0] inside it");
}

void read_leash(Loading& loading, Value written, Temper& temper) {
  if (!written) return;
  temper.leash_polygon.clear();
  temper.leash_place = {};
  if (!written.is(Shape::mapping)) {
    temper.leash_m = written.number(1, max_distance_m).value_or(temper.leash_m);
    return;
  }
  Fields fields(written);
  const Value polygon = fields.optional("polygon");
  const Value place = fields.optional("place");
  if (static_cast<bool>(polygon) == static_cast<bool>(place))
    written.error("'leash' is a radius, or has one of 'polygon' and 'place'");
  else if (polygon)
    read_polygon(polygon, temper);
  else
    temper.leash_place = loading.find(place, loading.world.atlas.places, "place");
}

void read_disposition(Fields& fields, Temper& temper) {
  const std::array<std::string, 3> names{"aggressive", "passive", "timid"};
  const std::optional<std::size_t> at = fields.optional("temper").one_of("temper", names);
  if (at && static_cast<Disposition>(*at) != temper.disposition) {
    temper.disposition = static_cast<Disposition>(*at);
    temper.helps = temper.disposition == Disposition::aggressive;
  }
  temper.helps = fields.optional("helps").boolean().value_or(temper.helps);
}

void read_senses(const Atlas& atlas, Fields& fields, Temper& temper) {
  constexpr double keenest = 4;
  constexpr double most_caution = 100;
  const double max_sight_m = atlas.scaled_for_any(max_walkers_sight_m);
  temper.view_degrees = fields.optional("view_angle").number(1, 360).value_or(temper.view_degrees);
  temper.view_cosine = cosine_of(temper.view_degrees / 2);
  read_metres(fields, "feel", max_sight_m, temper.feel_m);
  temper.hearing = fields.optional("hearing").fraction(keenest).value_or(temper.hearing);
  read_metres(fields, "footsteps", atlas.scaled_for_any(max_walkers_loudness_m),
              temper.footsteps_m);
  read_metres(fields, "report_radius", max_sight_m, temper.report_m);
  temper.influences = fields.optional("influence").boolean().value_or(temper.influences);
  temper.caution = fields.optional("caution").number(0, most_caution).value_or(temper.caution);
}

// The keys that a kind and the world share.
void read_settings(Loading& loading, Fields& fields, Temper& temper) {
  const double max_sight_m = loading.world.atlas.scaled_for_any(max_walkers_sight_m);
  read_disposition(fields, temper);
  read_senses(loading.world.atlas, fields, temper);
  read_metres(fields, "sight", max_sight_m, temper.sight_m);
  read_metres(fields, "sight_per_level", max_sight_m, temper.sight_per_level_m);
  read_metres(fields, "least_sight", max_sight_m, temper.least_sight_m);
  read_metres(fields, "most_sight", max_sight_m, temper.most_sight_m);
  if (temper.least_sight_m > temper.most_sight_m) {
    const Value least = fields.optional("least_sight");
    (least ? least : fields.optional("most_sight"))
        .error(fmt::format("'least_sight' ({}) is above 'most_sight' ({})", temper.least_sight_m,
                           temper.most_sight_m));
  }
  read_metres(fields, "tracking", max_distance_m, temper.tracking_m);
  read_metres(fields, "ally_sight", max_sight_m, temper.ally_sight_m);
  read_ticks(loading, fields, "grace", temper.grace_ticks);
  read_long_ticks(loading, fields, "memory", temper.memory_ticks);
  temper.threat_decay_per_s =
      fields.optional("threat_decay").fraction().value_or(temper.threat_decay_per_s);
  read_leash(loading, fields.optional("leash"), temper);
  read_ticks(loading, fields, "chase_for", temper.chase_ticks);
  read_metres(fields, "chase_beyond", max_distance_m, temper.chase_beyond_m);
  read_ticks(loading, fields, "unreachable_for", temper.unreachable_ticks);
  read_long_ticks(loading, fields, "stalemate", temper.stalemate_ticks);
  read_ticks(loading, fields, "evade_for", temper.evade_ticks);
  read_metres(fields, "help_radius", max_sight_m, temper.help_m);
  read_ticks(loading, fields, "help_after", temper.help_ticks);
  temper.fights_far = fields.optional("far_fights").boolean().value_or(temper.fights_far);
  temper.far_flee_below =
      fields.optional("far_flee_below").fraction().value_or(temper.far_flee_below);
}

void read_margin(Value written, float& margin) {
  margin = written.fraction(max_multiple).value_or(margin);
  if (margin < 1) written.refuse("100% or more");
}

InfluenceRules read_influence(Value written) {
  // In squares, since the cost of a mark grows with the square of this.
  constexpr float farthest = 10;
  InfluenceRules rules;
  Fields fields(written);
  rules.square_m = fields.optional("square").number(0.5, 16).value_or(rules.square_m);
  const auto read_spread = [&](std::string_view key, float& spread_m) {
    const float most_m = farthest * rules.square_m;
    spread_m = fields.optional(key).number(0.5, most_m).value_or(std::min(spread_m, most_m));
  };
  read_spread("danger_spread", rules.danger_spread_m);
  read_spread("strength_spread", rules.strength_spread_m);
  const Value fade = fields.optional("danger_fade");
  rules.danger_fade_per_s = fade.fraction().value_or(rules.danger_fade_per_s);
  if (rules.danger_fade_per_s < 0.001F) fade.refuse("0.1% or more");
  return rules;
}

std::optional<Pvp> read_pvp(Value written) {
  const std::array<std::string, 3> names{"closed", "factions", "open"};
  const std::optional<std::size_t> at = written.one_of("rule", names);
  return at ? std::optional(static_cast<Pvp>(*at)) : std::nullopt;
}

template <class Definition>
std::map<Ref<Definition>, Pvp> read_pvp_areas(Loading& loading, Value written,
                                              const Catalog<Definition>& areas,
                                              std::string_view sort) {
  std::map<Ref<Definition>, Pvp> rules;
  for (const Value entry : written.entries()) {
    const Ref<Definition> area = loading.find_key(entry, areas, sort);
    const std::optional<Pvp> rule = read_pvp(entry);
    if (area && rule) rules[area] = *rule;
  }
  return rules;
}

}  // namespace

void load_engagement(Loading& loading, Value section) {
  const Atlas& atlas = loading.world.atlas;
  EngagementRules& rules = loading.world.engagement;
  Fields fields(section);
  read_settings(loading, fields, rules.temper);
  read_metres(fields, "melee_range", max_distance_m, rules.melee_m);
  read_margin(fields.optional("overtake_in_melee"), rules.overtake_in_melee);
  read_margin(fields.optional("overtake_at_range"), rules.overtake_at_range);
  rules.healing_threat =
      fields.optional("healing_threat").fraction(max_multiple).value_or(rules.healing_threat);
  read_ticks(loading, fields, "pvp_combat_for", rules.rivalry_ticks);
  read_long_ticks(loading, fields, "feud", rules.feud_ticks);
  read_long_ticks(loading, fields, "far_truce", rules.far_truce_ticks);
  read_long_ticks(loading, fields, "far_longest", rules.far_longest_ticks);
  read_ticks(loading, fields, "shared_cooldown", rules.shared_cooldown_ticks);
  loading.world.tactics.influence = read_influence(fields.optional("influence_maps"));
  rules.pvp = read_pvp(fields.optional("pvp")).value_or(rules.pvp);
  rules.pvp_on_maps = read_pvp_areas(loading, fields.optional("pvp_maps"), atlas.maps, "map");
  rules.pvp_in_places =
      read_pvp_areas(loading, fields.optional("pvp_places"), atlas.places, "place");
}

void read_temper(Loading& loading, Fields& fields, KindDef& kind) {
  World& world = loading.world;
  kind.temper = world.engagement.temper;
  kind.temper.states_areas = static_cast<bool>(fields.optional("areas"));
  read_settings(loading, fields, kind.temper);
  world.tactics.keenest_hearing = std::max(world.tactics.keenest_hearing, kind.temper.hearing);
}

}  // namespace yonder::formats

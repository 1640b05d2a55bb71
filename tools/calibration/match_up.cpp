#include "tools/calibration/match_up.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/driver/driver.h"
#include "sim/senses/senses.h"
#include "sim/space/open_space.h"
#include "sim/space/tile_terrain.h"
#include "sim/state/sector_state.h"

namespace yonder::calibration {
namespace {

constexpr std::int32_t ground_tiles = 64;
constexpr float tile_m = 4;
constexpr float ground_m = ground_tiles * tile_m;
constexpr float widest_gap_m = 12;
constexpr float scatter_m = 1.5F;  // either way, from the middle of its side
// Near, a fight is over once nobody has had an enemy for this long.
constexpr Tick lull_ticks = 8;
constexpr Tick meeting_ticks = 5 * ticks_per_second;
constexpr std::int32_t far_fights_at_once = 200;
constexpr GameSpan for_good = 10'000 * game_day;

World without_ground(const World& world) {
  World bare{.name = world.name, .calendar = world.calendar};
  bare.dates = world.dates;
  bare.engagement = world.engagement;
  bare.engagement.pvp_on_maps.clear();
  bare.engagement.pvp_in_places.clear();
  // So that each fights only once.
  bare.engagement.far_truce_ticks = 100 * world.engagement.far_longest_ticks;
  bare.item_rules = world.item_rules;
  // Its sector is the one that others would ask for the flags.
  bare.players.start.map = MapRef{0};
  bare.formulas = world.formulas;
  bare.graphs = world.graphs;
  bare.items = world.items;
  bare.kinds = world.kinds;
  bare.lines = world.lines;
  bare.loot = world.loot;
  bare.scenarios = world.scenarios;
  bare.skills = world.skills;
  bare.stats = world.stats;
  bare.statuses = world.statuses;
  bare.topics = world.topics;
  const FactionRef nobody = bare.factions.add({.name = "none"});
  for (const KindRef ref : bare.kinds.refs()) {
    KindDef& kind = bare.kinds[ref];
    kind.faction = nobody;
    kind.areas = dry_land;
    kind.temper.leash_place = {};
  }
  return bare;
}

// Of the sort and the scale of the map on which players start. It is all one cell.
MapDef ground_for(const World& world) {
  const MapDef& like = world.atlas.maps[world.players.start.map];
  const float side_m = ground_m * like.scale;
  MapDef map{.cell_m = 2 * side_m, .scale = like.scale, .open_space = like.open_space};
  map.terrain =
      like.open_space
          ? open_space({{0, -side_m / 2, 0}, {side_m, side_m / 2, side_m}})
          : bake_terrain({ground_tiles, ground_tiles, tile_m,
                          std::vector(std::size_t{ground_tiles} * ground_tiles, AreaKind::ground)});
  return map;
}

std::vector<KindRef> enlist(World& world, const Side& side, FactionRef faction) {
  std::vector<KindRef> kinds;
  kinds.reserve(side.kinds.size());
  for (const KindRef original : side.kinds) {
    KindDef kind = world.kinds[original];
    kind.name += fmt::format("#{}", faction.index);
    kind.faction = faction;
    world.kinds.add(kind);
    kinds.push_back(world.kinds.find(kind.name));
  }
  return kinds;
}

// Ids decide who wakes first, and so whose turn comes first. They differ from fight to fight.
void rename_spawns(World& world, std::uint64_t seed) {
  for (const SpawnRef spawn : world.spawns.refs())
    world.spawns[spawn].name = fmt::format("{}#{}", seed, spawn.index);
}

// Spawns come two to a map, a side each.
std::size_t side_of(const MonsterRecord& monster) {
  return monster.spawn.index % 2;
}

Driver driver_for(const World& world, const MatchUp& match_up, std::uint64_t seed) {
  return {world, seed, [&](Record& record) {
            if (auto* monster = std::get_if<MonsterRecord>(&record))
              monster->health.points *= match_up.at(side_of(*monster)).health;
          }};
}

void score(const World& world, const SectorState& state, const MatchUp& match_up, Tally& tally) {
  std::vector<std::array<std::size_t, 2>> alive(world.atlas.maps.size());
  for (const MonsterRecord& monster : state.records.all<MonsterRecord>()) {
    if (monster.health.alive())
      ++alive[monster.location.map.index].at(side_of(monster));
    else
      ++tally.deaths;
  }
  for (const auto& [first, second] : alive) {
    const std::size_t ours = first * match_up[1].kinds.size();
    const std::size_t theirs = second * match_up[0].kinds.size();
    ++tally.fights;
    if (ours != theirs) ++tally.wins.at(ours > theirs ? 0 : 1);
  }
}

}  // namespace

std::string describe(const World& world, const MatchUp& match_up) {
  std::vector<std::string> sides;
  for (const Side& side : match_up) {
    std::map<std::string, int> counts;
    for (const KindRef kind : side.kinds) ++counts[world.kinds[kind].name];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts)
      parts.push_back(count == 1 ? name : fmt::format("{} {}", count, name));
    sides.push_back(fmt::format("{}", fmt::join(parts, " + ")));
    if (side.health < 1) sides.back() += fmt::format(" at {:.0f}%", side.health * 100);
  }
  return fmt::format("{}", fmt::join(sides, " v "));
}

Ring::Ring(const World& world) : bare_(without_ground(world)), ground_(ground_for(world)) {}

World Ring::world_for(const MatchUp& match_up, std::int32_t maps) const {
  World world = bare_;
  const std::array factions{world.factions.add({.name = "first"}),
                            world.factions.add({.name = "second"})};
  std::array<std::vector<KindRef>, 2> kinds;
  for (const std::size_t side : {0, 1}) {
    world.factions[factions.at(side)].enemies = {factions.at(1 - side)};
    world.factions[factions.at(side)].friends = {factions.at(side)};
    kinds.at(side) = enlist(world, match_up.at(side), factions.at(side));
  }
  // However they scatter, and whatever their levels, the first notices an enemy at once.
  const Temper& temper = world.kinds[kinds[0].front()].temper;
  std::int32_t lead = 0;
  for (const KindRef enemy : kinds[1])
    lead = std::min(lead,
                    world.kinds[kinds[0].front()].prowess.level - world.kinds[enemy].prowess.level);
  const float gap_m = std::clamp(senses::notice_m(temper, lead) / ground_.scale - 3 * scatter_m,
                                 0.0F, widest_gap_m);

  const SectorRef sector = world.atlas.sectors.add({.name = "ring"});
  for (std::int32_t number = 0; number < maps; ++number) {
    MapDef ground = ground_;
    ground.name = std::to_string(number);
    ground.sector = sector;
    const MapRef map = world.atlas.maps.add(std::move(ground));
    world.atlas.sectors[sector].maps.push_back(map);
    for (const std::size_t side : {0, 1}) {
      const Vec3 middle =
          Vec3{ground_m + (side == 0 ? -gap_m : gap_m), 0, ground_m} * (ground_.scale / 2);
      const Vec3 scatter = Vec3(1, ground_.open_space ? 1 : 0, 1) * (scatter_m * ground_.scale);
      world.spawns.add({.name = std::to_string(world.spawns.size()),
                        .kind = kinds.at(side).front(),
                        .map = map,
                        .region = {middle - scatter, middle + scatter},
                        .fallback = middle,
                        .count = static_cast<std::int32_t>(kinds.at(side).size()),
                        .respawn = for_good,
                        .first_kinds = kinds.at(side)});
    }
  }
  return world;
}

Tally Ring::near(const MatchUp& match_up, std::uint64_t seed, std::int32_t fights) const {
  World world = world_for(match_up, 1);
  const GameSpan tick_span = std::max(world.calendar.span_of_ticks(1), GameSpan{1});
  Tally tally;
  for (std::int32_t fight = 0; fight < fights; ++fight) {
    rename_spawns(world, hash_of(seed, fight));
    Driver driver = driver_for(world, match_up, hash_of(seed, fight));
    driver.pin({{MapRef{0}}, Pin::As::near});
    const SectorState& state = driver.sector(SectorRef{0}).state();
    for (Tick tick = 0, ends = meeting_ticks;
         tick < std::min(ends, world.engagement.far_longest_ticks); ++tick) {
      driver.run_until(driver.time() + tick_span);
      if (std::ranges::any_of(state.bodies, &Body::in_combat)) ends = tick + 1 + lull_ticks;
    }
    score(world, state, match_up, tally);
  }
  return tally;
}

// Many at once, each on a map of its own.
Tally Ring::far(const MatchUp& match_up, std::uint64_t seed, std::int32_t fights) const {
  Tally tally;
  while (tally.fights < fights) {
    World world = world_for(match_up, std::min(fights - tally.fights, far_fights_at_once));
    rename_spawns(world, hash_of(seed, tally.fights));
    Driver driver = driver_for(world, match_up, hash_of(seed, tally.fights));
    driver.run_until(driver.time() + world.calendar.span_of_ticks(
                                         world.engagement.far_longest_ticks + meeting_ticks));
    score(world, driver.sector(SectorRef{0}).state(), match_up, tally);
  }
  return tally;
}

}  // namespace yonder::calibration

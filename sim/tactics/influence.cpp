#include "sim/tactics/influence.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <tuple>

#include "sim/state/standing.h"
#include "sim/tactics/squares.h"

namespace yonder::tactics {
namespace {

constexpr float negligible = 0.02F;
// So a strength that stays where it is settles at its full value.
constexpr float strength_kept_per_s = 0.5F;

InfluenceMap& map_of(const World& world, InfluenceMaps& maps, const Body& body) {
  InfluenceMap& map = maps[{faction_of(world, body), body.location.map}];
  map.square_m = world.atlas.scaled(body.location.map, world.tactics.influence.square_m);
  map.has_storeys = world.atlas.maps[body.location.map].has_floors;
  return map;
}

// Calls `write` for each square within that walk of the origin, with a share that falls from 1 to
// 0.
void spread(const World& world, Spaces& spaces, InfluenceMap& map, const Body& writer, Vec3 origin,
            float walkers_m, auto&& write) {
  const float reach_m = world.atlas.scaled(writer.location.map, walkers_m);
  SquareWalk walk(spaces[writer.location.map], map, world.kinds[writer.kind].areas, origin,
                  [](Vec3 from, Vec3 to) { return glm::distance(from, to); });
  for (auto step = walk.next(); step && step->cost < reach_m; step = walk.next())
    if (map.squares.size() < max_influenced_squares || map.squares.contains(step->square))
      write(map.squares[step->square], 1 - step->cost / reach_m);
}

void fade(const InfluenceRules& rules, InfluenceMaps& maps) {
  for (auto& [side, map] : maps) {
    absl::erase_if(map.squares, [&](auto& square) {
      Influence& it = square.second;
      const auto keep = [](float& amount, float share) {
        amount = amount * share < negligible ? 0 : amount * share;
      };
      keep(it.danger, 1 - rules.danger_fade_per_s);
      keep(it.friends, strength_kept_per_s);
      keep(it.enemies, strength_kept_per_s);
      return it.danger + it.friends + it.enemies == 0;
    });
  }
  std::erase_if(maps, [](const auto& it) { return it.second.squares.empty(); });
}

struct Presence {
  const Body* writer;
  const Body* body;
  Vec3 position;
};

// Each enemy counts once for a side, however many see it.
std::vector<Presence> presences(const World& world, const Bodies& bodies) {
  std::vector<Presence> found;
  absl::flat_hash_set<std::pair<std::uint32_t, std::uint32_t>> seen;  // factions and slots
  for (const Body& body : bodies) {
    if (!world.kinds[body.kind].temper.influences || !body.in_combat || !body.alive()) continue;
    found.push_back({&body, &body, body.location.position});
    for (const Percept& percept : body.memory) {
      const Body* enemy = percept.enemy && percept.in_sight ? bodies.find(percept.who) : nullptr;
      if (enemy && seen.emplace(faction_of(world, body).index, percept.who.slot).second)
        found.push_back({&body, enemy, percept.position});
    }
  }
  return found;
}

}  // namespace

Influence influence_at(const Mind& mind, Vec3 point) {
  const InfluenceMap* map = mind.vicinity.teamwork().influence_for(mind.now.world, mind.self);
  return map ? map->at(point) : Influence{};
}

void mark_dangers(const Moment& now, Spaces& spaces, const Bodies& bodies, const Events& events,
                  InfluenceMaps& maps) {
  const World& world = now.world;
  std::size_t marks = 0;
  for (const Damaged& blow : events.damaged) {
    const Body* victim = blow.strike.skill ? bodies.find(blow.victim) : nullptr;
    if (!victim || !world.kinds[victim->kind].temper.influences) continue;
    const Body* attacker = bodies.find(blow.attacker);
    if (!attacker || attacker->location.map != victim->location.map) continue;
    InfluenceMap& map = map_of(world, maps, *victim);
    const auto mark = [&](Vec3 point) {
      if (map.at(point).danger == 1 || marks == max_marks_per_tick) return;
      ++marks;
      spread(world, spaces, map, *victim, point, world.tactics.influence.danger_spread_m,
             [](Influence& it, float share) { it.danger = std::max(it.danger, share); });
    };
    mark(attacker->location.position);
    if (!within(attacker->location.position, blow.where.position, world.engagement.melee_m))
      mark(blow.where.position);
  }
}

void survey_strengths(const Moment& now, Spaces& spaces, const Bodies& bodies,
                      InfluenceMaps& maps) {
  // A second's work is done in parts, so that a battle makes no one tick long.
  constexpr Tick parts = 4;
  constexpr std::size_t per_part = max_strengths_per_second / parts;
  if (now.tick % (ticks_per_second / parts) != 0) return;
  const World& world = now.world;
  const auto part =
      static_cast<std::size_t>(now.tick % ticks_per_second * parts / ticks_per_second);
  if (part == 0) fade(world.tactics.influence, maps);
  const std::vector<Presence> all = presences(world, bodies);
  // With too many they take turns, and so all are understated alike.
  const std::size_t first = now.tick / ticks_per_second * max_strengths_per_second;
  for (std::size_t nth = part * per_part; nth < std::min(all.size(), (part + 1) * per_part);
       ++nth) {
    const Presence& it = all[(first + nth) % all.size()];
    const float added = static_cast<float>(it.body->vitals.level) * it.body->health_fraction() *
                        (1 - strength_kept_per_s);
    spread(world, spaces, map_of(world, maps, *it.writer), *it.writer, it.position,
           world.tactics.influence.strength_spread_m, [&](Influence& square, float share) {
             (it.body == it.writer ? square.friends : square.enemies) += added * share;
           });
  }
}

}  // namespace yonder::tactics

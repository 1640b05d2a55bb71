#include "sim/far/strife/strife.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/senses/senses.h"

namespace yonder::far {
namespace {

// A player is never far, so a kind that only players have meets nobody there.
std::set<KindRef> far_kinds(const World& world) {
  const std::vector<KindRef> all = world.kinds.refs();
  std::set<KindRef> kinds(all.begin(), all.end());
  kinds.erase(world.players.kind);
  for (const KindRef kind : world.players.kinds) kinds.erase(kind);
  for (const PersonDef& person : world.people) kinds.insert(person.kind);
  for (const SpawnDef& spawn : world.spawns) {
    kinds.insert(spawn.kind);
    kinds.insert(spawn.first_kinds.begin(), spawn.first_kinds.end());
  }
  std::erase_if(kinds, [&](KindRef kind) { return !world.kinds[kind].temper.fights_far; });
  return kinds;
}

void oppose(Camp& camp, FactionRef other, float reach_m) {
  if (std::ranges::count(camp.opposed, other) == 0) camp.opposed.push_back(other);
  camp.embroiled = true;
  camp.reach_m = std::max(camp.reach_m, reach_m);
}

}  // namespace

Strife::Strife(const World& world) : starters(world.kinds.size()), camps(world.factions.size()) {
  std::map<FactionRef, std::int32_t> lowest_level;
  const std::set<KindRef> kinds = far_kinds(world);
  for (const KindRef ref : kinds) {
    const KindDef& kind = world.kinds[ref];
    std::int32_t& lowest = lowest_level.try_emplace(kind.faction, kind.prowess.level).first->second;
    lowest = std::min(lowest, kind.prowess.level);
  }
  for (const KindRef ref : kinds) {
    if (!starts_fights(world, ref)) continue;
    starters[ref.index] = true;
    const KindDef& kind = world.kinds[ref];
    const FactionDef& own = world.factions[kind.faction];
    // Anybody may come to be wanted.
    for (const FactionRef enemy : own.hunts_wanted ? world.factions.refs() : own.enemies) {
      if (!lowest_level.contains(enemy)) continue;
      const float reach_m = senses::notice_m(kind.temper, kind.prowess.level - lowest_level[enemy]);
      oppose(camps[kind.faction.index], enemy, reach_m);
      oppose(camps[enemy.index], kind.faction, reach_m);
    }
  }
  for (const FactionRef faction : world.factions.refs())
    for (const FactionRef ally : world.factions[faction].friends)
      camps[faction.index].embroiled |= !camps[ally.index].opposed.empty();
}

void Strife::index(const World& world, RecordId id, Watched entry) {
  unindex(world, id);
  std::ranges::sort(entry.cells);
  entry.cells.erase(std::ranges::unique(entry.cells).begin(), entry.cells.end());
  Camp& camp = camps[world.kinds[entry.kind].faction.index];
  for (const CellKey cell : entry.cells) camp.by_cell[cell].push_back(id);
  watched.emplace(id, std::move(entry));
}

void Strife::unindex(const World& world, RecordId id) {
  const auto found = watched.find(id);
  if (found == watched.end()) return;
  looks.erase({found->second.look_at, id});
  Camp& camp = camps[world.kinds[found->second.kind].faction.index];
  for (const CellKey cell : found->second.cells) {
    const auto there = camp.by_cell.find(cell);
    std::erase(there->second, id);
    if (there->second.empty()) camp.by_cell.erase(there);
  }
  watched.erase(found);
}

void Strife::look_again(RecordId id, GameTime time) {
  looks.erase({std::exchange(watched.at(id).look_at, time), id});
  if (time != never) looks.emplace(time, id);
}

std::vector<RecordId> Strife::around(const World& world, FactionRef faction,
                                     std::span<const CellKey> cells, float range_m) const {
  const Camp& camp = camps[faction.index];
  std::vector<RecordId> found;
  if (camp.by_cell.empty()) return found;
  for (const CellKey cell : cells) {
    // Courses are sampled each half a cell, so either may pass a quarter from the cells that it
    // has.
    const auto ring =
        static_cast<std::int32_t>(std::ceil(range_m / world.atlas.maps[cell.map].cell_m + 0.5F));
    for (std::int32_t z = cell.z - ring; z <= cell.z + ring; ++z) {
      for (std::int32_t x = cell.x - ring; x <= cell.x + ring; ++x) {
        if (const auto there = camp.by_cell.find({cell.map, x, z}); there != camp.by_cell.end())
          found.insert(found.end(), there->second.begin(), there->second.end());
      }
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

const FarFight* Strife::fight_of(RecordId id) const {
  if (fights.empty()) return nullptr;
  const auto found = watched.find(id);
  return found == watched.end() || found->second.fight == 0 ? nullptr
                                                            : &fights.at(found->second.fight);
}

GameTime Strife::truce_between(RecordId one, RecordId other) const {
  const auto first = truces.find(one);
  const auto second = truces.find(other);
  const bool shared = first != truces.end() && second != truces.end() &&
                      first->second.fight == second->second.fight;
  return shared ? first->second.ends : GameTime{};
}

}  // namespace yonder::far

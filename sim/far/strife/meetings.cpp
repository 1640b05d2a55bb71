#include "sim/far/meetings.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "sim/far/patrols.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/strife/fighters.h"
#include "sim/far/strife/noticing.h"
#include "sim/far/travel.h"

namespace yonder::far {
namespace {

// How far from a meeting others may stand and still be drawn in.
constexpr float onlookers_m = 40;
// The rest of a fight's room is for minions and latecomers.
constexpr std::size_t max_gathered = 48;

struct Meeting {
  GameTime at = never;
  RecordId noticer;  // none if it is only time to look again
  RecordId noticed;
};

Meeting first_meeting(SectorState& state, RecordId id, GameTime from) {
  const World& world = state.now.world;
  const Strife& strife = *state.strife;
  const Watched& own = strife.watched.at(id);
  const Camp& camp = strife.camps[world.kinds[own.kind].faction.index];
  Meeting first;
  for (const FactionRef faction : camp.opposed) {
    for (const RecordId other : strife.around(world, faction, own.cells, camp.reach_m)) {
      if (other == id) continue;
      for (const auto& [noticer, noticed] : {std::pair(id, other), std::pair(other, id)}) {
        const Sighting sighting = first_sighting(state, noticer, noticed, from, first.at);
        if (sighting.at < first.at)
          first = sighting.certain ? Meeting{sighting.at, noticer, noticed} : Meeting{sighting.at};
      }
    }
  }
  return first;
}

void watch(SectorState& state, RecordId id, Watched entry) {
  state.strife->index(state.now.world, id, std::move(entry));
  look_out(state, id, state.now.time);
}

bool is_worth_watching(const SectorState& state, RecordId id, const KindDef& kind) {
  return kind.temper.fights_far && state.strife->camps[kind.faction.index].embroiled &&
         !state.strife->fight_of(id);
}

// The two who met come first, unless they are fighting already, and then the nearest.
std::vector<RecordId> gather(SectorState& state, const Meeting& meeting) {
  const World& world = state.now.world;
  const Strife& strife = *state.strife;
  const Location scene = location_of(state, meeting.noticed, state.now.time);
  const Vec3 from = location_of(state, meeting.noticer, state.now.time).position;
  const CellKey cell = cell_at(world.atlas, scene);
  const AreaMask areas = world.kinds[strife.watched.at(meeting.noticer).kind].areas;
  Space& space = state.spaces[scene.map];
  const float range_m = world.atlas.scaled(scene.map, onlookers_m);
  std::vector<std::pair<float, RecordId>> near_by;
  for (const FactionRef faction : world.factions.refs()) {
    for (const RecordId id : strife.around(world, faction, {&cell, 1}, range_m)) {
      if (strife.fight_of(id) || id == meeting.noticer || id == meeting.noticed) continue;
      const Location there = location_of(state, id, state.now.time);
      const Watched& onlooker = strife.watched.at(id);
      const bool sheltered =
          !areas.allows(space.area_at(there.position)) && !strife.starters[onlooker.kind.index];
      if (there.map == scene.map && within(there.position, scene.position, range_m) && !sheltered &&
          !is_spared(state, there, state.now.time) &&
          (space.in_sight(there.position, scene.position) || space.in_sight(there.position, from)))
        near_by.emplace_back(glm::distance(there.position, scene.position), id);
    }
  }
  std::ranges::sort(near_by);
  std::vector<RecordId> gathered{meeting.noticer};
  if (!strife.fight_of(meeting.noticed)) gathered.push_back(meeting.noticed);
  for (const auto& [distance_m, id] : near_by)
    if (gathered.size() < max_gathered) gathered.push_back(id);
  return gathered;
}

void meet(SectorState& state, RecordId id) {
  const Meeting meeting = first_meeting(state, id, state.now.time);
  state.strife->look_again(id, meeting.at);
  if (meeting.at > state.now.time) return;
  // Whoever this leaves out must not find the same meeting again at the same moment.
  state.strife->look_again(id, state.now.time + state.now.world.calendar.span_of(1) + GameSpan{1});
  if (!meeting.noticer) return;
  bring_to_blows(state, state.strife->watched.at(meeting.noticed).fight, gather(state, meeting),
                 {});
}

// Sampled each half a cell.
std::vector<CellKey> cells_along(const Atlas& atlas, const Walk& walk) {
  std::vector<CellKey> cells{cell_at(atlas, {walk.map, walk.path.points.back()})};
  const float length_m = walk.path.length_m();
  const float step_m = atlas.maps[walk.map].cell_m / 2;
  for (int step = 0; static_cast<float>(step) * step_m < length_m; ++step)
    cells.push_back(
        cell_at(atlas, {walk.map, walk.path.point_at(static_cast<float>(step) * step_m)}));
  return cells;
}

}  // namespace

void look_out(SectorState& state, RecordId id, GameTime from) {
  state.strife->look_again(id, first_meeting(state, id, from).at);
}

void prepare_for_strife(SectorState& state) {
  auto strife = std::make_shared<Strife>(state.now.world);
  if (std::ranges::any_of(strife->camps, &Camp::embroiled)) state.strife = std::move(strife);
}

void watch_person(SectorState& state, const Itinerary& itinerary, KindRef kind, GameTime until) {
  const World& world = state.now.world;
  if (!is_worth_watching(state, itinerary.id, world.kinds[kind])) return;
  watch(state, itinerary.id,
        {kind,
         {.rests_from = itinerary.arrives, .until = until},
         cells_along(world.atlas, walk_of(state, itinerary))});
}

void watch_monster(SectorState& state, RecordId id) {
  if (!state.strife) return;
  const World& world = state.now.world;
  const auto& monster = state.records.get<MonsterRecord>(id);
  const KindRef kind = kind_of(state.now, monster);
  if (!is_worth_watching(state, id, world.kinds[kind])) return;
  if (is_on_patrol(world, monster))
    watch(state, id,
          {kind,
           {.rests_from = never, .period = world.spawns[monster.spawn].round.period},
           cells_of_round(world, monster)});
  else
    watch(state, id, {kind, {}, {cell_at(world.atlas, monster.location)}});
}

void spare_cells(SectorState& state, std::span<const CellKey> cells, GameTime until) {
  if (!state.strife || cells.empty()) return;
  state.strife->were_near = {cells.begin(), cells.end()};
  state.strife->caught_up = until;
}

GameTime next_clash(const SectorState& state) {
  if (!state.strife) return never;
  const Strife& strife = *state.strife;
  return std::min(strife.looks.empty() ? never : strife.looks.begin()->first,
                  strife.fights_due.empty() ? never : strife.fights_due.begin()->first);
}

void attend_to_clash(SectorState& state) {
  const Strife& strife = *state.strife;
  if (!strife.fights_due.empty() && strife.fights_due.begin()->first == next_clash(state))
    attend_to_fight(state, strife.fights_due.begin()->second);
  else
    meet(state, strife.looks.begin()->second);
}

}  // namespace yonder::far

#include "sim/far/patrols.h"

#include <algorithm>

namespace yonder::far {
namespace {

const std::vector<Vec3>& lane_of(const Round& round, std::int32_t slot) {
  return round.lanes[static_cast<std::size_t>(slot) % round.lanes.size()];
}

}  // namespace

GameSpan time_into_round(const World& world, const MonsterRecord& member, GameTime time) {
  const Round& round = world.spawns[member.spawn].round;
  const std::int64_t ms = (time - world.calendar.start).ms - member.slot * round.headway.ms;
  return {(ms % round.period.ms + round.period.ms) % round.period.ms};
}

Station last_station(const World& world, const MonsterRecord& member, GameTime time) {
  const Round& round = world.spawns[member.spawn].round;
  const GameSpan into_round = time_into_round(world, member, time);
  const auto last = std::ranges::upper_bound(round.times, into_round) - 1;
  return {lane_of(round, member.slot)[last - round.times.begin()], time - into_round + *last};
}

Station next_station(const World& world, const MonsterRecord& member, GameTime time) {
  const Round& round = world.spawns[member.spawn].round;
  const GameSpan into_round = time_into_round(world, member, time);
  const auto next = std::ranges::upper_bound(round.times, into_round);
  return last_station(world, member,
                      time - into_round + (next == round.times.end() ? round.period : *next));
}

std::vector<CellKey> cells_of_round(const World& world, const MonsterRecord& member) {
  const SpawnDef& spawn = world.spawns[member.spawn];
  std::vector<CellKey> cells;
  for (const Vec3 point : lane_of(spawn.round, member.slot)) {
    const CellKey cell = cell_at(world.atlas, {spawn.map, point});
    if (cells.empty() || cells.back() != cell) cells.push_back(cell);
  }
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

}  // namespace yonder::far

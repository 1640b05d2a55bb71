#include <fmt/core.h>

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/far/thinking.h"
#include "sim/society/flags.h"
#include "sim/state/scenario_limits.h"
#include "sim/verbs/obeying.h"
#include "sim/verbs/sites.h"

namespace yonder::verbs {
namespace {

ScenarioRecord& record_of(SectorState& state, const ScenarioDef& scenario) {
  const std::string& keeper = state.now.world.atlas.sectors[state.now.sector].name;
  const RecordId id = scenario_id(keeper, scenario);
  if (!state.records.has(id))
    state.records.add(ScenarioRecord{.id = id, .keeper = keeper, .scenario = scenario.name});
  return state.records.change<ScenarioRecord>(id);
}

void replace_if_given(auto& limit, auto given) {
  if (given >= 0) limit = given;
}

std::string too_many_pins() {
  return fmt::format("a sector may have {} pinned cells at most", max_pinned_cells);
}

}  // namespace

graph::Objection obey(SectorState& state, const LimitOrder& order, Act&) {
  const World& world = state.now.world;
  const ScenarioRef scenario = world.scenarios.find(order.scenario);
  if (!scenario) return fmt::format("there is no scenario '{}'", order.scenario);
  if (!state.now.sector) return "content no longer has the sector";
  ScenarioRecord& record = record_of(state, world.scenarios[scenario]);
  if (order.reset) record.changed = {};
  replace_if_given(record.changed.every_ms, order.limits.every_ms);
  replace_if_given(record.changed.burst, order.limits.burst);
  replace_if_given(record.changed.cooldown_ms, order.limits.cooldown_ms);
  replace_if_given(record.changed.concurrent, order.limits.concurrent);

  // Nobody waits longer than the new limits could have made them.
  const ScenarioLimits limits = limits_in_force(world.scenarios[scenario], &record);
  const GameTime now = state.now.time;
  record.turns_until = std::min(record.turns_until, now + limits.rate.burst * limits.rate.every);
  for (SubjectCooldown& cooldown : record.cooldowns)
    cooldown.until = std::min(cooldown.until, now + limits.cooldown);
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const PinOrder& order, Act& act) {
  const World& world = state.now.world;
  const MapRef map = map_of(world.atlas, order.site);
  if (!map || world.atlas.sector_of(map) != state.now.sector) return "that is not in this sector";
  const std::string& name = world.atlas.maps[map].name;
  const Box box = box_of(world.atlas, order.site);
  const CellKey low = cell_at(world.atlas, {map, box.min});
  const CellKey high = cell_at(world.atlas, {map, box.max});
  if (order.real_ms == 0) {
    act.count = static_cast<std::int64_t>(std::erase_if(state.pinned, [&](const auto& entry) {
      const NamedCell& cell = entry.first;
      return cell.map == name && cell.x >= low.x && cell.x <= high.x && cell.z >= low.z &&
             cell.z <= high.z;
    }));
    return std::nullopt;
  }
  const std::int64_t count = std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1);
  if (count > max_pinned_cells) return too_many_pins();
  const GameTime until =
      state.now.time + world.calendar.span_of(static_cast<double>(order.real_ms) / 1000);
  PinnedCells pinned = state.pinned;
  for_cells_of(world.atlas, map, box, [&](CellKey cell) {
    GameTime& ends = pinned[{name, cell.x, cell.z}];
    ends = std::max(ends, until);
  });
  if (std::ssize(pinned) > max_pinned_cells) return too_many_pins();
  state.pinned = std::move(pinned);
  act.count = count;
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const FlagOrder& order, Act&) {
  const graph::Commons& commons = state.now.world.commons();
  const Ref<graph::Variable> flag = commons.flags.find(order.flag);
  const RecordId copy = far::flags_of(state);
  if (!flag || !copy) return fmt::format("there is no flag '{}'", order.flag);
  if (!order.value.empty() && !commons.parse(commons.flags[flag], order.value))
    return fmt::format("'{}' is not a value that the flag can have", order.value);
  society::set_flag(state.now, state.records.change<FlagsRecord>(copy), order.flag, order.value);
  far::settle_in(state, copy, state.now.time);
  return std::nullopt;
}

}  // namespace yonder::verbs

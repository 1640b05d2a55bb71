#include "sim/inspect/publisher.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "sim/far/presence.h"
#include "sim/far/wardrobe.h"
#include "sim/items/gear.h"
#include "sim/items/stocking.h"
#include "sim/movement/movement.h"
#include "sim/society/secrets.h"

namespace yonder::inspect {
namespace {

std::int32_t rounded_up(float amount) {
  constexpr float most = 2e9F;
  return static_cast<std::int32_t>(std::ceil(std::clamp(amount, 0.0F, most)));
}

Appearance appearance_of(const SectorState& state, const Body& body) {
  const Body* target = state.bodies.find(body.target);
  Appearance seen{.id = body.id,
                  .kind = body.kind,
                  .position = body.location.position,
                  .facing = body.facing,
                  .health = rounded_up(body.health.points),
                  .state = body.state,
                  .target = target ? target->id : RecordId{},
                  .casting = body.cast.skill,
                  .activity = society::shown_activity(state.now.world, body.activity),
                  .intention = graph::intention_of(body.brain),
                  .level = body.vitals.level,
                  .full_health = rounded_up(body.full_health()),
                  .shield = rounded_up(body.vitals.shield),
                  .full_shield = rounded_up(body.vitals.stats[stat::shield]),
                  .wanted_until = body.engagement.wanted_until,
                  .hidden = body.has(Trait::stealthed)};
  if (seen.intention == 0 && body.alive()) seen.intention = body.routine.intention;
  for (const HeldStatus& held : body.vitals.statuses)
    seen.statuses.push_back({held.status, held.stacks, held.ends});
  if (const Belongings* belongings = far::belongings_of(state, body.id))
    seen.worn = items::worn_items(state.now.world, *belongings);
  if (const auto* person = state.records.find<PersonRecord>(body.id)) {
    seen.worn = society::shown_attire(state.now.world, *person, std::move(seen.worn));
    seen.patron = person->patron();
  }
  return seen;
}

Entrant entrant_of(const SectorState& state, const Appearance& appearance) {
  const auto* player = state.records.find<PlayerRecord>(appearance.id);
  const auto* person = state.records.find<PersonRecord>(appearance.id);
  return {.appearance = appearance,
          .name = std::string(far::name_of(state, appearance.id)),
          .looks = player ? player->looks : "",
          .title = person ? society::title_of(state.now.world, *person) : ""};
}

Entrant entrant_of(const SectorState& state, const ContainerRecord& container) {
  return {.appearance = {.id = container.id, .position = container.location.position},
          .name = far::is_private_chest(state.now.world, container.id) ? "chest" : container.name,
          .sort = container.sort};
}

PlayerStatus status_of(const SectorState& state, const PlayerRecord& player, const Body& body) {
  const Moment& now = state.now;
  const KindDef& kind = now.world.kinds[body.kind];
  PlayerStatus status{.player = body.id,
                      .login = player.login,
                      .last_sequence = body.attendance.last_sequence,
                      .location = body.location,
                      .in_combat = body.in_combat,
                      .energy = static_cast<std::int32_t>(body.vitals.energy),
                      .stats = body.vitals.stats,
                      .run_m_per_s = kind.run_m_per_s * movement::speed_of(body),
                      .lead_ticks = body.lead_ticks};
  std::copy_n(body.motion.path.rbegin(), std::min(body.motion.path.size(), max_corners_told),
              std::back_inserter(status.path));
  for (const SkillUse& use : body.vitals.uses)
    if (use.ready_at > now.tick) status.cooldowns.push_back({use.skill, use.ready_at});
  const std::vector<BarrierDef>& barriers = now.world.atlas.maps[body.location.map].barriers;
  for (std::uint32_t nth = 0; nth < barriers.size(); ++nth)
    if (barriers[nth].is_closed(state.flags)) status.closed_barriers.push_back(nth);
  return status;
}

}  // namespace

void Publisher::describe(const SectorState& state, Frame& frame) {
  Cells cells;
  describe_bodies(state, cells, frame);
  describe_containers(state, cells);
  for (const Struck& struck : state.events.struck)
    cells[cell_at(state.now.world.atlas, struck.where)].strikes.push_back(struck.strike);
  frame.cells = listed(std::move(cells));
}

std::vector<CellChanges> Publisher::portray(const SectorState& state,
                                            std::span<const CellKey> wanted) const {
  const absl::flat_hash_set<CellKey> keys(wanted.begin(), wanted.end());
  Cells cells;
  for (const Published& published : by_slot_)
    if (published.handle && keys.contains(published.cell))
      cells[published.cell].entered.push_back(entrant_of(state, published.appearance));
  for (const auto& [id, cell] : containers_)
    if (keys.contains(cell))
      cells[cell].entered.push_back(entrant_of(state, state.records.get<ContainerRecord>(id)));
  return listed(std::move(cells));
}

std::vector<CellChanges> Publisher::listed(Cells cells) {
  std::vector<CellChanges> list;
  list.reserve(cells.size());
  for (auto& [key, changes] : cells) {
    changes.cell = key;
    list.push_back(std::move(changes));
  }
  return list;
}

void Publisher::describe_bodies(const SectorState& state, Cells& cells, Frame& frame) {
  const Atlas& atlas = state.now.world.atlas;
  for (Published& published : by_slot_) {
    if (!published.handle) continue;
    const Body* body = state.bodies.find(published.handle);
    if (body && cell_at(atlas, body->location) == published.cell) continue;
    cells[published.cell].left.push_back(published.appearance.id);
    published = {};
  }

  for (const Body& body : state.bodies) {
    if (body.handle.slot >= by_slot_.size()) by_slot_.resize(body.handle.slot + 1);
    Published& published = by_slot_[body.handle.slot];
    Published latest{body.handle, cell_at(atlas, body.location), appearance_of(state, body)};
    const auto* player = state.records.find<PlayerRecord>(body.id);
    if (!published.handle) {
      cells[latest.cell].entered.push_back(entrant_of(state, latest.appearance));
    } else if (published.appearance != latest.appearance) {
      cells[latest.cell].changed.push_back(latest.appearance);
    }
    published = std::move(latest);
    if (player && player->online) frame.players.push_back(status_of(state, *player, body));
  }
}

// A container never moves, and shows nothing of what it holds.
void Publisher::describe_containers(const SectorState& state, Cells& cells) {
  std::erase_if(containers_, [&](const auto& published) {
    const auto& [id, cell] = published;
    if (state.records.has(id) && state.near_cells.contains(cell)) return false;
    cells[cell].left.push_back(id);
    return true;
  });
  if (state.near_cells.empty()) return;
  for (const ContainerRecord& container : state.records.all<ContainerRecord>()) {
    const CellKey cell = cell_at(state.now.world.atlas, container.location);
    if (!state.near_cells.contains(cell) || !items::is_in_use(state.now.world, container) ||
        !containers_.emplace(container.id, cell).second)
      continue;
    cells[cell].entered.push_back(entrant_of(state, container));
  }
}

}  // namespace yonder::inspect

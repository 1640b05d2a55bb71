#include "sim/inspect/publisher.h"

#include <cmath>
#include <map>

#include "sim/far/presence.h"

namespace yonder::inspect {
namespace {

Appearance appearance_of(const Bodies& bodies, const Body& body) {
  const Body* target = bodies.find(body.target);
  return {.id = body.id,
          .kind = body.kind,
          .position = body.location.position,
          .facing = body.facing,
          .health = static_cast<std::int32_t>(std::ceil(body.health.points)),
          .state = body.state,
          .target = target ? target->id : RecordId{},
          .casting = body.cast.skill,
          .activity = body.activity,
          .intention = graph::intention_of(body.brain)};
}

}  // namespace

void Publisher::describe(const SectorState& state, Frame& frame) {
  const Atlas& atlas = state.now.world.atlas;
  std::map<CellKey, CellChanges> cells;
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
    const Published latest{body.handle, cell_at(atlas, body.location),
                           appearance_of(state.bodies, body)};
    if (!published.handle) {
      cells[latest.cell].entered.push_back(
          {latest.appearance, std::string(far::name_of(state, body.id))});
    } else if (published.appearance != latest.appearance) {
      cells[latest.cell].changed.push_back(latest.appearance);
    }
    published = latest;
    if (const auto* player = state.records.find<PlayerRecord>(body.id)) {
      frame.players.push_back(
          {body.id, player->login, body.last_sequence, body.location, body.in_combat});
    }
  }

  for (const Damaged& damaged : state.events.damaged)
    cells[cell_at(atlas, damaged.where)].strikes.push_back(damaged.strike);
  for (auto& [key, changes] : cells) {
    changes.cell = key;
    frame.cells.push_back(std::move(changes));
  }
}

}  // namespace yonder::inspect

#include "sim/verbs/players.h"

#include "sim/far/presence.h"
#include "sim/state/receipts.h"

namespace yonder::verbs {
namespace {

// With the commit that follows, a stored position is at most five seconds old.
constexpr Tick save_interval_ticks = 4 * ticks_per_second;

Refusal log_out(SectorState& state, const Body& body) {
  auto& player = state.records.change<PlayerRecord>(body.id);
  player.online = false;
  state.frame.gone.push_back(
      {player.id, player.login, body.attendance.last_sequence, /*logged_out=*/true});
  far::unbody(state, body.handle);
  return Refusal::none;
}

}  // namespace

void log_in(SectorState& state, RecordId id, std::uint64_t ticket) {
  auto& player = state.records.change<PlayerRecord>(id);
  player.online = true;
  state.changes.confirmations.logins.push_back({id, ticket, ++player.login});
  receipts::issue_again(state.changes, player);
  Body* present = state.bodies.find(id);
  Body& body = present ? *present : far::wake(state, id);
  if (body.state == BodyState::moving) body.enter(BodyState::idle);
  body.attendance.last_sequence = 0;
  body.attendance.last_heard = state.now.tick;
}

Refusal perform(SectorState& state, Body& body, const command::Logout&) {
  return log_out(state, body);
}

Refusal perform(SectorState& state, Body& body, const command::Respawn&) {
  const World& world = state.now.world;
  if (body.alive()) return Refusal::not_dead;
  if (state.now.time < body.health.at + world.players.respawn_after) return Refusal::too_soon;
  body.health = {body.full_health(), state.now.time};
  far::relocate(state, body.handle, world.players.start);
  return Refusal::none;
}

// PLACEHOLDER
graph::Objection delete_character(SectorState&, RecordId) {
  return "not yet";
}

void look_after_players(SectorState& state) {
  const Tick tick = state.now.tick;
  for (const BodyHandle handle : state.bodies.those(std::mem_fn(&Body::is_player))) {
    const Body& body = *state.bodies.find(handle);
    const auto& player = state.records.get<PlayerRecord>(body.id);
    if (tick - body.attendance.last_heard > player_grace_ticks)
      log_out(state, body);
    else if ((tick + handle.slot) % save_interval_ticks == 0 &&
             (player.location != body.location || player.health.points != body.health.points))
      far::save(state, body);
  }
}

}  // namespace yonder::verbs

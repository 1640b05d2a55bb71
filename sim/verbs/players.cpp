#include "sim/verbs/players.h"

#include <functional>
#include <utility>

#include "sim/combat/statuses.h"
#include "sim/combat/vitals.h"
#include "sim/far/incidents.h"
#include "sim/far/presence.h"
#include "sim/society/parties.h"
#include "sim/space/nearest.h"
#include "sim/state/receipts.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/belongings.h"

namespace yonder::verbs {
namespace {

// With the commit that follows, a stored position is at most five seconds old.
constexpr Tick save_interval_ticks = 4 * ticks_per_second;

void stand_still(Body& body) {
  if (body.state == BodyState::moving) body.enter(BodyState::idle);
}

void log_out(SectorState& state, Body& body) {
  auto& player = state.records.change<PlayerRecord>(body.id);
  player.online = false;
  far::note(state, {IncidentType::logout, body.id});
  state.events.raised.push_back({.source = body.id, .topic = topic::left});
  state.frame.gone.push_back(
      {player.id, player.login, body.attendance.last_sequence, /*logged_out=*/true});
  // Even a dead body, whose cooldowns run on.
  far::save(state, body);
  const Tick linger_ticks = state.now.world.players.linger_ticks;
  if (body.alive() && body.in_combat && linger_ticks > 0) {
    stand_still(body);
    body.attendance.leaves_at = state.now.tick + linger_ticks;
  } else {
    far::unbody(state, body.handle);
  }
}

}  // namespace

void log_in(SectorState& state, RecordId id, std::uint64_t ticket) {
  if (state.records.get<PlayerRecord>(id).deleted) return;
  auto& player = state.records.change<PlayerRecord>(id);
  player.ticket = ticket;
  state.changes.confirmations.logins.push_back({id, ticket, ++player.login});
  receipts::issue_again(state.changes, player);
  far::note(state, {IncidentType::login, id});
  Body* body = state.bodies.find(id);
  if (!body) {
    admit_login(state, player);
    return;
  }
  if (!std::exchange(player.online, true))
    state.events.raised.push_back({.source = id, .topic = topic::entered});
  stand_still(*body);
  body->attendance = {.last_heard = state.now.tick};
}

Refusal perform(SectorState& state, Body& body, const command::Logout&) {
  log_out(state, body);
  return Refusal::none;
}

Refusal perform(SectorState& state, Body& body, const command::Respawn&) {
  const World& world = state.now.world;
  const PlayerRules& rules = world.players;
  if (body.alive()) return Refusal::not_dead;
  if (state.now.time < body.health.at + rules.respawn_after) return Refusal::too_soon;
  body.enter(BodyState::idle);
  combat::restore(state.now, body);
  if (rules.respawn_status)
    combat::give_status(state.now, body, rules.respawn_status,
                        {.body = body, .source = body.handle});
  body.health.points = body.full_health() * rules.respawn_health;
  far::relocate(state, body.handle, nearest_of(world.atlas, body.location, rules.respawn_at));
  return Refusal::none;
}

graph::Objection delete_character(SectorState& state, RecordId id) {
  const auto& before = state.records.get<PlayerRecord>(id);
  if (before.deleted) return "the character is deleted already";
  if (before.online) return "the character is online";
  if (before.logged_in()) return "the character is waiting in a queue";
  if (state.bodies.find(id)) return "the character's body is still in the world";
  const std::vector<Stack> belongings = before.belongings.items;
  if (const Refusal refusal = give_and_take(state, id, {}, belongings, "deletion");
      refusal != Refusal::none)
    return std::string(explain(refusal));

  auto& player = state.records.change<PlayerRecord>(id);
  society::decline_invitation(state.now, state.changes, player);
  society::leave_party(state.now, state.changes, player);
  player.deleted = true;
  // So that it is nobody's to kill or reward, and nobody is left to acknowledge anything.
  player.health = {0, state.now.time};
  player.receipts.clear();
  return std::nullopt;
}

void look_after_players(SectorState& state) {
  const Tick tick = state.now.tick;
  // By handle, since some may leave.
  const auto handles = std::views::transform(state.bodies.players(), &Body::handle);
  for (const BodyHandle handle : std::vector(handles.begin(), handles.end())) {
    Body& body = *state.bodies.find(handle);
    const auto& player = state.records.get<PlayerRecord>(body.id);
    if (!player.online && tick >= body.attendance.leaves_at)
      far::unbody(state, handle);
    else if (player.online && tick - body.attendance.last_heard > player_grace_ticks)
      log_out(state, body);
    else if ((tick + handle.slot) % save_interval_ticks == 0 &&
             (player.location != body.location || player.health.points != body.health.points))
      far::save(state, body);
  }
  look_after_waiters(state);
}

}  // namespace yonder::verbs

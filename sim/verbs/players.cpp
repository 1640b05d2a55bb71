#include "sim/verbs/players.h"

#include "sim/core/overloaded.h"
#include "sim/far/presence.h"
#include "sim/state/receipts.h"
#include "sim/verbs/intents.h"

namespace yonder::verbs {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;
// With the commit that follows, a stored position is at most five seconds old.
constexpr Tick save_interval_ticks = 4 * ticks_per_second;

Refusal log_out(SectorState& state, const Body& body) {
  auto& player = state.records.change<PlayerRecord>(body.id);
  player.online = false;
  state.frame.gone.push_back({player.id, player.login, body.last_sequence, /*logged_out=*/true});
  far::unbody(state, body.handle);
  return Refusal::none;
}

Refusal respawn(SectorState& state, Body& body) {
  const World& world = state.now.world;
  if (body.alive()) return Refusal::not_dead;
  if (state.now.time < body.health.at + world.players.respawn_after) return Refusal::too_soon;
  body.health = {world.kinds[body.kind].health, state.now.time};
  far::relocate(state, body.handle, world.players.start);
  return Refusal::none;
}

Refusal acknowledge(SectorState& state, RecordId id, std::int64_t number) {
  const auto& player = state.records.get<PlayerRecord>(id);
  if (number < 0 || number > player.last_receipt) return Refusal::malformed;
  if (!player.receipts.empty() && player.receipts.front().number <= number) {
    std::erase_if(state.records.change<PlayerRecord>(id).receipts,
                  [&](const Receipt& receipt) { return receipt.number <= number; });
  }
  return Refusal::none;
}

Refusal apply(SectorState& state, Body& body, const command::Action& action) {
  const bool swamped =
      state.records.get<PlayerRecord>(body.id).receipts.size() >= max_unacknowledged_receipts;
  const auto act = [&](const Intent& intent) {
    return swamped ? Refusal::receipts_unacknowledged : attempt(state, body, intent);
  };
  return std::visit(
      Overloaded{
          [&](const command::MoveTo& it) { return act(intent::GoTo{it.goal}); },
          [&](const command::Steer& it) { return act(intent::Steer{it.direction}); },
          [&](const command::Stop&) { return act(intent::Halt{}); },
          [&](const command::UsePortal& it) { return act(intent::Pass{it.portal}); },
          [&](const command::UseSkill& it) {
            const Body* target = state.bodies.find(it.target);
            return act(intent::Cast{it.skill, target ? target->handle : BodyHandle{}});
          },
          [&](const command::Respawn&) {
            return swamped ? Refusal::receipts_unacknowledged : respawn(state, body);
          },
          [&](const command::Acknowledge& it) { return acknowledge(state, body.id, it.receipt); },
          [&](const command::KeepAlive&) { return Refusal::none; },
          [&](const command::Logout&) { return log_out(state, body); },
      },
      action);
}

void answer(SectorState& state, const Command& command, Refusal refusal) {
  if (refusal != Refusal::none && command.sequence != 0)
    state.frame.refusals.push_back({command.player, command.login, command.sequence, refusal});
}

Refusal take(SectorState& state, const Command& command) {
  const auto* player = state.records.find<PlayerRecord>(command.player);
  Body* body = state.bodies.find(command.player);
  if (!player || !body || player->login != command.login) return Refusal::not_here;
  body->last_heard = state.now.tick;
  body->last_sequence = std::max(body->last_sequence, command.sequence);
  return apply(state, *body, command.action);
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
  body.last_sequence = 0;
  body.last_heard = state.now.tick;
}

void take_commands(SectorState& state, const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    if (state.commands.size() < max_waiting_commands)
      state.commands.push_back(command);
    else
      answer(state, command, Refusal::overloaded);
  }
  state.spaces.allow_searches(search_steps_per_tick);
  for (; !state.commands.empty() && state.spaces.may_search(); state.commands.pop_front())
    answer(state, state.commands.front(), take(state, state.commands.front()));
}

void look_after_players(SectorState& state) {
  const Tick tick = state.now.tick;
  for (const BodyHandle handle : state.bodies.those(std::mem_fn(&Body::is_player))) {
    const Body& body = *state.bodies.find(handle);
    const auto& player = state.records.get<PlayerRecord>(body.id);
    if (tick - body.last_heard > player_grace_ticks)
      log_out(state, body);
    else if ((tick + handle.slot) % save_interval_ticks == 0 &&
             (player.location != body.location || player.health.points != body.health.points))
      far::save(state, body);
  }
}

}  // namespace yonder::verbs

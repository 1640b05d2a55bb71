#include "sim/verbs/commands.h"

#include <absl/container/flat_hash_set.h>

#include "sim/core/overloaded.h"
#include "sim/far/queue.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/belongings.h"
#include "sim/verbs/chatting.h"
#include "sim/verbs/director/companions.h"
#include "sim/verbs/director/orders.h"
#include "sim/verbs/inquiring.h"
#include "sim/verbs/intents.h"
#include "sim/verbs/parties.h"
#include "sim/verbs/players.h"
#include "sim/verbs/quests/upkeep.h"
#include "sim/verbs/shopping.h"
#include "sim/verbs/speaking.h"
#include "sim/verbs/talking.h"
#include "sim/verbs/trading.h"

namespace yonder::verbs {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

Refusal acknowledge(SectorState& state, RecordId id, std::int64_t number) {
  const auto& player = state.records.get<PlayerRecord>(id);
  if (number < 0 || number > player.last_receipt) return Refusal::malformed;
  if (!player.receipts.empty() && player.receipts.front().number <= number) {
    std::erase_if(state.records.change<PlayerRecord>(id).receipts,
                  [&](const Receipt& receipt) { return receipt.number <= number; });
  }
  return Refusal::none;
}

Answer apply(SectorState& state, Body& body, const command::Action& action,
             const CustomHandler& custom) {
  const auto act = [&](const Intent& intent) { return Answer{attempt(state, body, intent)}; };
  const auto pace = [](bool walks) { return walks ? Pace::walk : Pace::run; };
  return std::visit(
      Overloaded{
          [&](const command::MoveTo& it) { return act(intent::GoTo{it.goal, pace(it.walk)}); },
          [&](const command::Steer& it) { return act(intent::Steer{it.direction, pace(it.walk)}); },
          [&](const command::Stop&) { return act(intent::Halt{}); },
          [&](const command::UsePortal& it) { return act(intent::Pass{it.portal}); },
          [&](const command::UseSkill& it) {
            const Body* target = it.target ? state.bodies.find(it.target) : &body;
            return act(intent::Cast{it.skill, target ? target->handle : BodyHandle{}});
          },
          [&](const command::Acknowledge& it) {
            return Answer{acknowledge(state, body.id, it.receipt)};
          },
          [&](const command::KeepAlive&) {
            repeat_questions(state, body.id);
            return Answer{};
          },
          [&](const command::Chat& it) { return chat(state, body, it); },
          [&](const command::Custom& it) { return custom(body, it); },
          [&](const auto& it) { return Answer{perform(state, body, it)}; },
      },
      action);
}

// These change nothing in the world, so nothing stands in their way.
bool is_housekeeping(const command::Action& action) {
  return std::holds_alternative<command::Acknowledge>(action) ||
         std::holds_alternative<command::KeepAlive>(action) ||
         std::holds_alternative<command::Logout>(action);
}

// Notes an accepted command's id in its player's record, and in the receipts that it caused.
void sign(SectorState& state, const Command& command, std::int64_t after_receipt) {
  const auto sign_record = [&](PlayerRecord& player) {
    player.last_command = command.id;
    for (Receipt& receipt : player.receipts)
      if (receipt.number > after_receipt) receipt.command = command.id;
  };
  if (state.records.has(command.player)) {
    sign_record(state.records.change<PlayerRecord>(command.player));
  } else {
    // The command took the player through a gate, so the record is in the post.
    sign_record(std::get<PlayerRecord>(state.changes.departures.back().record));
    sign_record(std::get<Arrival<PlayerRecord>>(state.changes.sent.back().message).traveller);
  }
  for (auto& [player, receipt] : state.changes.confirmations.receipts)
    if (player == command.player && receipt.number > after_receipt) receipt.command = command.id;
}

Body* body_of(SectorState& state, const Command& command) {
  const auto* player = state.records.find<PlayerRecord>(command.player);
  if (!player || !player->online || player->login != command.login) return nullptr;
  return state.bodies.find(command.player);
}

Waiter* waiter_of(SectorState& state, const Command& command) {
  const auto* player = state.records.find<PlayerRecord>(command.player);
  if (!player || player->queued_at == never || player->login != command.login) return nullptr;
  return &*far::find_waiter(state, *player);
}

Refusal take_from_waiter(SectorState& state, const Command& command) {
  if (const auto* acknowledgement = std::get_if<command::Acknowledge>(&command.action))
    return acknowledge(state, command.player, acknowledgement->receipt);
  if (std::holds_alternative<command::Logout>(command.action))
    log_out_waiter(state, command.player);
  return is_housekeeping(command.action) ? Refusal::none : Refusal::queued;
}

// A gateway that keeps alive a login which has ended cannot have heard of that.
Refusal take_from_absentee(SectorState& state, const Command& command) {
  const auto* player = state.records.find<PlayerRecord>(command.player);
  if (player && !player->logged_in() && player->login == command.login &&
      std::holds_alternative<command::KeepAlive>(command.action))
    state.frame.gone.push_back({.player = player->id, .login = player->login, .logged_out = true});
  return Refusal::not_here;
}

Answer take(SectorState& state, const Command& command, const CustomHandler& custom) {
  Body* body = body_of(state, command);
  if (!body && waiter_of(state, command)) return {take_from_waiter(state, command)};
  if (!body) return {take_from_absentee(state, command)};
  body->attendance.last_sequence = std::max(body->attendance.last_sequence, command.sequence);
  if (is_housekeeping(command.action)) return apply(state, *body, command.action, custom);

  const auto& player = state.records.get<PlayerRecord>(command.player);
  if (command.id != 0 && command.id <= player.last_command) return {Refusal::repeated};
  if (player.receipts.size() >= max_unacknowledged_receipts)
    return {Refusal::receipts_unacknowledged};
  const std::int64_t last_receipt = player.last_receipt;
  Answer answer = apply(state, *body, command.action, custom);
  if (answer.refusal == Refusal::none && command.id != 0) sign(state, command, last_receipt);
  return answer;
}

void reply(SectorState& state, const Command& command, Answer answer) {
  if (answer.refusal == Refusal::none || command.sequence == 0) return;
  state.frame.refusals.push_back(
      {command.player, command.login, command.sequence, answer.refusal, std::move(answer.detail)});
}

void enqueue(SectorState& state, Command command) {
  // Here, so that a sector that is behind with its commands logs nobody out for that.
  Body* body = body_of(state, command);
  if (body)
    body->attendance.last_heard = state.now.tick;
  else if (Waiter* waiter = waiter_of(state, command))
    waiter->last_heard = state.now.tick;
  if (state.commands.size() >= max_waiting_commands) {
    reply(state, command, {Refusal::overloaded});
    return;
  }
  if (command.at_tick > 0) {
    if (body) body->lead_ticks = command.at_tick - state.now.tick;
    command.at_tick = std::min(command.at_tick, state.now.tick + max_lead_ticks);
  }
  state.commands.push_back(std::move(command));
}

}  // namespace

void take_commands(SectorState& state, const std::vector<Command>& commands,
                   const CustomHandler& custom) {
  for (const Command& command : commands) enqueue(state, command);
  if (state.commands.empty()) return;
  state.spaces.allow_searches(search_steps_per_tick);
  absl::flat_hash_set<RecordId> held;
  for (Command& command : std::exchange(state.commands, {})) {
    if (command.at_tick > state.now.tick) held.insert(command.player);
    if (held.contains(command.player) || !state.spaces.may_search())
      state.commands.push_back(std::move(command));
    else
      reply(state, command, take(state, command, custom));
  }
}

}  // namespace yonder::verbs

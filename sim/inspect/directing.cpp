#include "sim/inspect/directing.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/incidents.h"
#include "sim/inspect/body_words.h"
#include "sim/inspect/choices.h"
#include "sim/verbs/director/pacing.h"

namespace yonder::inspect {
namespace {

std::string what_orders_wait_for(const SectorState& state, const Body* body,
                                 const Companion& companion) {
  if (companion.rescue_began != 0) return "the rescue to end";
  if (!body) return "it to catch up";
  if (!state.bodies.find(companion.patron)) return "its patron";
  if (body->state == BodyState::casting) return "its cast to end";
  if (body->reels() || body->vitals.traits.controlled()) return "it to recover";
  if (body->state == BodyState::evading) return "it to stop evading";
  return companion.orders.front().order.to == Instruction::use_item
             ? "it to be in reach, with the item ready"
             : "its next turn";
}

}  // namespace

std::string pacing_in_words(const SectorState& state) {
  const PacingDef* rules = verbs::pacing_of(state.now);
  if (!rules) return "Content gives this sector no pacing.";
  const Pacing& pacing = state.teamwork.director.pacing;
  const auto until = [&](Tick tick) {
    return ticks_in_words(std::max<Tick>(tick - state.now.tick, 0));
  };
  switch (pacing.phase) {
    case Pressure::waiting: return "It waits for a player to pace.";
    case Pressure::build_up:
      return fmt::format(
          "Pressure builds up until a player's stress reaches {:.0f}%, or for another {}; the "
          "highest is {:.0f}%. The next wave {}.",
          rules->peak_at * 100, until(pacing.since + rules->longest_build_ticks),
          pacing.stress * 100,
          std::ssize(pacing.brought) < rules->most
              ? "is due in " + until(pacing.next_wave)
              : fmt::format("waits until fewer than {} of those it brought live", rules->most));
    case Pressure::peak:
      return fmt::format(
          "Pressure is at its peak for another {}, and then until none whom it brought is "
          "fighting.",
          until(pacing.since + rules->peak_ticks));
    case Pressure::relax: break;
  }
  return fmt::format(
      "It lets players rest for another {}, and then until stress is below {:.0f}%; the highest is "
      "{:.0f}%.",
      until(pacing.since + rules->relax_ticks), rules->calm_below * 100, pacing.stress * 100);
}

std::string order_in_words(const SectorState& state, const command::Instruct& order) {
  std::string whom(order.target ? far::name_if_here(state, order.target) : "itself");
  if (whom.empty()) whom = "somebody who has gone";
  switch (order.to) {
    case Instruction::follow: return "follow";
    case Instruction::hold: return "hold";
    case Instruction::attack: return "attack " + whom;
    case Instruction::use_item: break;
  }
  return fmt::format("use {} on {}", state.now.world.items[order.item].name, whom);
}

std::string companion_in_words(const SectorState& state, RecordId who, const Companion& companion) {
  std::string words = companion.holds ? "It holds its ground." : "It is to follow its patron.";
  const Body* body = state.bodies.find(who);
  if (!state.records.has(companion.patron))
    words = "It waits for its patron, who is not in this sector.";
  else if (companion.called_off)
    words += " It has been called off the fight.";
  else if (body && body->target)
    words += fmt::format(" It is fighting {}.", name_of(state, body->target));
  if (companion.rescue_began != 0)
    words = fmt::format(
        "It has been rescuing {} for {}, whose health is {:.0f}%.", name_of(state, companion.ward),
        ticks_in_words(state.now.tick - companion.rescue_began), companion.ward_health * 100);
  if (companion.orders.empty()) return words;
  return fmt::format("{} The order to {} waits for {}.", words,
                     order_in_words(state, companion.orders.front().order),
                     what_orders_wait_for(state, state.bodies.find(who), companion));
}

}  // namespace yonder::inspect

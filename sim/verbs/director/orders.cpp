#include "sim/verbs/director/orders.h"

#include <fmt/core.h>

#include "sim/combat/casting.h"
#include "sim/combat/relations.h"
#include "sim/combat/shapes.h"
#include "sim/combat/threat.h"
#include "sim/far/presence.h"
#include "sim/verbs/belongings.h"
#include "sim/verbs/directing.h"
#include "sim/verbs/director/companions.h"

namespace yonder::verbs {
namespace {

// Null for somebody of whom the player could not know.
const Body* target_of(SectorState& state, const Body& player, const Body& companion,
                      const command::Instruct& order) {
  const Body* target = order.target ? state.bodies.find(order.target) : &companion;
  const Location here = player.location;
  const bool known =
      target && target->location.map == here.map &&
      (target == &player || !target->has(Trait::stealthed)) &&
      within(here.position, target->location.position, state.now.world.atlas.maps[here.map].view_m);
  return known ? target : nullptr;
}

Refusal check_order(SectorState& state, const Body& player, const Body& companion,
                    const command::Instruct& order) {
  const World& world = state.now.world;
  if (order.to == Instruction::follow || order.to == Instruction::hold) return Refusal::none;
  const Body* target = target_of(state, player, companion, order);
  if (!target) return Refusal::unknown_target;
  if (order.to == Instruction::attack) {
    const bool may = target->alive() && combat::may_harm(world, state.spaces, companion, *target);
    return may ? Refusal::none : Refusal::invalid_target;
  }
  if (const Refusal refusal = check_usable(state, player, order.item); refusal != Refusal::none)
    return refusal;
  const SkillDef& skill = world.skills[world.items[order.item].use];
  if (skill.self_only && target != &companion) return Refusal::invalid_target;
  return skill.self_only || combat::suits(world, state.spaces, companion, skill, *target)
             ? Refusal::none
             : Refusal::invalid_target;
}

// Refusals that time or a few steps will mend.
bool will_pass(Refusal refusal) {
  return refusal == Refusal::busy || refusal == Refusal::controlled ||
         refusal == Refusal::on_cooldown || refusal == Refusal::no_energy ||
         refusal == Refusal::out_of_range || refusal == Refusal::out_of_sight;
}

// The item is the player's, and so is its cooldown, or each companion would have another.
Refusal use_item_on(SectorState& state, Body& player, Body& body, ItemRef item,
                    const Body& target) {
  const SkillRef ref = state.now.world.items[item].use;
  const SkillDef& skill = state.now.world.skills[ref];
  if (state.now.tick < combat::use_of(player, ref).ready_at) return Refusal::on_cooldown;
  const Vec3 here = body.location.position;
  const Vec3 there = target.location.position;
  if (!within(here, there, skill.range_m) ||
      !state.spaces[body.location.map].in_sight(here, there)) {
    body.intent = intent::Approach{there, Space::tolerance_m};
    return Refusal::out_of_range;
  }
  const Refusal refusal = use_item(state, body, player.id, item, target.handle);
  if (refusal != Refusal::none) return refusal;
  combat::use_of(player, ref).ready_at = combat::use_of(body, ref).ready_at;
  far::save(state, player);
  return refusal;
}

Refusal carry_out(SectorState& state, Body& player, Body& body, Companion& companion,
                  const command::Instruct& order) {
  if (const Refusal refusal = check_order(state, player, body, order); refusal != Refusal::none)
    return refusal;
  const Body* target = target_of(state, player, body, order);
  if (order.to == Instruction::use_item)
    return use_item_on(state, player, body, order.item, *target);
  companion.holds = order.to == Instruction::hold;
  companion.called_off = order.to != Instruction::attack && body.in_combat;
  if (companion.called_off) combat::calm_down(body);
  if (order.to == Instruction::attack) {
    set_target(state, body, *target);
    combat::single_out(state.now, body, target->handle);
  }
  return Refusal::none;
}

bool is_free(const Body& body) {
  return (body.state == BodyState::idle || body.state == BodyState::moving) &&
         !body.vitals.traits.controlled();
}

}  // namespace

Answer perform(SectorState& state, Body& body, const command::Instruct& order) {
  if (order.to > Instruction::use_item) return {Refusal::malformed};
  Companion* companion = companion_of(state, body, order.companion);
  if (!companion) return {Refusal::not_yours, "that is no companion of the character's"};
  const Body* other = state.bodies.find(order.companion);
  if (!other) return {Refusal::busy, "they are catching up"};
  if (const Refusal refusal = check_order(state, body, *other, order); refusal != Refusal::none)
    return {refusal};
  if (companion->orders.size() == max_waiting_orders)
    return {Refusal::busy, fmt::format("they have {} orders waiting", max_waiting_orders)};
  companion->orders.push_back({order, state.now.tick});
  return {};
}

bool follow_orders(SectorState& state, Body& body) {
  Director& director = state.teamwork.director;
  Companion& companion = director.companions.at(body.id);
  // Its graph would break the item's cast off by moving.
  if (body.cast.item) return true;
  // At each turn, since blows and its patron's fights put enemies back on its table.
  companion.called_off &= body.in_combat && companion.rescue_began == 0;
  if (companion.called_off) combat::calm_down(body);
  Body* player = state.bodies.find(companion.patron);
  if (companion.orders.empty() || companion.rescue_began != 0 || !player) return false;

  const auto [order, given_at] = companion.orders.front();
  const bool stale = state.now.tick - given_at > order_patience_ticks;
  Refusal refusal = Refusal::busy;
  if (is_free(body) && !stale) {
    body.intent.reset();
    refusal = carry_out(state, *player, body, companion, order);
  }
  // It goes on with its own business while it waits for a cooldown.
  if (will_pass(refusal) && !stale)
    return refusal != Refusal::on_cooldown && refusal != Refusal::no_energy;
  companion.orders.erase(companion.orders.begin());
  if (refusal == Refusal::none) return order.to == Instruction::use_item;
  director.note(state.now.tick, fmt::format("{} drops an order: {}.", far::name_of(state, body.id),
                                            stale ? "it has waited too long" : explain(refusal)));
  return false;
}

}  // namespace yonder::verbs

#include "sim/combat/statuses.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "sim/combat/casting.h"
#include "sim/combat/formulas.h"
#include "sim/combat/vitals.h"

namespace yonder::combat {
namespace {

constexpr Tick max_durations_in_hand = 3;

void remove_if(const World& world, Body& body, auto&& is_to_go) {
  if (std::erase_if(body.vitals.statuses, is_to_go) == 0) return;
  const bool was_feared = body.has(Trait::feared);
  refresh(world, body);
  if (was_feared && !body.has(Trait::feared) && body.state == BodyState::moving)
    body.enter(BodyState::idle);
}

Tick renewed_end(const StatusDef& status, Tick ends, Tick now) {
  if (status.duration_ticks == 0 || status.renewal == Renewal::keep) return ends;
  if (status.renewal == Renewal::refresh) return now + status.duration_ticks;
  return std::min(std::max(ends, now) + status.duration_ticks,
                  now + max_durations_in_hand * status.duration_ticks);
}

HeldStatus& stack_or_add(const Moment& now, Body& body, StatusRef status, BodyHandle source) {
  const StatusDef& definition = now.world.statuses[status];
  std::vector<HeldStatus>& statuses = body.vitals.statuses;
  const auto held = std::ranges::find_if(statuses, [&](const HeldStatus& each) {
    return each.status == status && (!definition.per_source || each.source == source);
  });
  if (held != statuses.end()) {
    held->stacks = std::min(held->stacks + 1, definition.max_stacks);
    held->ends = renewed_end(definition, held->ends, now.tick);
    return *held;
  }
  if (statuses.size() == max_statuses_per_body) {
    const auto end_of = [](const HeldStatus& each) {
      return each.ends == 0 ? std::numeric_limits<Tick>::max() : each.ends;
    };
    std::ranges::min_element(statuses, {}, end_of)->stacks = 0;
    remove_if(now.world, body, [](const HeldStatus& each) { return each.stacks == 0; });
  }
  return statuses.emplace_back(
      HeldStatus{.status = status,
                 .ends = definition.duration_ticks == 0 ? 0 : now.tick + definition.duration_ticks,
                 .next_turn = now.tick + definition.every_ticks});
}

// Stops whatever the new traits forbid.
void submit(const Moment& now, Body& body, Traits gained) {
  const bool stilled = gained.controlled() || gained.has(Trait::feigning);
  if (body.state == BodyState::moving && (stilled || gained.has(Trait::rooted)))
    body.enter(BodyState::idle);
  if (body.state != BodyState::casting) return;
  const bool pinned =
      gained.has(Trait::rooted) && now.world.skills[body.cast.skill].kind == SkillKind::dash;
  if (stilled || pinned || is_silenced_for(now.world, body, body.cast.skill, body.cast.item))
    break_cast(now, body);
}

}  // namespace

bool resists(const World& world, const Body& body, StatusRef status) {
  const Immunities& immunities = world.kinds[body.kind].prowess.immunities;
  const StatusDef& definition = world.statuses[status];
  return !body.alive() || body.state == BodyState::evading ||
         (immunities.traits.bits & definition.traits.bits) != 0 ||
         std::ranges::count(immunities.statuses, status) > 0;
}

void give_status(const Moment& now, Body& body, StatusRef status, const Giver& giver) {
  if (resists(now.world, body, status)) return;
  const StatusDef& definition = now.world.statuses[status];
  const Exchange exchange{*definition.formulas, fighter_of(giver.body), fighter_of(body)};
  HeldStatus& held = stack_or_add(now, body, status, giver.source);
  held.source = giver.source;
  held.credit = giver.credit;
  held.potency = {exchange.damage(definition.damage), exchange.healing(definition.healing),
                  exchange.healing(definition.absorb) * static_cast<float>(held.stacks)};
  refresh(now.world, body);
  submit(now, body, definition.traits);
}

void remove_status(const World& world, Body& body, StatusRef status) {
  remove_if(world, body, [&](const HeldStatus& held) { return held.status == status; });
}

void dispel(const World& world, Body& body, bool harmful, std::int32_t count) {
  for (HeldStatus& held : body.vitals.statuses | std::views::reverse) {
    const StatusDef& status = world.statuses[held.status];
    if (status.dispellable && status.harmful == harmful && count-- > 0) held.stacks = 0;
  }
  remove_if(world, body, [](const HeldStatus& held) { return held.stacks == 0; });
}

void break_statuses(const World& world, Body& body, bool Breaks::* cause) {
  remove_if(world, body,
            [&](const HeldStatus& held) { return world.statuses[held.status].breaks.*cause; });
}

void expire_statuses(const Moment& now, Body& body) {
  remove_if(now.world, body,
            [&](const HeldStatus& held) { return held.ends != 0 && held.ends <= now.tick; });
}

void shed_statuses(const World& world, Body& body) {
  remove_if(world, body, [](const HeldStatus&) { return true; });
}

float absorb(const World& world, Body& body, float damage) {
  for (HeldStatus& held : body.vitals.statuses) {
    const float taken = std::min(held.potency.absorb, damage);
    held.potency.absorb -= taken;
    damage -= taken;
  }
  remove_if(world, body, [&](const HeldStatus& held) {
    return world.statuses[held.status].absorb && held.potency.absorb <= 0;
  });
  return damage;
}

std::int32_t stacks_of(const Body& body, StatusRef status) {
  std::int32_t stacks = 0;
  for (const HeldStatus& held : body.vitals.statuses)
    if (held.status == status) stacks += held.stacks;
  return stacks;
}

}  // namespace yonder::combat

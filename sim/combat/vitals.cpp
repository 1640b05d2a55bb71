#include "sim/combat/vitals.h"

#include <algorithm>
#include <vector>

#include "sim/combat/statuses.h"

namespace yonder::combat {
namespace {

// What is left of a pool that was `spent` short of `full`, and has been filling since `from`.
float refilled(const Moment& now, float full, float spent, float per_s, GameTime from) {
  const double seconds = now.world.calendar.real_seconds_in(std::max(now.time, from) - from);
  return static_cast<float>(std::clamp<double>(full - spent + seconds * per_s * full, 0, full));
}

void resume_statuses(const Moment& now, Body& body, const std::vector<LastingStatus>& statuses) {
  for (const LastingStatus& lasting : statuses) {
    const StatusRef status = now.world.statuses.find(lasting.status);
    if (!status || body.vitals.statuses.size() == max_statuses_per_body) continue;
    body.vitals.statuses.push_back(
        {.status = status,
         .stacks = std::clamp(lasting.stacks, 1, now.world.statuses[status].max_stacks),
         .ends = lasting.ticks_left > 0 ? now.tick + lasting.ticks_left : 0,
         .next_turn = now.tick + lasting.ticks_to_turn,
         .potency = lasting.potency});
  }
}

}  // namespace

void refresh(const World& world, Body& body) {
  Vitals& vitals = body.vitals;
  std::vector<Modifier> modifiers = vitals.gear;
  vitals.traits = {};
  for (const HeldStatus& held : vitals.statuses) {
    const StatusDef& status = world.statuses[held.status];
    const auto stacks = static_cast<float>(held.stacks);
    vitals.traits.bits |= status.traits.bits;
    for (const Modifier& each : status.modifiers)
      modifiers.push_back({each.stat, each.add * stacks, each.fraction * stacks});
  }
  vitals.stats = stats_of(world, body.kind, vitals.level, modifiers);
  body.health.points = std::min(body.health.points, body.full_health());
  vitals.energy = std::min(vitals.energy, vitals.stats[stat::energy]);
  vitals.shield = std::min(vitals.shield, vitals.stats[stat::shield]);
}

void restore(const Moment& now, Body& body) {
  Vitals& vitals = body.vitals;
  vitals.statuses.clear();
  body.contributions.clear();
  refresh(now.world, body);
  body.health = {body.full_health(), now.time};
  vitals.energy = vitals.stats[stat::energy];
  vitals.shield = vitals.stats[stat::shield];
  vitals.last_skill = {};
  vitals.harmed_at = vitals.hit_in_melee_at = vitals.hit_from_afar_at = long_ago;
  vitals.fresh = true;
  // A boss begins each attempt alike, but dying must not hurry a player's cooldowns.
  if (!body.is_player()) vitals.uses.clear();
}

void regain(const Moment& now, Body& body, Tick ticks) {
  const Prowess& prowess = now.world.kinds[body.kind].prowess;
  Vitals& vitals = body.vitals;
  const auto fill = [&](float& pool, StatRef stat, float per_s, Tick for_ticks) {
    const float seconds = static_cast<float>(for_ticks) * tick_seconds;
    pool = std::min(vitals.stats[stat], pool + vitals.stats[stat] * per_s * seconds);
  };
  fill(vitals.energy, stat::energy, prowess.energy_per_s, ticks);
  const Tick unharmed_ticks = now.tick - vitals.harmed_at - prowess.shield_delay_ticks;
  fill(vitals.shield, stat::shield, prowess.shield_per_s,
       std::clamp<Tick>(unharmed_ticks, 0, ticks));
}

Fighter fighter_of(const Body& body) {
  return {body.vitals.stats, static_cast<float>(body.vitals.level)};
}

LastingVitals lasting_vitals(const Moment& now, const Body& body) {
  const World& world = now.world;
  const Vitals& vitals = body.vitals;
  const auto time_of = [&](Tick tick) {
    return now.time + world.calendar.span_of_ticks(std::max<Tick>(tick - now.tick, 0));
  };
  LastingVitals lasting{.energy_spent = vitals.stats[stat::energy] - vitals.energy,
                        .shield_spent = vitals.stats[stat::shield] - vitals.shield};
  if (lasting.energy_spent > 0) lasting.regain_energy_from = now.time;
  if (lasting.shield_spent > 0)
    lasting.regain_shield_from =
        time_of(vitals.harmed_at + world.kinds[body.kind].prowess.shield_delay_ticks);
  for (const SkillUse& use : vitals.uses)
    if (use.ready_at > now.tick)
      lasting.cooldowns.push_back({world.skills[use.skill].name, time_of(use.ready_at)});
  lasting.statuses.reserve(vitals.statuses.size());
  for (const HeldStatus& held : vitals.statuses) {
    lasting.statuses.push_back(
        {.status = world.statuses[held.status].name,
         .stacks = held.stacks,
         .ticks_left = held.ends == 0 ? 0 : std::max<Tick>(held.ends - now.tick, 1),
         .ticks_to_turn = held.next_turn - now.tick,
         .potency = held.potency});
  }
  return lasting;
}

void resume(const Moment& now, Body& body, const LastingVitals& lasting) {
  const World& world = now.world;
  const Prowess& prowess = world.kinds[body.kind].prowess;
  Vitals& vitals = body.vitals;
  if (body.alive()) resume_statuses(now, body, lasting.statuses);
  refresh(world, body);
  const auto tick_of = [&](GameTime time) {
    return now.tick + ticks_in(world.calendar.real_seconds_in(time - now.time));
  };
  for (const auto& [name, ends] : lasting.cooldowns)
    if (const SkillRef skill = world.skills.find(name); skill && ends > now.time)
      vitals.uses.push_back({skill, tick_of(ends)});
  vitals.energy = refilled(now, vitals.stats[stat::energy], lasting.energy_spent,
                           prowess.energy_per_s, lasting.regain_energy_from);
  vitals.shield = refilled(now, vitals.stats[stat::shield], lasting.shield_spent,
                           prowess.shield_per_s, lasting.regain_shield_from);
  if (lasting.shield_spent > 0 && lasting.regain_shield_from > now.time)
    vitals.harmed_at = tick_of(lasting.regain_shield_from) - prowess.shield_delay_ticks;
  vitals.fresh = !body.is_player();
}

}  // namespace yonder::combat

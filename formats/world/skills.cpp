#include <fmt/core.h>

#include <array>

#include "formats/graphs/load_graphs.h"
#include "formats/world/fighting.h"
#include "formats/world/hit_volumes.h"
#include "formats/world/parts.h"
#include "sim/core/angles.h"

namespace yonder::formats {
namespace {

constexpr double max_walkers_reach_m = 100;  // of a shape, a dash or a knock-back, at scale 1
constexpr float max_flight_s = 10;

// A key that would do nothing is a mistake that play would hide.
Value only_if(bool applies, Value written, std::string_view which) {
  if (written && !applies)
    written.error(fmt::format("{} is only for {}", quote(written.node().key), which));
  return applies ? written : Value();
}

void read_cooldown(const Loading& loading, Value written, SkillDef& skill) {
  skill.cooldown_ticks = ticks_per_second;
  const auto [shortest, longest] = ends_of(written);
  const Tick least = loading.ticks_of(shortest, -1);
  const Tick most = loading.ticks_of(longest, -1);
  if (least < 0 || most < 0) return;
  if (most < least) written.error("a range of cooldowns gives the shorter first");
  skill.cooldown_ticks = least;
  skill.cooldown_late_ticks = most - least;
}

void read_timing(Loading& loading, Fields& fields, Value definition, SkillDef& skill) {
  skill.cost = fields.optional("cost").number(0, max_amount).value_or(skill.cost);
  skill.cast_ticks = loading.ticks_of(fields.optional("cast_time"));
  read_cooldown(loading, fields.optional("cooldown"), skill);
  skill.retry_ticks = read_period(loading, fields.optional("retry_after"), skill.retry_ticks);
  const Value channel = fields.optional("channel");
  skill.channel_ticks = read_period(loading, channel, 0);
  skill.every_ticks = read_period(
      loading,
      only_if(static_cast<bool>(channel), fields.optional("every"), "a skill with a 'channel'"),
      skill.every_ticks);
  skill.shares_cooldown =
      fields.optional("shared_cooldown").boolean().value_or(skill.shares_cooldown);
  skill.interruptible = fields.optional("interruptible").boolean().value_or(skill.interruptible);
  skill.silenceable = fields.optional("silenceable").boolean();
  if (skill.channel_ticks > 0 && skill.channel_ticks < skill.every_ticks)
    channel.error("this channel ends before it first lands; make it at least 'every'");
  if (skill.cast_ticks == 0 && skill.cooldown_ticks == 0 && !channel)
    definition.error("a skill needs a cast time or a cooldown, or it would land on every tick");
}

SkillShape read_shape(Fields& fields, double max_reach_m) {
  const std::array<std::string, 4> outlines{"single", "circle", "cone", "line"};
  SkillShape shape;
  const Value written = fields.optional("shape");
  const std::optional<std::size_t> known = written.one_of("shape", outlines);
  shape.outline = static_cast<Outline>(known.value_or(0));
  const bool misspelt = written && !known;
  const auto of = [&](Outline outline, std::string_view key) {
    return only_if(misspelt || shape.outline == outline, fields.optional(key),
                   "'shape: " + outlines.at(static_cast<std::size_t>(outline)) + "'");
  };
  shape.radius_m = of(Outline::circle, "radius").number(0.1, max_reach_m).value_or(shape.radius_m);
  shape.half_angle_cosine = cosine_of(of(Outline::cone, "angle").number(1, 360).value_or(90) / 2.0);
  shape.width_m = of(Outline::line, "width").number(0.1, max_reach_m).value_or(shape.width_m);
  shape.max_targets = only_if(misspelt || shape.outline != Outline::single,
                              fields.optional("max_targets"), "a skill with a 'shape'")
                          .integer_or(1, 256, shape.max_targets);
  return shape;
}

void read_reach(const Atlas& atlas, Fields& fields, SkillDef& skill) {
  const double max_reach_m = atlas.scaled_for_any(max_walkers_reach_m);
  skill.shape = read_shape(fields, max_reach_m);
  const bool from_user = skill.shape.outline == Outline::cone ||
                         skill.shape.outline == Outline::line || skill.kind == SkillKind::dash;
  skill.range_m = fields.optional("range")
                      .number(0.5, from_user ? max_reach_m : max_distance_m)
                      .value_or(skill.range_m);
  const Value speed =
      only_if(!from_user && skill.kind != SkillKind::summon, fields.optional("projectile_speed"),
              "a single or a circle that is no dash or summon");
  skill.projectile_m_per_s = speed.number(0.1, max_distance_m).value_or(0);
  if (skill.projectile_m_per_s > 0 && skill.range_m > skill.projectile_m_per_s * max_flight_s)
    speed.refuse(fmt::format("{} or more, to cover 'range' in {}s", skill.range_m / max_flight_s,
                             max_flight_s));
}

SkillThreat read_threat(Value written) {
  constexpr double max_times = 1000;
  SkillThreat threat;
  if (!written.is(Shape::mapping))
    return {.times = written.number(0, max_times).value_or(threat.times)};
  Fields fields(written);
  threat.times = fields.optional("times").number(0, max_times).value_or(threat.times);
  threat.bonus = fields.optional("bonus").number(0, max_amount).value_or(threat.bonus);
  threat.reduce = fields.optional("reduce").fraction().value_or(threat.reduce);
  threat.wipe = fields.optional("wipe").boolean().value_or(threat.wipe);
  return threat;
}

void read_effects(Loading& loading, Fields& fields, SkillDef& skill) {
  const Value amount = fields.optional("amount");
  const bool has_power =
      !amount && (skill.kind == SkillKind::attack || skill.kind == SkillKind::heal);
  skill.amount = read_points(amount);
  skill.amount.power = fields.optional("power").number(0, 10'000).value_or(has_power ? 1 : 0);
  skill.spread = fields.optional("spread").fraction().value_or(skill.spread);
  skill.formulas = read_formulas(loading, fields.optional("formulas"));
  skill.statuses = loading.find_all(fields.optional("statuses"), loading.world.statuses, "status");
  skill.self_statuses =
      loading.find_all(fields.optional("self_statuses"), loading.world.statuses, "status");
  skill.dispel = fields.optional("dispel").integer_or(0, 32, skill.dispel);
  const auto of_hostile = [&](std::string_view key) {
    return only_if(skill.hostile(), fields.optional(key), "a hostile skill");
  };
  skill.knock_back_m = of_hostile("knock_back")
                           .number(0, loading.world.atlas.scaled_for_any(max_walkers_reach_m))
                           .value_or(0);
  skill.stagger_ticks = read_period(loading, of_hostile("stagger"), 0);
  skill.knock_down_ticks = read_period(loading, of_hostile("knock_down"), 0);
  skill.noise_m = fields.optional("noise")
                      .number(0, loading.world.atlas.scaled_for_any(max_walkers_loudness_m))
                      .value_or(0);
  if (const Value lock = of_hostile("interrupt")) skill.interrupt_ticks = loading.ticks_of(lock);
  skill.threat = read_threat(fields.optional("threat"));
}

// Returns the name of the kind, which is not loaded yet.
Value read_summons(Loading& loading, Fields& of_skill, SkillDef& skill) {
  if (skill.kind != SkillKind::summon)
    return only_if(false, of_skill.optional("summon"), "'kind: summon'");
  const Value written = of_skill.required("summon");
  if (!written.is(Shape::mapping)) return written;
  Fields fields(written);
  Summons& summons = skill.summons;
  summons.count = fields.optional("count").integer_or(1, max_minions_per_body, summons.count);
  summons.limit = fields.optional("limit").integer_or(1, max_minions_per_body, summons.count);
  summons.lasts_ticks = read_period(loading, fields.optional("lasts"), 0);
  return fields.required("kind");
}

void read_aim(const Loading& loading, Fields& fields, SkillDef& skill) {
  const World& world = loading.world;
  if (!skill.hostile())
    skill.selector = skill.kind == SkillKind::heal ? Selector::most_hurt_ally : Selector::self;
  const Value target = fields.optional("target");
  const std::optional<std::size_t> selector = loading.worth_reporting("selector")
                                                  ? target.one_of("selector", selector_names(world))
                                                  : std::nullopt;
  if (selector) skill.selector = static_cast<Selector>(*selector);
  skill.self_only =
      skill.kind == SkillKind::summon || (selector && skill.selector == Selector::self);
  const bool needs_an_enemy =
      skill.hostile() && skill.shape.outline == Outline::single && skill.kind != SkillKind::dash;
  if (skill.self_only && needs_an_enemy)
    target.error("a hostile skill needs a 'shape' to be aimed at 'self'");
  if (skill.hostile() && !skill.self_only && !picks_enemies(world, skill.selector))
    target.refuse("an enemy, as this skill is hostile");

  const std::array<std::string, 2> triggers{"spawn", "death"};
  const Value trigger = fields.optional("trigger");
  if (const auto at = trigger.one_of("trigger", triggers))
    skill.trigger = static_cast<Trigger>(*at + 1);
  if (skill.trigger == Trigger::spawn && needs_an_enemy)
    trigger.error("there is no enemy at a spawn; give this skill a 'shape', or another 'kind'");
  if (skill.trigger == Trigger::death && skill.kind == SkillKind::dash)
    trigger.error("the dead cannot dash");
}

// Returns the condition, which may name any skill.
Value read_choice(Fields& fields, SkillDef& skill) {
  SkillChoice& choice = skill.choice;
  const Value priority = fields.optional("priority");
  const Value weight = fields.optional("weight");
  const Value when = fields.optional("when");
  const Value chance = only_if(skill.trigger == Trigger::none, fields.optional("chance"),
                               "a skill with no 'trigger'");
  choice.automatic = priority || weight || when || chance;
  choice.chance = chance.fraction().value_or(choice.chance);
  if (choice.chance == 0) chance.refuse("above 0%");
  choice.priority = priority.integer_or(-1000, 1000, choice.priority);
  choice.weight = weight.number(0.001, 1'000'000).value_or(choice.weight);
  return when;
}

}  // namespace

void load_skills(Loading& loading) {
  load_statuses(loading);
  const std::array<std::string, 7> kinds{"attack",  "heal",   "buff", "debuff",
                                         "control", "summon", "dash"};
  for (const Value definition : loading.yaml_definitions("skills.yaml", "skill")) {
    SkillDef skill{.name = definition.node().key};
    Fields fields(definition);
    skill.kind =
        static_cast<SkillKind>(fields.optional("kind").one_of("kind of skill", kinds).value_or(0));
    read_timing(loading, fields, definition, skill);
    read_reach(loading.world.atlas, fields, skill);
    read_hit_volumes(loading, fields, skill);
    read_effects(loading, fields, skill);
    read_aim(loading, fields, skill);
    const Value minion = read_summons(loading, fields, skill);
    const Value when = read_choice(fields, skill);
    if (const SkillRef ref = loading.world.skills.add(std::move(skill)))
      loading.skill_links.push_back({ref, minion, when, definition});
  }
}

void link_skills(Loading& loading, const graph::Vocabulary& vocabulary) {
  World& world = loading.world;
  const graph::Vocabulary named = with_names(vocabulary, world);
  const bool all_named = loading.worth_reporting("skill") && loading.worth_reporting("status");
  for (const auto& [ref, minion, when, definition] : loading.skill_links) {
    SkillDef& skill = world.skills[ref];
    skill.summons.kind = loading.find(minion, world.kinds, "kind");
    if (!all_named) continue;
    if (auto condition = read_expression(when, named, graph::ValueType{graph::Type::boolean})) {
      skill.choice.when = std::make_shared<const graph::Expression>(std::move(*condition));
      skill.choice.wording = std::make_shared<const graph::Wording>(
          graph::wording_of(when.text().value_or(""), named));
    }
  }
}

}  // namespace yonder::formats

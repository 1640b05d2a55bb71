#include <algorithm>
#include <array>

#include "formats/world/fighting.h"
#include "formats/world/parts.h"

namespace yonder::formats {
namespace {

Amount read_amount(Value written) {
  if (!written.is(Shape::mapping)) return read_points(written);
  Fields fields(written);
  Amount amount = read_points(fields.optional("amount"));
  amount.power = fields.optional("power").number(0, 10'000).value_or(0);
  return amount;
}

Traits read_traits(Value list) {
  Traits traits;
  for (const Value item : list.items())
    if (const auto at = item.one_of("trait", trait_names()))
      traits = traits.with(static_cast<Trait>(*at));
  return traits;
}

Breaks read_breaks(Value list, Traits traits) {
  if (!list)
    return {.damage = traits.has(Trait::stealthed),
            .skill = traits.unseen(),
            .moving = traits.has(Trait::feigning)};
  const std::array<std::string, 3> names{"damage", "skill", "moving"};
  constexpr std::array causes{&Breaks::damage, &Breaks::skill, &Breaks::moving};
  Breaks breaks;
  for (const Value item : list.items())
    if (const auto at = item.one_of("cause", names)) breaks.*causes.at(*at) = true;
  return breaks;
}

bool seems_harmful(const StatusDef& status) {
  const auto has = [&](Trait trait) { return status.traits.has(trait); };
  if (status.damage ||
      std::ranges::any_of(std::array{Trait::stunned, Trait::rooted, Trait::silenced, Trait::feared,
                                     Trait::taunted, Trait::fixated},
                          has))
    return true;
  const auto lowers = [](const Modifier& each) { return each.add < 0 || each.fraction < 0; };
  const bool helps = status.traits.bits != 0 || status.healing || status.absorb;
  return !helps && !status.modifiers.empty() && std::ranges::all_of(status.modifiers, lowers);
}

void read_stacking(Fields& fields, StatusDef& status) {
  const std::array<std::string, 3> renewals{"refresh", "extend", "keep"};
  status.max_stacks = fields.optional("max_stacks").integer_or(1, 100, status.max_stacks);
  status.renewal =
      static_cast<Renewal>(fields.optional("renewal").one_of("renewal", renewals).value_or(0));
  status.per_source = fields.optional("per_source").boolean().value_or(status.per_source);
}

StatusDef read_status(Loading& loading, Value definition) {
  StatusDef status{.name = definition.node().key};
  Fields fields(definition);
  const Value duration = fields.optional("duration");
  status.duration_ticks = read_period(loading, duration, 0);
  status.traits = read_traits(fields.optional("traits"));
  status.modifiers = read_modifiers(loading, fields.optional("stats"));
  status.damage = read_amount(fields.optional("damage"));
  status.healing = read_amount(fields.optional("healing"));
  status.absorb = read_amount(fields.optional("absorb"));
  status.every_ticks = read_period(loading, fields.optional("every"), status.every_ticks);
  read_stacking(fields, status);
  status.harmful = fields.optional("harmful").boolean().value_or(seems_harmful(status));
  status.dispellable = fields.optional("dispellable").boolean().value_or(status.dispellable);
  status.breaks = read_breaks(fields.optional("breaks_on"), status.traits);
  status.threat_times = fields.optional("threat").number(0, 1000).value_or(status.threat_times);
  status.formulas = read_formulas(loading, fields.optional("formulas"));
  if ((status.damage || status.healing) && status.duration_ticks > 0 &&
      status.duration_ticks < status.every_ticks)
    duration.error("this status ends before its first turn; make 'duration' at least 'every'");
  if (!fields.optional("damage") && !fields.optional("healing"))
    fields.optional("every").warning("'every' does nothing without 'damage' or 'healing'");
  if (!duration && status.traits.controlled() && !status.breaks.damage)
    definition.warning("this status has no 'duration', so its bearer may never act again");
  return status;
}

}  // namespace

Amount read_points(Value written) {
  if (written && written.node().text.ends_with('%'))
    return {.share = written.fraction(100).value_or(0)};
  return {.flat = written.number(0, max_amount).value_or(0)};
}

Tick read_period(const Loading& loading, Value written, Tick fallback) {
  const Tick ticks = loading.ticks_of(written, -1);
  if (ticks == 0) written.refuse("50ms or more");
  return ticks > 0 ? ticks : fallback;
}

void load_statuses(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("statuses.yaml", "status"))
    loading.world.statuses.add(read_status(loading, definition));
}

}  // namespace yonder::formats

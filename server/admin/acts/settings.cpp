// Scenarios' limits, and the world's flags.
#include <fmt/core.h>

#include <algorithm>

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
#include "sim/society/flags.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

// Content's own bound.
constexpr double max_turns = 10'000;
constexpr double longest_period_s = 365.0 * 24 * 3600;

std::int64_t read_period_ms(const Calendar& calendar, std::string_view field, double seconds) {
  check_range(field, seconds, 0, longest_period_s);
  return calendar.span_of(seconds).ms;
}

ChangedLimits limits_of(const Calendar& calendar, const v1::SetScenarioLimitsRequest& request) {
  if (!request.reset() && !request.has_every_s() && !request.has_burst() &&
      !request.has_cooldown_s() && !request.has_concurrent())
    throw invalid("give a limit, or reset them");
  ChangedLimits limits;
  if (request.has_every_s())
    limits.every_ms = read_period_ms(calendar, "time between turns", request.every_s());
  if (request.has_cooldown_s())
    limits.cooldown_ms = read_period_ms(calendar, "cooldown", request.cooldown_s());
  if (request.has_burst()) {
    check_range("burst", request.burst(), 1, max_turns);
    limits.burst = request.burst();
  }
  if (request.has_concurrent()) {
    check_range("number of concurrent runs", request.concurrent(), 0, max_turns);
    limits.concurrent = request.concurrent();
  }
  return limits;
}

}  // namespace

Pending<v1::SetScenarioLimitsResponse> set_scenario_limits(
    const Office& office, const v1::SetScenarioLimitsRequest& request) {
  const auto world = office.world.get();
  check_name("scenario", request.scenario(), world->scenarios.names());
  const ChangedLimits limits = limits_of(world->calendar, request);
  return awaiting<v1::SetScenarioLimitsResponse>(
      office, post_to_sectors(office, *world, request.sector(), [&](RecordId act) {
        return LimitOrder{act, request.scenario(), request.reset(), limits};
      }));
}

v1::ListFlagsResponse list_flags(const Office& office, const v1::ListFlagsRequest&) {
  const auto world = office.world.get();
  const graph::Commons& commons = world->commons();
  const FlagsRecord latest{.flags = office.database.archive->flags()};
  const std::vector<float> values = society::flag_values(*world, &latest);
  std::vector<std::string> names = commons.flags.names();
  std::ranges::sort(names);
  v1::ListFlagsResponse response;
  for (const std::string& name : names) {
    const graph::Variable& flag = commons.flags[commons.flags.find(name)];
    v1::WorldFlag& out = *response.add_flags();
    out.set_name(name);
    out.set_value(commons.spell(flag, values.at(flag.slot)));
    out.set_initial(commons.spell(flag, flag.initial));
    const auto stored = std::ranges::find(latest.flags, name, &Flag::name);
    if (stored == latest.flags.end()) continue;
    out.set_set_ms(stored->set_at.ms);
    out.set_set_in(stored->set_by);
  }
  return response;
}

Pending<v1::SetFlagResponse> set_flag(const Office& office, const v1::SetFlagRequest& request) {
  const auto world = office.world.get();
  const graph::Commons& commons = world->commons();
  check_name("flag", request.flag(), commons.flags.names());
  if (!request.value().empty()) {
    check_text("value", request.value());
    const graph::Variable& flag = commons.flags[commons.flags.find(request.flag())];
    if (!commons.parse(flag, request.value())) {
      throw invalid(fmt::format("the flag cannot be '{}'; its values are written as '{}' is",
                                request.value(), commons.spell(flag, flag.initial)));
    }
  }
  const FlagOrder order{fresh_act_id(), request.flag(), request.value()};
  post(office, *world,
       {.to_sector = world->atlas.sector_of(world->players.start.map), .message = order});
  return awaiting<v1::SetFlagResponse>(office, {order.act});
}

}  // namespace yonder::admin

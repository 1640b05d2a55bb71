// The commands of `yonder ctl` about scenarios.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct ScenarioFlags {
  std::int64_t id = 0;
  std::string scenario;
  std::string sector;
  bool reset = false;
  std::string every;
  std::int64_t burst = 0;
  std::string cooldown;
  std::int64_t concurrent = -1;
};

Json scenario_json(const v1::ScenarioInSector& scenario) {
  Json json{{"scenario", scenario.scenario()},
            {"sector", scenario.sector()},
            {"counts", Json::object()},
            {"claims", Json::array()},
            {"cooldowns", Json::array()}};
  for (const v1::ScenarioCount& count : scenario.counts())
    json["counts"][count.what()] = {
        {"count", count.count()}, {"last_time_ms", count.last_time_ms()}, {"last", count.last()}};
  for (const v1::ScenarioClaim& claim : scenario.claims()) {
    Json claimants = Json::array();
    for (const std::uint64_t id : claim.claimant_ids()) claimants.push_back(id_json(id));
    json["claims"].push_back({{"subject", id_json(claim.subject_id())},
                              {"claimants", claimants},
                              {"ends_ms", claim.ends_ms()}});
  }
  for (const v1::ScenarioCooldown& cooldown : scenario.cooldowns())
    json["cooldowns"].push_back(
        {{"subject", id_json(cooldown.subject_id())}, {"until_ms", cooldown.until_ms()}});
  json["changed_limits"] =
      scenario.has_changed_limits() ? json_of(scenario.changed_limits()) : Json();
  return json;
}

Report set_attachment(const Options& options, const ScenarioFlags& flags, bool detaches) {
  v1::AttachScenarioRequest request;
  request.set_subject_id(flags.id);
  request.set_scenario(plain("the scenario", flags.scenario));
  request.set_detach(detaches);
  return done_at(call(options, &AdminStub::AttachScenario, request).time_ms());
}

Report scenarios(const Options& options, const ScenarioFlags& flags) {
  v1::ListScenariosRequest request;
  request.set_scenario(plain("--scenario", flags.scenario));
  const v1::ListScenariosResponse response = call(options, &AdminStub::ListScenarios, request);
  Json list = Json::array();
  Table table{{"SCENARIO", "SECTOR", "WHAT", "COUNT", "LAST AT", "LAST"}};
  for (const v1::ScenarioInSector& scenario : response.scenarios()) {
    list.push_back(scenario_json(scenario));
    if (scenario.has_changed_limits()) {
      const v1::ChangedScenarioLimits& limits = scenario.changed_limits();
      table.push_back({scenario.scenario(), scenario.sector(), "(limits)", "-", "-",
                       fmt::format("changed to: every {}s, burst {}, cooldown {}s, concurrent {}",
                                   limits.every_s(), limits.burst(), limits.cooldown_s(),
                                   limits.concurrent())});
    }
    for (const v1::ScenarioCount& count : scenario.counts()) {
      table.push_back({scenario.scenario(), scenario.sector(), count.what(),
                       std::to_string(count.count()), calendar_text(count.last_time_ms()),
                       count.last()});
    }
  }
  return {{{"scenarios", list}}, {table}};
}

Report attach(const Options& options, const ScenarioFlags& flags) {
  return set_attachment(options, flags, /*detaches=*/false);
}

Report detach(const Options& options, const ScenarioFlags& flags) {
  return set_attachment(options, flags, /*detaches=*/true);
}

double seconds_in(std::string_view flag, const std::string& span) {
  return span == "0" ? 0 : static_cast<double>(read_span_ms(flag, span)) / 1000;
}

Report set_limits(const Options& options, const ScenarioFlags& flags) {
  v1::SetScenarioLimitsRequest request;
  request.set_scenario(plain("the scenario", flags.scenario));
  request.set_sector(plain("--sector", flags.sector));
  request.set_reset(flags.reset);
  if (!flags.every.empty()) request.set_every_s(seconds_in("--every", flags.every));
  if (flags.burst > 0) request.set_burst(static_cast<std::int32_t>(flags.burst));
  if (!flags.cooldown.empty()) request.set_cooldown_s(seconds_in("--cooldown", flags.cooldown));
  if (flags.concurrent >= 0) request.set_concurrent(static_cast<std::int32_t>(flags.concurrent));
  return done_at(call(options, &AdminStub::SetScenarioLimits, request).time_ms());
}

}  // namespace

void add_scenario_commands(Commands& commands) {
  Family<ScenarioFlags> family(commands);
  ScenarioFlags& flags = family.flags();
  family.add("scenarios", "List what each scenario has done, and what held it back", scenarios)
      .text("--scenario", flags.scenario, "Only this scenario");
  const auto of_carrier = [&](CommandLine line) {
    line.number("id", flags.id, 1, largest_id, "A person or monster", Need::required)
        .text("scenario", flags.scenario, "One of the world's scenarios", Need::required);
  };
  of_carrier(family.add("attach", "Give someone a scenario", attach));
  of_carrier(family.add("detach", "Take a scenario from someone", detach));
  family.add("limit", "Change a scenario's limits, until they are reset", set_limits)
      .text("scenario", flags.scenario, "One of the world's scenarios", Need::required)
      .text("--sector", flags.sector, "Only in this sector")
      .text("--every", flags.every, "The time in which one turn comes back, as 30s; 0 is no limit")
      .number("--burst", flags.burst, 1, 10'000, "Turns that may be taken at once")
      .text("--cooldown", flags.cooldown, "Between turns about one subject; 0 is no limit")
      .number("--concurrent", flags.concurrent, 0, 10'000, "Runs at a time; 0 is no limit")
      .flag("--reset", flags.reset, "Go back to content's limits first");
}

}  // namespace yonder::cli::ctl

#include <fmt/core.h>

#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {
namespace {

Json json_of(const v1::ScenarioInSector& scenario) {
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
  return json;
}

Report set_attachment(const Options& options, bool detaches) {
  v1::AttachScenarioRequest request;
  request.set_subject_id(options.id);
  request.set_scenario(plain("the scenario", options.scenario));
  request.set_detach(detaches);
  const std::int64_t time_ms = call(options, &Stub::AttachScenario, request).time_ms();
  return {{{"time_ms", time_ms}}, fmt::format("done on {}\n", calendar_text(time_ms))};
}

}  // namespace

Report scenarios(const Options& options) {
  v1::ListScenariosRequest request;
  request.set_scenario(plain("--scenario", options.scenario));
  const v1::ListScenariosResponse response = call(options, &Stub::ListScenarios, request);
  Json list = Json::array();
  Table table{{"SCENARIO", "SECTOR", "WHAT", "COUNT", "LAST AT", "LAST"}};
  for (const v1::ScenarioInSector& scenario : response.scenarios()) {
    list.push_back(json_of(scenario));
    for (const v1::ScenarioCount& count : scenario.counts()) {
      table.push_back({scenario.scenario(), scenario.sector(), count.what(),
                       std::to_string(count.count()), calendar_text(count.last_time_ms()),
                       count.last()});
    }
  }
  return {{{"scenarios", list}}, format_table(table)};
}

Report attach(const Options& options) {
  return set_attachment(options, /*detaches=*/false);
}

Report detach(const Options& options) {
  return set_attachment(options, /*detaches=*/true);
}

}  // namespace yonder::cli::ctl

#include "server/metrics/scenario_counts.h"

#include <algorithm>

#include "sim/state/scenario_records.h"
#include "sim/state/world.h"

namespace yonder::metrics {
namespace {

constexpr std::size_t turns = 0;
constexpr std::size_t errors = 1;
constexpr std::size_t first_limit = 2;

}  // namespace

Outcomes outcomes_in(const ScenarioRecord& record) {
  Outcomes outcomes{};
  for (const Occurrences& counted : record.counts) {
    const auto* const known = std::ranges::find(scenario_outcomes, counted.what);
    if (known != scenario_outcomes.end())
      outcomes[known - scenario_outcomes.begin()] = counted.count;
  }
  return outcomes;
}

void ScenarioCounts::name_those_of(const World& world) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(named_, [&](const auto& entry) { return !world.scenarios.find(entry.first); });
  for (const ScenarioDef& scenario : world.scenarios) {
    if (named_.size() == max_named_scenarios) return;
    if (can_be_a_label(scenario.name)) named_.try_emplace(scenario.name);
  }
}

void ScenarioCounts::add(std::string_view scenario, const Outcomes& before, const Outcomes& after) {
  const std::scoped_lock lock(mutex_);
  const auto found = named_.find(scenario);
  Outcomes& total = found == named_.end() ? others_ : found->second;
  for (std::size_t outcome = 0; outcome < total.size(); ++outcome)
    total[outcome] += std::max<std::int64_t>(0, after[outcome] - before[outcome]);
}

void ScenarioCounts::write(Sheet& sheet) const {
  std::unique_lock lock(mutex_);
  auto all = named_;
  all.emplace("(other)", others_);
  lock.unlock();

  sheet.counter("yonder_scenario_turns_total",
                "Turns given to scenarios, each the start of a run.");
  for (const auto& [name, outcomes] : all) sheet.add(outcomes[turns], {{"scenario", name}});
  sheet.counter("yonder_scenario_errors_total", "Scripts that were stopped.");
  for (const auto& [name, outcomes] : all) sheet.add(outcomes[errors], {{"scenario", name}});
  sheet.counter("yonder_scenario_suppressions_total", "What a limit held back.");
  for (const auto& [name, outcomes] : all) {
    for (std::size_t limit = first_limit; limit < outcomes.size(); ++limit) {
      sheet.add(outcomes[limit],
                {{"scenario", name}, {"limit", std::string(scenario_outcomes[limit])}});
    }
  }
}

}  // namespace yonder::metrics

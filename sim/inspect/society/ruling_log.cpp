#include "sim/inspect/society/ruling_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "sim/scenario/entity.h"

namespace yonder::inspect {
namespace {

bool names_line(const World& world, const std::string& scenario, const std::string& line) {
  const ScenarioRef ref = world.scenarios.find(scenario);
  if (!ref) return false;
  const ScenarioDef& definition = world.scenarios[ref];
  const auto is_quoted_with = [&](char mark) {
    return definition.source.find(mark + line + mark) != std::string::npos;
  };
  return is_quoted_with('"') || is_quoted_with('\'') ||
         std::ranges::any_of(definition.parameters,
                             [&](const auto& it) { return it.second == Datum(line); });
}

std::string or_number(const std::string& name, RecordId id) {
  return name.empty() ? std::to_string(id.value) : name;
}

}  // namespace

std::string LoggedRuling::sentence() const {
  std::string text = scenario.empty() ? "" : fmt::format("In '{}', ", scenario);
  if (what == "turn") text += "a turn was ";
  if (what == "chatter" && actor) text += or_number(actor_name, actor) + " went unheard: ";
  text += explanation + ".";
  // A claim's explanation has named its holder.
  if (holder && what != "claimed") {
    text += fmt::format(" {} had {}.", or_number(holder_name, holder),
                        what == "chatter" ? "their ear" : "the turn");
  }
  if (until != never) text += fmt::format(" That holds until {}.", to_string(until));
  return text;
}

void RulingLog::note(const SectorState& state) {
  const auto name = [&](RecordId id) {
    return std::string(id ? scenario::name_of(state, id) : "");
  };
  for (const Ruling& ruling : state.events.rulings) {
    std::deque<LoggedRuling>& share = by_scenario_and_sort_[{ruling.scenario, ruling.what}];
    if (share.size() == rulings_kept) share.pop_back();
    share.push_front({ruling, ++count_, state.now.time, name(ruling.actor), name(ruling.subject),
                      name(ruling.holder)});
  }
}

std::vector<LoggedRuling> RulingLog::turns(const std::string& scenario) const {
  const auto found = by_scenario_and_sort_.find({scenario, "turn"});
  if (found == by_scenario_and_sort_.end()) return {};
  return {found->second.begin(), found->second.end()};
}

std::vector<LoggedRuling> RulingLog::suppressions(const World& world,
                                                  const SuppressionFilter& filter) const {
  std::vector<LoggedRuling> found;
  for (const auto& [key, share] : by_scenario_and_sort_) {
    const auto& [scenario, what] = key;
    if (what == "turn" || (!filter.scenario.empty() && filter.scenario != scenario)) continue;
    const bool takes_any_line =
        filter.line.empty() || (what != "chatter" && names_line(world, scenario, filter.line));
    for (const LoggedRuling& ruling : share) {
      if ((takes_any_line || ruling.line == filter.line) &&
          (!filter.actor || filter.actor == ruling.actor))
        found.push_back(ruling);
    }
  }
  std::ranges::sort(found, std::greater<>(), &LoggedRuling::number);
  return found;
}

}  // namespace yonder::inspect

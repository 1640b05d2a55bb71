#include "sim/verbs/carrying.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/core/text.h"
#include "sim/far/mortality.h"

namespace yonder::verbs {
namespace {

std::span<const CarriedScenario> kept_by(const RecordBook& records, RecordId id) {
  if (const auto* person = records.find<PersonRecord>(id)) return person->scenarios.all();
  if (const auto* monster = records.find<MonsterRecord>(id)) return monster->scenarios;
  return {};
}

}  // namespace

std::vector<ScenarioRef> scenarios_of(const SectorState& state, const Body& body) {
  const World& world = state.now.world;
  if (body.is_player()) return {};
  std::vector<ScenarioRef> carried = world.kinds[body.kind].scenarios;
  const auto add = [&](const std::vector<ScenarioRef>& more) {
    carried.insert(carried.end(), more.begin(), more.end());
  };
  if (body.spawn) add(world.spawns[body.spawn].scenarios);
  if (const auto* person = state.records.find<PersonRecord>(body.id)) {
    for (const Appointment& appointment : person->appointments)
      if (appointment.arrived) add(world.roles[appointment.role].scenarios);
  }
  for (const CarriedScenario& kept : kept_by(state.records, body.id)) {
    const ScenarioRef scenario = world.scenarios.find(kept.scenario);
    if (scenario && kept.attachment == Attachment::attached) carried.push_back(scenario);
    if (kept.attachment == Attachment::detached) std::erase(carried, scenario);
  }
  std::ranges::sort(carried);
  carried.erase(std::ranges::unique(carried).begin(), carried.end());
  return carried;
}

const CarriedScenario* find_carried(const SectorState& state, RecordId carrier,
                                    std::string_view scenario) {
  for (const CarriedScenario& kept : kept_by(state.records, carrier))
    if (kept.scenario == scenario) return &kept;
  return nullptr;
}

CarriedScenario* change_carried(SectorState& state, RecordId carrier, std::string_view scenario) {
  RecordBook& records = state.records;
  if (!records.find<PersonRecord>(carrier) && !records.find<MonsterRecord>(carrier)) return nullptr;
  std::vector<CarriedScenario>& all = carrier.type() == RecordType::person
                                          ? records.change<PersonRecord>(carrier).scenarios.change()
                                          : records.change<MonsterRecord>(carrier).scenarios;
  const auto kept = std::ranges::find(all, scenario, &CarriedScenario::scenario);
  return kept == all.end() ? &all.emplace_back(CarriedScenario{std::string(scenario)}) : &*kept;
}

graph::Objection attach(SectorState& state, RecordId who, std::string_view scenario,
                        Attachment attachment) {
  const Catalog<ScenarioDef>& known = state.now.world.scenarios;
  if (!known.find(scenario)) {
    return fmt::format("there is no scenario '{}'{}", scenario,
                       suggestion(scenario, known.names()));
  }
  if (who.type() != RecordType::person && who.type() != RecordType::monster)
    return "only people and monsters carry scenarios";
  if (!far::is_alive(state, who)) return "they are dead";
  change_carried(state, who, scenario)->attachment = attachment;
  if (Body* body = state.bodies.find(who); body && body->scenarios_due != 0)
    body->scenarios_due = state.now.tick;
  return std::nullopt;
}

}  // namespace yonder::verbs

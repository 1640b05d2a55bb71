#include "sim/inspect/society/runs.h"

#include <algorithm>
#include <tuple>

#include "sim/scenario/troupe.h"

namespace yonder::inspect {
namespace {

WaitSurvey survey_wait(const scenario::Wait& wait, Tick now) {
  std::string_view waits_for = wait.timer.empty() ? "time" : "timer";
  if (wait.question > 0) waits_for = "reply";
  if (wait.inquiry > 0) waits_for = "ledger";
  return {waits_for, wait.timer, std::max<Tick>(wait.until - now, 0), wait.holds_turn};
}

CarrierSurvey survey_carrier(const scenario::Troupe& troupe, RecordId id,
                             scenario::Carrier::Phase phase) {
  using enum scenario::Carrier::Phase;
  CarrierSurvey carrier{id, "active"};
  if (phase != active) carrier.phase = phase == paused ? "paused" : "ending";
  for (const scenario::WaitId& wait : troupe.waits.of(id))
    carrier.waits.push_back(survey_wait(troupe.waits[wait], troupe.state.now.tick));
  for (const RecordId subject : troupe.claims.subjects_of(id))
    if (troupe.claims.all().at(subject).holder == id) carrier.holds.push_back(subject);
  return carrier;
}

void survey_troupe(const scenario::Troupe& troupe, RunSurvey& survey) {
  survey.running = troupe.claims.running() + troupe.waits.turns_held();
  survey.queued = static_cast<std::int32_t>(troupe.cues.size());
  survey.carriers.reserve(troupe.carriers.size());
  for (const auto& [id, carrier] : troupe.carriers)
    survey.carriers.push_back(survey_carrier(troupe, id, carrier.phase));
  std::ranges::sort(survey.carriers, {}, [](const CarrierSurvey& it) {
    const auto is_timer = [](const WaitSurvey& wait) { return !wait.timer.empty(); };
    return std::tuple(it.holds.empty() && std::ranges::all_of(it.waits, is_timer), it.id);
  });
}

void count_turns(const RateLimit& rate, GameTime turns_until, GameTime now, RunSurvey& survey) {
  if (rate.every.ms == 0) return;
  const GameTime first = scenario::turn_due(rate, turns_until, now, 1);
  // Each further one is due a whole `every` later.
  survey.turns_left =
      first > now ? 0 : static_cast<std::int32_t>((now - first).ms / rate.every.ms) + 1;
  if (first > now) survey.next_turn = first;
}

auto parts_of(const ScenarioLimits& limits) {
  return std::tuple(limits.rate.every, limits.rate.burst, limits.cooldown, limits.concurrent);
}

}  // namespace

std::optional<RunSurvey> survey_runs(const SectorState& state, const scenario::Runner& runner,
                                     ScenarioRef scenario, GameTime now) {
  const World& world = state.now.world;
  const ScenarioDef& definition = world.scenarios[scenario];
  const scenario::Troupe* troupe = runner.find(scenario);
  const auto* record = state.records.find<ScenarioRecord>(
      scenario_id(world.atlas.sectors[state.now.sector].name, definition));
  if (!troupe && !record) return std::nullopt;

  RunSurvey survey{limits_in_force(definition, record)};
  survey.overridden = parts_of(survey.limits) != parts_of(definition.limits);
  count_turns(survey.limits.rate, record ? record->turns_until : GameTime{}, now, survey);
  if (record) {
    survey.cooling = static_cast<std::int32_t>(std::ranges::count_if(
        record->cooldowns, [&](const SubjectCooldown& it) { return it.until > now; }));
  }
  if (troupe) survey_troupe(*troupe, survey);
  return survey;
}

}  // namespace yonder::inspect

// Scenarios' runs, and what was held back.
#include "sim/inspect/society/runs.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "server/admin/live/live_sectors.h"
#include "server/admin/society/calls.h"
#include "server/admin/society/society_service.h"
#include "server/shard/visit.h"
#include "sim/inspect/society/presence.h"
#include "sim/inspect/society/ruling_log.h"
#include "sim/scenario/entity.h"

namespace yonder::admin {
namespace society_calls {
namespace {

constexpr std::size_t max_carriers = 50;

struct RulingKeeper final : Lookout {
  void ticked(Visit& visit, const Outputs&) override { log.note(visit.sector().state()); }

  inspect::RulingLog log;
};

void write_ruling(const Visit& visit, const inspect::LoggedRuling& ruling,
                  v1::ScenarioRuling* message) {
  message->set_time_ms(ruling.at.ms);
  message->set_sector(visit.lease().sector);
  message->set_scenario(ruling.scenario);
  message->set_what(ruling.what);
  message->set_line(ruling.line);
  if (ruling.actor) write(ruling.actor, ruling.actor_name, message->mutable_actor());
  if (ruling.subject) write(ruling.subject, ruling.subject_name, message->mutable_subject());
  if (ruling.holder) write(ruling.holder, ruling.holder_name, message->mutable_holder());
  message->set_until_ms(ms_or_zero(ruling.until));
  message->set_sentence(ruling.sentence());
}

void write_carrier(const SectorState& state, const inspect::CarrierSurvey& carrier,
                   v1::ScenarioCarrier* message) {
  write(carrier.id, scenario::name_of(state, carrier.id), message->mutable_who());
  message->set_phase(std::string(carrier.phase));
  for (const inspect::WaitSurvey& wait : carrier.waits) {
    v1::ScenarioWait& waiting = *message->add_waits();
    waiting.set_waits_for(std::string(wait.waits_for));
    waiting.set_timer(wait.timer);
    waiting.set_ticks_left(wait.ticks_left);
    waiting.set_holds_turn(wait.holds_turn);
  }
  for (const RecordId subject : carrier.holds)
    write(subject, scenario::name_of(state, subject), message->add_holds());
}

void write_survey(const SectorState& state, const inspect::RunSurvey& survey,
                  v1::ScenarioRuns* message) {
  message->set_every_ms(survey.limits.rate.every.ms);
  message->set_burst(survey.limits.rate.burst);
  message->set_cooldown_ms(survey.limits.cooldown.ms);
  message->set_concurrent(survey.limits.concurrent);
  message->set_overridden(survey.overridden);
  message->set_turns_left(survey.turns_left.value_or(-1));
  message->set_next_turn_ms(ms_or_zero(survey.next_turn));
  message->set_cooling(survey.cooling);
  message->set_running(survey.running);
  message->set_queued(survey.queued);
  message->set_carrier_count(static_cast<std::int32_t>(survey.carriers.size()));
  for (const auto& carrier :
       std::span(survey.carriers).first(std::min(survey.carriers.size(), max_carriers)))
    write_carrier(state, carrier, message->add_carriers());
}

// Of the sector that the request names, or else of all. Repeated fields are joined.
template <class Response>
Response gather(const Office& office, const auto& request) {
  const auto world = office.world.get();
  ref_if_given("scenario", request.scenario(), world->scenarios);
  ref_if_given("sector", request.sector(), world->atlas.sectors);
  if (!request.sector().empty()) return office.sectors.ask<Response>(request.sector(), request);
  const SectorAnswers<Response> found = office.sectors.ask_all<Response>(request);
  Response all;
  for (const auto& [sector, answer] : found.answers) all.MergeFrom(answer);
  for (const std::string& sector : found.absent) all.add_absent_sectors(sector);
  return all;
}

}  // namespace

v1::ListScenarioRunsResponse list_runs(const Office& office,
                                       const v1::ListScenarioRunsRequest& request) {
  return gather<v1::ListScenarioRunsResponse>(office, request);
}

v1::ListScenarioRunsResponse runs_here(Visit& visit, const v1::ListScenarioRunsRequest& request) {
  const SectorState& state = visit.sector().state();
  const Catalog<ScenarioDef>& scenarios = state.now.world.scenarios;
  v1::ListScenarioRunsResponse response;
  if (!state.now.sector) return response;
  std::vector<std::string> names = scenarios.names();
  std::ranges::sort(names);
  const GameTime now = inspect::present_in(state, visit.calendar_time());
  for (const std::string& name : names) {
    if (!request.scenario().empty() && name != request.scenario()) continue;
    const auto survey =
        inspect::survey_runs(state, visit.sector().scenarios(), scenarios.find(name), now);
    if (!survey) continue;
    v1::ScenarioRuns* message = response.add_scenarios();
    message->set_scenario(name);
    message->set_sector(visit.lease().sector);
    write_survey(state, *survey, message);
    for (const inspect::LoggedRuling& turn : visit.lookout<RulingKeeper>().log.turns(name))
      write_ruling(visit, turn, message->add_recent_turns());
  }
  return response;
}

v1::ExplainSuppressionResponse explain_suppression(const Office& office,
                                                   const v1::ExplainSuppressionRequest& request) {
  ref_if_given("line", request.line(), office.world.get()->lines);
  read_id(request.speaker_id());
  const std::int32_t limit = read_page_size(request.limit());
  auto response = gather<v1::ExplainSuppressionResponse>(office, request);
  // Those of one time keep their order.
  std::multimap<std::int64_t, v1::ScenarioRuling, std::greater<>> by_time;
  for (const v1::ScenarioRuling& ruling : response.rulings())
    by_time.emplace(ruling.time_ms(), ruling);
  response.clear_rulings();
  for (auto& [time_ms, ruling] : by_time)
    if (response.rulings_size() < limit) *response.add_rulings() = std::move(ruling);
  return response;
}

v1::ExplainSuppressionResponse suppressions_here(Visit& visit,
                                                 const v1::ExplainSuppressionRequest& request) {
  const std::int32_t limit = read_page_size(request.limit());
  v1::ExplainSuppressionResponse response;
  for (const inspect::LoggedRuling& ruling : visit.lookout<RulingKeeper>().log.suppressions(
           visit.sector().state().now.world,
           {request.scenario(), {request.speaker_id()}, request.line()})) {
    if (response.rulings_size() == limit) break;
    write_ruling(visit, ruling, response.add_rulings());
  }
  return response;
}

}  // namespace society_calls

std::unique_ptr<Lookout> make_ruling_keeper() {
  return std::make_unique<society_calls::RulingKeeper>();
}

}  // namespace yonder::admin

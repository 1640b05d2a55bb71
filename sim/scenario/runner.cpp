#include "sim/scenario/runner.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>

#include "sim/scenario/casting.h"
#include "sim/scenario/happenings.h"
#include "sim/scenario/hearing.h"
#include "sim/scenario/revising.h"
#include "sim/scenario/slice.h"
#include "sim/verbs/carrying.h"

namespace yonder::scenario {
namespace {

void perform_next(Troupe& troupe) {
  const RecordId carrier = troupe.cues.front().carrier;
  // The cue is gone before a failure can close the sandbox.
  const Performed performed = perform(troupe, [&] {
    Cue cue = std::move(troupe.cues.front());
    troupe.cues.pop_front();
    return cue;
  }());
  troupe.steps_owed += performed.steps;
  if (performed.failure) stop(troupe, carrier, *performed.failure);
}

void keep_awake(const Troupe& troupe) {
  const ScenarioRecord* record = troupe.limits.record();
  if (troupe.scenario.on_sleep != OnSleep::stay_awake || !record) return;
  for (const SubjectClaim& claim : record->claims)
    std::ranges::copy(claim.claimants, std::back_inserter(troupe.state.kept_awake));
}

}  // namespace

Runner::Runner(SectorState& state) : state_(state) {}
Runner::~Runner() = default;

void Runner::run(const std::vector<LedgerAnswer>& answers) {
  const World& world = state_.now.world;
  if (world.scenarios.size() == 0 || !state_.now.sector) {
    state_.events.raised.clear();
    state_.events.spoken_to.clear();
    state_.events.replied.clear();
    state_.events.unbodied.clear();
    state_.kept_awake.clear();
    return;
  }
  if (!std::exchange(has_run_, true)) {
    for (const ScenarioRecord& record : state_.records.all<ScenarioRecord>())
      if (const ScenarioRef scenario = world.scenarios.find(record.scenario)) troupe_of(scenario);
  }
  for (Body& body : state_.bodies)
    if (body.scenarios_due <= state_.now.tick) cast(body);
  spread_news(answers);
  perform_cues();
  state_.kept_awake.clear();
  for (const auto& [scenario, troupe] : troupes_) keep_awake(*troupe);
}

void Runner::adopt(const World& before) {
  const Catalog<ScenarioDef>& scenarios = state_.now.world.scenarios;
  for (auto& [old_ref, troupe] : std::exchange(troupes_, {})) {
    if (const ScenarioRef scenario = scenarios.find(troupe->scenario.name)) {
      revise(*troupe, before.topics, scenarios[scenario]);
      troupes_.emplace(scenario, std::move(troupe));
    } else {
      disband(*troupe);
    }
  }
  has_run_ = false;
  for (Body& body : state_.bodies)
    body.scenarios_due = std::min(body.scenarios_due, state_.now.tick);
}

bool Runner::is_busy() const {
  const Events& events = state_.events;
  return !events.raised.empty() || !events.unbodied.empty() || !events.replied.empty() ||
         !state_.kept_awake.empty() ||
         std::ranges::any_of(troupes_, [](const auto& it) { return !it.second->cues.empty(); });
}

const Troupe* Runner::find(ScenarioRef scenario) const {
  const auto found = troupes_.find(scenario);
  return found == troupes_.end() ? nullptr : found->second.get();
}

Troupe& Runner::troupe_of(ScenarioRef scenario) {
  std::unique_ptr<Troupe>& troupe = troupes_[scenario];
  if (!troupe)
    troupe = std::make_unique<Troupe>(state_, state_.now.world.scenarios[scenario], last_inquiry_);
  return *troupe;
}

void Runner::cast(Body& body) {
  body.scenarios_due = std::numeric_limits<Tick>::max();
  if (!body.alive()) return;
  const std::vector<ScenarioRef> carried = verbs::scenarios_of(state_, body);
  body.heeds_talk = false;
  for (const ScenarioRef scenario : carried) {
    Troupe& troupe = troupe_of(scenario);
    if (take_on(troupe, body.id) && troupe.handles(topic::spoken_to)) body.heeds_talk = true;
  }
  for (const auto& [scenario, troupe] : troupes_)
    if (!std::ranges::binary_search(carried, scenario)) dismiss(*troupe, body.id, nullptr);
}

void Runner::spread_news(const std::vector<LedgerAnswer>& answers) {
  const bool with_blows = std::ranges::any_of(troupes_, [](const auto& it) {
    return it.second->listens_for(topic::damaged) || it.second->listens_for(topic::shield_lost);
  });
  // Cues share it, each pointing at its own.
  const auto happenings =
      std::make_shared<const std::vector<Happening>>(gather_happenings(state_, with_blows));
  const std::vector<Replied> replies = std::exchange(state_.events.replied, {});
  const std::vector<RecordId> unbodied = std::exchange(state_.events.unbodied, {});
  std::optional<std::vector<PlayerAt>> players;
  for (const auto& [scenario, owned] : troupes_) {
    Troupe& troupe = *owned;
    for (const Happening& happening : *happenings) hear(troupe, {happenings, &happening});
    for (const RecordId id : unbodied) {
      if (id.type() == RecordType::minion) troupe.subscriptions.end_those_to(id);
      if (!state_.bodies.find(id)) fall_asleep(troupe, id);
    }
    if (!troupe.subscriptions.fences_due(state_.now.tick).empty()) {
      if (!players) players = list_players(state_);
      look_round(troupe, *players);
    }
    for (const Replied& reply : replies) hear(troupe, reply);
    for (const LedgerAnswer& answer : answers) hear(troupe, answer);
    hear_alarms(troupe);
    if (state_.now.tick % ticks_per_second != 0) continue;
    review(troupe);
    retire_old_code(troupe);
  }
}

void Runner::perform_cues() {
  const std::int64_t busy =
      std::ranges::count_if(troupes_, [](const auto& it) { return !it.second->cues.empty(); });
  const std::int64_t share = steps_per_tick / std::max<std::int64_t>(busy, 1);
  for (const auto& [scenario, troupe] : troupes_) {
    while (!troupe->cues.empty() && troupe->steps_owed < share) perform_next(*troupe);
    troupe->steps_owed = std::max<std::int64_t>(troupe->steps_owed - share, 0);
  }
}

}  // namespace yonder::scenario

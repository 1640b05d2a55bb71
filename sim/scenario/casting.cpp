#include "sim/scenario/casting.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "sim/verbs/speaking.h"

namespace yonder::scenario {
namespace {

using Phase = Carrier::Phase;

void report(Troupe& troupe, const std::string& error) {
  SectorState& state = troupe.state;
  const ScenarioRecord* record = troupe.limits.record();
  const bool is_repeat = record && state.now.tick < troupe.quiet_until &&
                         std::ranges::count(record->counts, error, &Occurrences::last) > 0;
  troupe.limits.count("error", error);
  if (is_repeat) return;
  troupe.quiet_until = state.now.tick + barred_ticks;
  state.reports.push_back(
      fmt::format("scenario '{}' was stopped: {}", troupe.scenario.name, error));
}

void unload(Troupe& troupe) {
  troupe.cues.clear();
  troupe.script = {};
  for (const auto& [subject, claim] : troupe.claims.all()) troupe.claims.find(subject)->table = {};
  troupe.sandbox.reset();
}

bool ensure_loaded(Troupe& troupe) {
  if (troupe.sandbox) return true;
  troupe.sandbox = std::make_unique<Sandbox>();
  const auto error = load(*troupe.sandbox, troupe.state.now.world, troupe.scenario, troupe.script);
  if (!error) return true;
  report(troupe, *error);
  unload(troupe);
  return false;
}

void cast_again(Troupe& troupe, RecordId id) {
  if (Body* body = troupe.state.bodies.find(id)) body->scenarios_due = troupe.state.now.tick;
}

void find_holders(Troupe& troupe, RecordId claimant) {
  for (const RecordId subject : troupe.claims.subjects_of(claimant))
    find_holder(troupe, *troupe.claims.find(subject));
}

void drop_all_but_claims(Troupe& troupe, RecordId id) {
  troupe.subscriptions.cancel_all_of(id);
  for (const WaitId& wait : troupe.waits.of(id)) end_wait(troupe, wait);
  troupe.carriers.erase(id);
  troupe.paused_until.erase(id);
}

// What a player may be owed waits for the script's next start, unless an heir takes it first.
void bar(Troupe& troupe, RecordId id) {
  drop_all_but_claims(troupe, id);
  troupe.barred_until[id] = troupe.state.now.tick + barred_ticks;
  cast_again(troupe, id);
  for (const RecordId subject : troupe.claims.subjects_of(id)) {
    LiveClaim& claim = *troupe.claims.find(subject);
    if (claim.holder == id) claim.holder = {};
    if (!claim.stored || !troupe.handles(topic::took_over) || find_holder(troupe, claim))
      leave_claim(troupe, id, subject);
  }
}

void expire(Troupe& troupe, LiveClaim& claim) {
  if (!claim.expired && troupe.handles(topic::expired) && troupe.is_active(claim.holder)) {
    claim.expired = true;
    troupe.cue(claim.holder, topic::expired, claim.subject);
  } else if (!claim.expired || !troupe.carriers.contains(claim.holder)) {
    troupe.claims.end(claim.subject);
  }
}

}  // namespace

bool take_on(Troupe& troupe, RecordId id) {
  if (troupe.is_active(id)) return true;
  if (troupe.barred_until.contains(id)) return false;
  if (!ensure_loaded(troupe)) {
    troupe.barred_until[id] = troupe.state.now.tick + barred_ticks;
    return false;
  }
  const auto [found, is_new] = troupe.carriers.try_emplace(id);
  Carrier& carrier = found->second;
  if (carrier.phase == Phase::ending) return false;
  carrier.phase = Phase::active;
  troupe.paused_until.erase(id);
  if (is_new) troupe.cue(id, topic::started);
  std::ranges::move(std::exchange(carrier.put_off, {}), std::back_inserter(troupe.cues));
  find_holders(troupe, id);
  return true;
}

void dismiss(Troupe& troupe, RecordId id, std::shared_ptr<const Happening> farewell) {
  const auto found = troupe.carriers.find(id);
  if (found == troupe.carriers.end()) {
    for (const RecordId subject : troupe.claims.subjects_of(id)) leave_claim(troupe, id, subject);
  } else if (std::exchange(found->second.phase, Phase::ending) != Phase::ending) {
    troupe.cues.push_back({.carrier = id, .happening = std::move(farewell), .last = true});
  }
}

void fall_asleep(Troupe& troupe, RecordId id) {
  if (!troupe.is_active(id)) return;
  if (troupe.scenario.on_sleep != OnSleep::pause || id.type() == RecordType::minion) {
    dismiss(troupe, id, std::make_shared<Happening>(Happening{id, topic::sleeping}));
    return;
  }
  troupe.cue(id, topic::sleeping);
  troupe.carriers[id].phase = Phase::paused;
  troupe.paused_until[id] = troupe.state.now.time + troupe.scenario.longest;
  troupe.subscriptions.follow_target(id, {});
  find_holders(troupe, id);
}

void let_go(Troupe& troupe, RecordId id) {
  drop_all_but_claims(troupe, id);
  for (const RecordId subject : troupe.claims.subjects_of(id)) leave_claim(troupe, id, subject);
  // It may have woken again while its last cue waited.
  cast_again(troupe, id);
}

void stop(Troupe& troupe, RecordId id, const std::string& error) {
  report(troupe, error);
  if (!troupe.sandbox->ran_out_of_memory()) {
    if (troupe.carriers[id].phase == Phase::ending)
      let_go(troupe, id);
    else
      bar(troupe, id);
    return;
  }
  // Nothing says whose the memory is, so all start again.
  const std::vector<RecordId> everybody = carriers_of(troupe);
  for (const RecordId carrier : everybody) troupe.carriers[carrier].phase = Phase::ending;
  for (const RecordId carrier : everybody) bar(troupe, carrier);
  unload(troupe);
}

void start_over(Troupe& troupe, RecordId id) {
  drop_all_but_claims(troupe, id);
  std::erase_if(troupe.cues, [&](const Cue& cue) { return cue.carrier == id; });
  for (const RecordId subject : troupe.claims.subjects_of(id))
    if (LiveClaim& claim = *troupe.claims.find(subject); claim.holder == id) claim.holder = {};
  cast_again(troupe, id);
}

void start_over(Troupe& troupe) {
  troupe.cues.clear();
  for (const RecordId carrier : carriers_of(troupe)) start_over(troupe, carrier);
  unload(troupe);
}

std::vector<RecordId> carriers_of(const Troupe& troupe) {
  std::vector<RecordId> everybody;
  everybody.reserve(troupe.carriers.size());
  for (const auto& [carrier, unused] : troupe.carriers) everybody.push_back(carrier);
  std::ranges::sort(everybody);
  return everybody;
}

void leave_claim(Troupe& troupe, RecordId id, RecordId subject) {
  LiveClaim* claim = troupe.claims.find(subject);
  if (!claim) return;
  const bool can_pass = troupe.handles(topic::took_over) && !claim->expired;
  if (claim->holder == id && !can_pass) {
    troupe.claims.end(subject);
    return;
  }
  troupe.claims.leave(id, *claim);
  if (!claim->claimants.empty()) {
    find_holder(troupe, *claim);
  } else if (claim->stored && can_pass) {
    const Moment& now = troupe.state.now;
    claim->ends_at = now.time + now.world.calendar.span_of_ticks(orphan_ticks);
    troupe.claims.store(*claim);
  } else {
    troupe.claims.end(subject);
  }
}

bool find_holder(Troupe& troupe, LiveClaim& claim, RecordId knows_already) {
  const auto holder = troupe.carriers.find(claim.holder);
  // One who is ending keeps it for their last word.
  if (holder != troupe.carriers.end() && holder->second.phase != Phase::paused) return true;
  const auto heir =
      std::ranges::find_if(claim.claimants, [&](RecordId id) { return troupe.is_active(id); });
  if (heir == claim.claimants.end()) return false;
  std::rotate(claim.claimants.begin(), heir, heir + 1);
  claim.holder = claim.claimants.front();
  troupe.claims.store(claim);
  if (claim.holder != knows_already) troupe.cue(claim.holder, topic::took_over, claim.subject);
  return true;
}

void end_wait(Troupe& troupe, WaitId id) {
  if (const std::optional<Wait> wait = troupe.waits.take(id); wait && wait->question > 0)
    verbs::withdraw(troupe.state, wait->question);
}

void review(Troupe& troupe) {
  const Moment& now = troupe.state.now;
  for (const auto& [id, until] : troupe.barred_until)
    if (until <= now.tick) cast_again(troupe, id);
  std::erase_if(troupe.barred_until, [&](const auto& it) { return it.second <= now.tick; });
  for (const auto& [id, until] : troupe.paused_until)
    if (until <= now.time) dismiss(troupe, id, nullptr);
  std::vector<RecordId> overdue;
  for (const auto& [subject, claim] : troupe.claims.all())
    if (claim.ends_at <= now.time) overdue.push_back(subject);
  for (const RecordId subject : overdue) expire(troupe, *troupe.claims.find(subject));
}

}  // namespace yonder::scenario

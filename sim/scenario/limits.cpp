#include "sim/scenario/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/scenario/entity.h"

namespace yonder::scenario {
namespace {

const std::string& sector_name(const Moment& now) {
  return now.world.atlas.sectors[now.sector].name;
}

double seconds_until(const Moment& now, GameTime time) {
  return std::ceil(now.world.calendar.real_seconds_in(time - now.time));
}

std::string about(const SectorState& state, RecordId subject) {
  return subject ? " about " + label_of(state, subject) : "";
}

}  // namespace

Limits::Limits(SectorState& state, const ScenarioDef& scenario)
    : state_(state), scenario_(scenario), id_(scenario_id(sector_name(state.now), scenario)) {}

std::optional<Suppression> Limits::refuses(RecordId subject, std::span<const RecordId> pending,
                                           std::int32_t running) const {
  const Moment& now = state_.now;
  const auto [rate, cooldown, concurrent] = in_force();
  const ScenarioRecord blank;
  const ScenarioRecord& stored = record() ? *record() : blank;

  GameTime cool_at = std::ranges::count(pending, subject) > 0 ? now.time + cooldown : now.time;
  std::size_t cooling = 0;
  RecordId taker;
  for (const SubjectCooldown& it : stored.cooldowns) {
    if (it.subject == subject && it.until > cool_at) {
      cool_at = it.until;
      taker = it.taker;
    }
    if (it.until > now.time) ++cooling;
  }
  if (cool_at > now.time) {
    return Suppression{"cooldown",
                       fmt::format("the cooldown{} had {} s to run", about(state_, subject),
                                   seconds_until(now, cool_at)),
                       taker, cool_at};
  }
  if (cooling >= max_cooldowns)
    return Suppression{"cooldown", fmt::format("{} cooldowns were running", cooling)};
  if (concurrent > 0 && running >= concurrent)
    return Suppression{"concurrent",
                       fmt::format("{} of {} runs were going on", running, concurrent)};
  const GameTime next_at = turn_due(rate, stored.turns_until, now.time, std::ssize(pending) + 1);
  if (next_at <= now.time) return std::nullopt;
  return Suppression{"rate",
                     fmt::format("the burst of {} was spent, and the next turn was {} s off",
                                 rate.burst, seconds_until(now, next_at)),
                     last_taker_, next_at};
}

void Limits::take_turn(RecordId carrier, RecordId subject) {
  GameTime& until = change().turns_until;
  until = std::max(until, state_.now.time) + in_force().rate.every;
  last_taker_ = carrier;
  start_cooldown(subject, carrier);
  count({.what = "turn",
         .explanation = "taken by " + label_of(state_, carrier) + about(state_, subject),
         .actor = carrier,
         .subject = subject});
}

void Limits::start_cooldown(RecordId subject, RecordId taker) {
  if (in_force().cooldown.ms == 0) return;
  const GameTime now = state_.now.time;
  std::vector<SubjectCooldown>& cooldowns = change().cooldowns;
  std::erase_if(cooldowns, [&](const SubjectCooldown& it) {
    return it.subject == subject || it.until <= now;
  });
  cooldowns.push_back({subject, now + in_force().cooldown, taker});
}

void Limits::count(std::string_view what, std::string explanation) {
  count({.what = std::string(what), .explanation = std::move(explanation)});
}

void Limits::count(Ruling ruling) {
  tally(ruling.what, ruling.explanation, ruling.times);
  ruling.scenario = scenario_.name;
  state_.events.note(std::move(ruling));
}

void Limits::tally(std::string_view what, std::string explanation, std::int64_t times) {
  std::vector<Occurrences>& counts = change().counts;
  auto found = std::ranges::lower_bound(counts, what, {}, &Occurrences::what);
  if (found == counts.end() || found->what != what)
    found = counts.insert(found, {std::string(what)});
  found->count += times;
  found->last_at = state_.now.time;
  found->last = std::move(explanation);
}

ScenarioRecord& Limits::change() {
  if (!record()) {
    state_.records.add(
        ScenarioRecord{.id = id_, .keeper = sector_name(state_.now), .scenario = scenario_.name});
  }
  return state_.records.change<ScenarioRecord>(id_);
}

GameTime turn_due(const RateLimit& rate, GameTime turns_until, GameTime now, std::int64_t nth) {
  return std::max(turns_until, now) + (nth - rate.burst) * rate.every;
}

std::string label_of(const SectorState& state, RecordId id) {
  const std::string_view name = name_of(state, id);
  return name.empty() ? std::to_string(id.value) : fmt::format("{} ({})", name, id.value);
}

}  // namespace yonder::scenario

// One scenario's rate, cooldown and cap in one sector, and the count of what they have held back.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/state/scenario_limits.h"
#include "sim/state/sector_state.h"

namespace yonder::scenario {

constexpr std::size_t max_cooldowns = 4096;  // that are running; past it, turns are refused

struct Suppression {
  std::string_view limit;
  std::string explanation;
  RecordId holder;         // who took the turn that is in the way, if that is known
  GameTime until = never;  // likewise
};

class Limits {
 public:
  Limits(SectorState& state, const ScenarioDef& scenario);

  // `pending` has the subjects of turns that were granted, and are not yet taken.
  std::optional<Suppression> refuses(RecordId subject, std::span<const RecordId> pending,
                                     std::int32_t running) const;
  void take_turn(RecordId carrier, RecordId subject);
  void start_cooldown(RecordId subject, RecordId taker = {});
  // These two also add it to the tick's rulings.
  void count(std::string_view what, std::string explanation);
  void count(Ruling ruling);
  // For what is among them already.
  void tally(std::string_view what, std::string explanation, std::int64_t times);

  ScenarioLimits in_force() const { return limits_in_force(scenario_, record()); }
  // Null until something has been stored.
  const ScenarioRecord* record() const { return state_.records.find<ScenarioRecord>(id_); }
  ScenarioRecord& change();

 private:
  SectorState& state_;
  const ScenarioDef& scenario_;
  RecordId id_;
  RecordId last_taker_;
};

// When the rate allows the `nth` turn from now, counted from 1.
GameTime turn_due(const RateLimit& rate, GameTime turns_until, GameTime now, std::int64_t nth);

// Such as "Ann (123)", for operators.
std::string label_of(const SectorState& state, RecordId id);

}  // namespace yonder::scenario

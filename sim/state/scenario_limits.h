#pragma once

#include "sim/state/scenario_definitions.h"
#include "sim/state/scenario_records.h"

namespace yonder {

// Content's, with what an operator has changed in the record's sector. The record may be null.
inline ScenarioLimits limits_in_force(const ScenarioDef& scenario, const ScenarioRecord* record) {
  ScenarioLimits limits = scenario.limits;
  if (!record) return limits;
  const ChangedLimits& changed = record->changed;
  if (changed.every_ms >= 0) limits.rate.every = {changed.every_ms};
  if (changed.burst >= 0) limits.rate.burst = changed.burst;
  if (changed.cooldown_ms >= 0) limits.cooldown = {changed.cooldown_ms};
  if (changed.concurrent >= 0) limits.concurrent = changed.concurrent;
  return limits;
}

}  // namespace yonder

// One stretch of a handler: from its start, or the end of a wait, to its return or its next wait.
// What it asks of the world is done only when the stretch is over, so one that fails has done
// nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/scenario/troupe.h"
#include "sim/scenario/values.h"

namespace yonder::scenario {

constexpr std::int64_t steps_per_slice = 100;  // beside its own, against the tick's budget
constexpr std::int32_t max_links = 8;          // in a chain of events

struct Slice {
  Troupe& troupe;
  SectorState& state;
  RecordId self;
  Carrier& carrier;
  std::int32_t links = 0;
  Lineage lineage;

  std::vector<std::function<void()>> effects;
  std::vector<RecordId> turns;  // the subject of each that was granted
  std::int32_t runs_begun = 0;
  bool holds_turn = false;  // until the handler returns
  std::map<std::pair<RecordId, std::string>, std::int64_t> taken;
  std::vector<RecordId> given_up;  // subjects

  // The tables that the script may have written to.
  bool has_state = false;
  std::vector<RecordId> has_notes_on;

  // What it stopped for. An effect may yet fill it in.
  std::optional<Wait> wait;
  std::optional<std::string> failure;

  // `steps` is what it costs of the budget.
  void defer(lua_State* lua, std::int64_t steps, std::function<void()> effect);
  void push_state(lua_State* lua);
  void push_notes(lua_State* lua, LiveClaim& claim);
};

struct Performed {
  std::int64_t steps = 0;
  std::optional<std::string> failure;  // the carrier is then to be stopped
};

Performed perform(Troupe& troupe, const Cue& cue);

}  // namespace yonder::scenario

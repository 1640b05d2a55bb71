// One run of a command's handler, and the `player` that it is handed. The handler works on a draft,
// so one that declines or fails has changed nothing.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/scenario/values.h"

namespace yonder::scenario {

struct Performance {
  SectorState& state;
  const Body& body;
  std::string reason;  // for the item ledger and for receipts
  Random random;
  std::vector<NamedDatum> fields;
  std::map<std::string, std::int64_t> items;  // the change in each count
  Effects effects;
  std::string reply;
  Answer answer;  // of a handler that stopped itself

  const PlayerRecord& player() const { return state.records.get<PlayerRecord>(body.id); }
};

void push_player(lua_State* lua, Performance& run);

}  // namespace yonder::scenario

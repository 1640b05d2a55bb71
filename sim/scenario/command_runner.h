// Runs the commands that content defines, as players send them.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/scenario/command.h"

namespace yonder::scenario {

constexpr int max_commands_per_tick = 256;
constexpr int max_commands_per_player_tick = 4;  // so that nobody uses up the others' share

class CommandRunner {
 public:
  Answer perform(SectorState& state, Body& body, const command::Custom& order);
  // When the content has changed.
  void forget_scripts() { scripts_.clear(); }

 private:
  std::unique_ptr<Sandbox> sandbox_;  // most sectors never need one
  std::map<CommandRef, CommandScript> scripts_;
  Tick tick_ = 0;
  std::vector<RecordId> performers_;  // of each command whose handler ran in that tick
};

}  // namespace yonder::scenario

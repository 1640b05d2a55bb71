#include "sim/scenario/command_runner.h"

#include <algorithm>
#include <utility>

#include "sim/scenario/arguments.h"

namespace yonder::scenario {

Answer CommandRunner::perform(SectorState& state, Body& body, const command::Custom& order) {
  if (!state.now.world.commands.has(order.command)) return {Refusal::unknown_command};
  const CommandDef& command = state.now.world.commands[order.command];
  std::vector<NamedDatum> arguments = order.arguments;
  Answer answer = check_readiness(state, body, command);
  if (answer.refusal == Refusal::none) answer = complete_arguments(state, body, command, arguments);
  if (answer.refusal != Refusal::none) return answer;

  if (std::exchange(tick_, state.now.tick) != state.now.tick) performers_.clear();
  if (std::ranges::count(performers_, body.id) >= max_commands_per_player_tick)
    return {Refusal::too_fast};
  if (std::ssize(performers_) >= max_commands_per_tick) return {Refusal::overloaded};
  performers_.push_back(body.id);
  if (!sandbox_) sandbox_ = std::make_unique<Sandbox>();
  return run_handler(*sandbox_, state, body, command, scripts_[order.command], arguments);
}

}  // namespace yonder::scenario

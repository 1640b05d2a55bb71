// Checks on what a client sends that need no sector. What passes them is well formed, and may still
// be impossible.
#pragma once

#include <variant>

#include "server/gateway/answers.h"
#include "server/gateway/directory.h"
#include "server/gateway/limits.h"
#include "server/runtime/runtime.h"
#include "sim/state/commands.h"
#include "sim/state/world.h"
#include "yonder/v1/command.pb.h"

namespace yonder {

using Reading = std::variant<command::Action, Objection>;

Reading read_action(const World& world, const Directory& connected, const v1::Command& command);

// Lets commands through at a steady rate, with a burst after a quiet spell.
class Throttle {
 public:
  bool admit(Instant now, const GatewayLimits& limits);

 private:
  Instant paid_until_;
};

}  // namespace yonder

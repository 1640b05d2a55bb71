// Checks on what a client sends that need no sector. What passes them is well formed, and may still
// be impossible.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "server/gateway/directory.h"
#include "server/gateway/lexicon.h"
#include "server/gateway/objection.h"
#include "sim/state/commands.h"
#include "yonder/v1/command.pb.h"

namespace yonder {

using Reading = std::variant<command::Action, Objection>;

Reading read_action(const Lexicon& lexicon, const Directory& connected, const v1::Command& command);

// Of the command in an encoded PlayRequest, at little cost and with no memory; zero for none.
std::uint64_t sequence_in(const std::string& request);

}  // namespace yonder

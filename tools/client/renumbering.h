#pragma once

#include "yonder/v1/command.pb.h"
#include "yonder/v1/welcome.pb.h"

namespace yonder::client {

// Gives a command of one stream the small ids that the same names have in another. Says whether it
// could. A portal has no name, so a command to use one passes only between equal definitions.
bool renumber(v1::Command& command, const v1::Definitions& from, const v1::Definitions& to);

}  // namespace yonder::client

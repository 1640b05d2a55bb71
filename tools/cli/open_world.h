#pragma once

#include <memory>
#include <string>

#include "sim/state/world.h"

namespace yonder::cli {

// For commands that need a sound world. Prints its errors, and the count of its warnings, on
// standard error, and throws when there is an error.
std::shared_ptr<const World> open_world(const std::string& folder);

}  // namespace yonder::cli

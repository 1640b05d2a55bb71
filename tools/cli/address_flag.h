#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "server/edge/address.h"
#include "tools/cli/command_line.h"

namespace yonder::cli {

// Reads the value of a flag such as --game. A wrong one is a UsageError that names the flag.
inline Address address_flag(std::string_view flag, std::string_view value) {
  try {
    return parse_address(value);
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("{}: {}", flag, error.what()));
  }
}

}  // namespace yonder::cli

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

inline std::string host_flag(std::string_view flag, std::string_view value) {
  try {
    return parse_host(value);
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("{}: {}", flag, error.what()));
  }
}

// Where to call a server: the flag's value, or else the server's own variable. A wildcard, which
// that may well be, stands for loopback.
inline std::string server_address(const std::string& flag, const std::string& value,
                                  const std::string& variable, Address otherwise) {
  if (const std::string text = given_or_variable(value, variable); !text.empty())
    otherwise = address_flag(value.empty() ? variable : flag, text);
  if (is_wildcard(otherwise))
    otherwise.host = otherwise.host.find(':') == std::string::npos ? "127.0.0.1" : "::1";
  return to_string(otherwise);
}

}  // namespace yonder::cli

#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace yonder::accounts {

// A client asked for something that it cannot have. The sentence is for that client.
struct Denial : std::runtime_error {
  enum class Cause : std::uint8_t {
    invalid,
    not_found,
    name_taken,
    account_full,
    banned,
    maintenance
  };

  Denial(Cause why, const std::string& explanation) : std::runtime_error(explanation), cause(why) {}
  Cause cause;
};

}  // namespace yonder::accounts

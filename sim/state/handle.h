#pragma once

#include <compare>
#include <cstdint>

namespace yonder {

// Stays valid while bodies come and go, and finds nothing once its own body has gone.
struct BodyHandle {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;  // no body has zero

  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const BodyHandle&) const = default;
};

}  // namespace yonder

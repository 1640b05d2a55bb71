// Hashes that are the same on every machine and in every release: stored ids derive from them.
#pragma once

#include <cstdint>
#include <string_view>

namespace yonder {

// The output function of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}
constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

std::uint64_t hash_part(std::string_view text);
constexpr std::uint64_t hash_part(std::uint64_t number) {
  return number;
}

// Of any run of whole numbers and texts; their order matters.
template <class... Parts>
std::uint64_t hash_of(const Parts&... parts) {
  std::uint64_t hash = 0;
  ((hash = scramble(hash + golden_step) ^ hash_part(parts)), ...);
  return scramble(hash + golden_step);
}

}  // namespace yonder

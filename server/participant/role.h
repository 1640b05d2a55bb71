#pragma once

#include <cstdint>

namespace yonder {

// What a process runs.
enum class Role : std::uint8_t { all, shard, gateway };

constexpr const char* name_of(Role role) {
  if (role == Role::all) return "all";
  return role == Role::shard ? "shard" : "gateway";
}

}  // namespace yonder

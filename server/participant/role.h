#pragma once

#include <cstdint>

namespace yonder {

// What a process runs.
enum class Role : std::uint8_t { all, shard, gateway };

}  // namespace yonder

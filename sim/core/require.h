// Assertions stay on in production. A broken one throws, so that a shard can drop the one sector
// whose state is in doubt, and load it again from its last commit.
#pragma once

namespace yonder {

[[noreturn]] void fail_requirement(const char* rule, const char* file, int line);

inline void require(bool holds, const char* rule, const char* file = __builtin_FILE(),
                    int line = __builtin_LINE()) {
  if (!holds) [[unlikely]]
    fail_requirement(rule, file, line);
}

}  // namespace yonder

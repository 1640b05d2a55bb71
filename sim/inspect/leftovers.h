// What records still name though content no longer defines it. It is kept as it is stored, has no
// effect, and comes back with its definition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/ids.h"

namespace yonder {

struct SectorState;

struct Leftover {
  std::string what;  // the sort of definition: "item", "status", "skill", "scenario", ...
  std::string name;
  std::uint32_t count = 0;    // of the records that name it
  std::vector<RecordId> ids;  // the first few of them
};

namespace inspect {

inline constexpr std::size_t most_leftover_ids = 10;

// In order of `what` and `name`.
std::vector<Leftover> leftovers(const SectorState& state);

}  // namespace inspect
}  // namespace yonder

// What a side believes of the ground: where it is dangerous, and who is strong where.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

// Along x and z.
using Square = std::pair<std::int32_t, std::int32_t>;

struct Influence {
  float danger = 0;  // a fraction
  float friends = 0;
  float enemies = 0;

  static void fields(auto& self, auto& field) {
    field("danger", self.danger);
    field("friends", self.friends);
    field("enemies", self.enemies);
  }
};

constexpr std::size_t max_influenced_squares = 65'536;  // of one side on one map

// It holds only the squares that something has reached, so it costs by what happens.
struct InfluenceMap {
  float square_m = 2;
  absl::flat_hash_map<Square, Influence> squares;

  Square square_at(Vec3 point) const {
    return {static_cast<std::int32_t>(std::floor(point.x / square_m)),
            static_cast<std::int32_t>(std::floor(point.z / square_m))};
  }
  Influence at(Vec3 point) const {
    const auto found = squares.find(square_at(point));
    return found == squares.end() ? Influence{} : found->second;
  }
};

using InfluenceMaps = std::map<std::pair<FactionRef, MapRef>, InfluenceMap>;

}  // namespace yonder

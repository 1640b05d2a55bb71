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

struct Square {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t storey = 0;

  bool operator==(const Square&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Square& it) {
    return Hash::combine(std::move(hash), it.x, it.z, it.storey);
  }
  static void fields(auto& self, auto& field) {
    field("x", self.x);
    field("z", self.z);
    field("storey", self.storey);
  }
};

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
  bool has_storeys = false;  // on a level, so that floors above one another have squares apart
  absl::flat_hash_map<Square, Influence> squares;

  Square square_at(Vec3 point) const {
    // Storeys meet at odd heights, where few floors lie.
    const float storey = has_storeys ? std::floor((point.y + 0.7F) / 2) : 0;
    return {static_cast<std::int32_t>(std::floor(point.x / square_m)),
            static_cast<std::int32_t>(std::floor(point.z / square_m)),
            static_cast<std::int32_t>(storey)};
  }
  Influence at(Vec3 point) const {
    const auto found = squares.find(square_at(point));
    return found == squares.end() ? Influence{} : found->second;
  }
};

using InfluenceMaps = std::map<std::pair<FactionRef, MapRef>, InfluenceMap>;

}  // namespace yonder

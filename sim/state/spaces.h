#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/space/atlas.h"

namespace yonder {

// A sector's own Space for each map that it asks about, and what is left of a budget for searches.
class Spaces {
 public:
  explicit Spaces(const Atlas& atlas) : atlas_(&atlas), by_map_(atlas.maps.size()) {}

  Space& operator[](MapRef map) {
    const MapDef& definition = atlas_->maps[map];
    if (!by_map_[map.index]) by_map_[map.index] = definition.terrain->make_space();
    return *by_map_[map.index];
  }

  // A search that has begun always ends, so the last of a budget may overdraw it.
  void allow_searches(std::int32_t steps) { steps_left_ = steps; }
  void charge(const Path& path) { steps_left_ -= path.steps + 1; }
  bool may_search() const { return steps_left_ > 0; }

 private:
  const Atlas* atlas_;
  std::vector<std::unique_ptr<Space>> by_map_;
  std::int32_t steps_left_ = 0;
};

}  // namespace yonder

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "sim/core/hash.h"
#include "sim/space/atlas.h"

namespace yonder {

// A sector's own Space for each map that it asks about, and what is left of a budget for searches.
class Spaces {
 public:
  // `everywhere`, if given, stands in for every map's own ground.
  explicit Spaces(const Atlas& atlas, const Terrain* everywhere = nullptr)
      : atlas_(&atlas), everywhere_(everywhere), by_map_(atlas.maps.size()) {}

  Space& operator[](MapRef map) {
    require(map.index < by_map_.size(), "a ref names a map");
    if (!by_map_[map.index]) [[unlikely]]
      by_map_[map.index] = (everywhere_ ? *everywhere_ : *atlas_->maps[map].terrain).make_space();
    return *by_map_[map.index];
  }

  // By barrier. Says whether that is a change.
  bool set_closed(MapRef map, const std::vector<bool>& closed) {
    std::uint64_t closure = 0;
    for (std::size_t barrier = 0; barrier < closed.size(); ++barrier)
      if (closed[barrier]) closure = hash_of(closure, barrier);
    if (closure == closure_of(map)) return false;
    closures_[map] = closure;
    (*this)[map].set_closed(closed);
    return true;
  }
  // A hash of which of its barriers are closed; zero when none is.
  std::uint64_t closure_of(MapRef map) const {
    const auto found = closures_.find(map);
    return found == closures_.end() ? 0 : found->second;
  }

  // A search that has begun always ends, so the last of a budget may overdraw it.
  void allow_searches(std::int32_t steps) { steps_left_ = steps; }
  void charge(const Path& path) {
    steps_left_ -= path.steps + 1;
    ++searches_;
  }
  bool may_search() const { return steps_left_ > 0; }
  // All that were ever charged. No rule reads it.
  std::int64_t searches() const { return searches_; }

 private:
  const Atlas* atlas_;
  const Terrain* everywhere_;
  std::vector<std::unique_ptr<Space>> by_map_;
  std::map<MapRef, std::uint64_t> closures_;
  std::int32_t steps_left_ = 0;
  std::int64_t searches_ = 0;
};

}  // namespace yonder

// Whom a tick's strikes may concern besides their own sources and targets. One pass over the bodies
// finds them for all the strikes.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

class Onlookers {
 public:
  // No body may come or go while it lasts.
  explicit Onlookers(SectorState& state);

  // Must be told of each body whose table grows meanwhile.
  void note(Body& body) { noted_.push_back(&body); }

  // Both are in the order of all bodies. Those who have it on their tables, for one who is helped:
  std::vector<Body*> enemies_of(const Body& helped) const;
  // And for one who is dead, its pack, if it has one:
  std::span<Body* const> pack_of(const Body& victim) const;

 private:
  absl::flat_hash_map<std::uint32_t, std::vector<Body*>> enemies_;  // by the slot of the helped
  absl::flat_hash_map<std::uint32_t, std::vector<Body*>> packs_;    // by spawn
  std::vector<Body*> noted_;
};

}  // namespace yonder::verbs

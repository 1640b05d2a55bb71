#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/scene/scene.h"

namespace yonder::scene {

struct Failure {
  int line = 0;
  std::uint64_t seed = 0;
  std::string message;
  std::vector<std::string> timeline;
  std::vector<std::string> actors;  // how each stood at the end, with its brain's trace
};

// Plays it with each of its seeds, until too many have failed. Besides its own checks, a run fails
// when a graph or a scenario meets an error, or an invariant of the world is broken. `passed`, if
// given, is told how many did not.
std::optional<Failure> play(const World& world, const Scene& scene, std::size_t* passed = nullptr);

}  // namespace yonder::scene

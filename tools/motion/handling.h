// How a kind stops and turns, found by running it on endless open ground.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::motion {

struct Manoeuvres {
  float m_per_s = 0;
  float stopping_m = 0;
  float turning_radius_m = 0;  // half the width of a turn right about, at that speed
};

struct Handling {
  std::string kind;
  bool is_vehicle = false;
  Manoeuvres walking;
  Manoeuvres running;
  std::vector<Manoeuvres> by_speed;  // from a crawl to its run
  std::vector<std::string> flags;
};

// The world must have a map.
Handling measure_handling(const World& world, KindRef kind);

// Vehicles are compared by the seconds that each manoeuvre is worth, so that carts and ships can
// be.
void flag_outliers(std::span<Handling> kinds);

}  // namespace yonder::motion

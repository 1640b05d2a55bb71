// The workload of `bench crowd`: the same ground, starts and goals for whoever moves the walkers.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/core/random.h"
#include "sim/state/world.h"
#include "tools/bench/crowd.h"

namespace yonder::bench {

constexpr float walker_radius_m = 0.6F;
constexpr float neighbours_within_m = 12 * walker_radius_m;  // as far as DetourCrowd looks
constexpr float walker_m_per_s = 3.5F;

// One map, strewn with blocks, and the kind `walker`.
std::shared_ptr<const World> load_common(const ThrongPlan& plan);

class Usher {
 public:
  virtual ~Usher() = default;

  virtual void add(Vec3 start) = 0;
  virtual void send(int walker, Vec3 goal) = 0;
  virtual void tick() = 0;
  virtual Vec3 position_of(int walker) const = 0;
};

class Throng {
 public:
  // They keep to a square of `side_m` in a corner of the map.
  Throng(const World& world, int walkers, int side_m, Usher& usher);

  // Returns the usher's nanoseconds for a walker's tick.
  double run(Tick ticks);

  // How many a walker has just now, on average.
  double neighbours() const;

  std::int64_t arrivals = 0;
  std::int64_t overlaps = 0;  // pairs nearer than nine tenths of touching, seen twice a second
  std::int64_t off_ground = 0;

 private:
  struct Walker {
    Random random;
    Vec3 goal{};
    bool needs_sending = true;
  };

  Vec3 open_point(Random& random, Vec3 near, float within_m);
  void inspect();

  Usher& usher_;
  std::unique_ptr<Space> space_;
  float side_m_;
  std::vector<Walker> walkers_;
};

}  // namespace yonder::bench

// The content in the folder `marches`, on maps that a benchmark draws.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::bench {

// In whole metres.
struct Plot {
  int x = 0;
  int z = 0;
  int side = 0;

  Vec3 middle() const { return Vec3(2 * x + side, 0, 2 * z + side) / 2.0F; }
};

// A square map, with a block of 2 to 10 m a side in every 20 m unless it is bare.
class March {
 public:
  March(int side_m, bool bare);

  // Each takes away the blocks on its plot.
  void add_place(const std::string& name, Plot plot);
  void add_clearing(Plot plot);
  // A `count` of zero leaves it to spawns.yaml. Returns the spawn's id on its map.
  std::string add_spawn(const std::string& of, Plot plot, int count = 0);

  std::string as_tmx() const;

 private:
  int side_m_;
  std::vector<int> tiles_;
  std::string objects_;
  int last_id_ = 0;
};

struct Villagers {
  std::string home;
  std::string workplace;
  int count = 0;
};

// The maps are `march_0` and so on, in one sector.
std::shared_ptr<const World> load_marches(const std::vector<March>& maps,
                                          const std::vector<Villagers>& villagers);

}  // namespace yonder::bench

// A Tiled map that a benchmark draws. A tile is a metre, and so is a pixel.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/core/geometry.h"

namespace yonder::bench {

// In whole metres.
struct Plot {
  int x = 0;
  int z = 0;
  int side = 0;

  Vec3 middle() const { return Vec3(2 * x + side, 0, 2 * z + side) / 2.0F; }
};

class DrawnMap {
 public:
  // Of open ground.
  DrawnMap(int width_m, int depth_m);
  // A square with a block of 2 to 10 m a side in every 20 m.
  static DrawnMap with_blocks(int side_m);

  // Each takes away the blocks on its plot.
  void add_place(const std::string& name, Plot plot);
  void add_clearing(Plot plot);
  // A `count` of zero leaves it and `respawn` to spawns.yaml. Returns the spawn's id on its map.
  std::string add_spawn(const std::string& of, Plot plot, int count = 0,
                        const std::string& respawn = "1s");
  void add_portal(int x, int z, const std::string& to_map, int to_x, int to_z);

  std::string as_tmx() const;

 private:
  using Properties = std::vector<std::pair<const char*, std::string>>;

  void add_object(const std::string& attributes, Plot plot, const Properties& properties);

  int width_m_;
  int depth_m_;
  std::vector<int> tiles_;  // row by row: 1 in a block, and 0 elsewhere
  std::string objects_;
  int last_id_ = 0;
};

}  // namespace yonder::bench

// What the generated worlds of these benchmarks are made of.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tools/bench/content_folder.h"

namespace yonder::bench::serving {

// A square Tiled map of open ground, on which a pixel is a metre.
class Meadow {
 public:
  explicit Meadow(int side_m) : side_m_(side_m) {}

  // It covers the whole map.
  void add_spawn(const std::string& kind, int count, const std::string& respawn);
  void add_portal(int x, int z, const std::string& to_map, int to_x, int to_z);
  void write(const ContentFolder& folder, const std::string& name) const;

 private:
  using Properties = std::vector<std::pair<const char*, std::string>>;

  void add(const std::string& attributes, const Properties& properties);

  int side_m_;
  int objects_ = 0;
  std::string xml_;
};

// The graph `prowler`, which wanders, fights its enemies on sight and goes home, and its `strike`.
void write_prowling(const ContentFolder& folder);

}  // namespace yonder::bench::serving

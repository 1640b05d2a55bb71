#include "tools/bench/drawn_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/core/random.h"

namespace yonder::bench {

DrawnMap::DrawnMap(int width_m, int depth_m)
    : width_m_(width_m), depth_m_(depth_m), tiles_(static_cast<std::size_t>(width_m) * depth_m) {}

DrawnMap DrawnMap::with_blocks(int side_m) {
  constexpr int square_m = 20;  // each has one block
  DrawnMap map(side_m, side_m);
  Random random{1};
  const auto roll = [&](std::int64_t low, std::int64_t high) { return random.between(low, high); };
  for (int top = 0; top + square_m <= side_m; top += square_m) {
    for (int left = 0; left + square_m <= side_m; left += square_m) {
      const std::int64_t width = roll(2, 10);
      const std::int64_t depth = roll(2, 10);
      const std::int64_t x = left + roll(2, square_m - 2 - width);
      const std::int64_t z = top + roll(2, square_m - 2 - depth);
      for (std::int64_t row = z; row < z + depth; ++row)
        std::fill_n(map.tiles_.begin() + row * side_m + x, width, 1);
    }
  }
  return map;
}

void DrawnMap::add_place(const std::string& name, Plot plot) {
  add_clearing(plot);
  add_object(fmt::format("name='{}' type='place'", name), plot, {});
}

void DrawnMap::add_clearing(Plot plot) {
  for (std::ptrdiff_t row = plot.z; row < plot.z + plot.side; ++row)
    std::fill_n(tiles_.begin() + row * width_m_ + plot.x, plot.side, 0);
}

std::string DrawnMap::add_spawn(const std::string& of, Plot plot, int count,
                                const std::string& respawn) {
  Properties properties;
  if (count > 0) {
    properties.emplace_back("count", std::to_string(count));
    properties.emplace_back("respawn", respawn);
  }
  add_object(fmt::format("name='{}' type='spawn'", of), plot, properties);
  return std::to_string(last_id_);
}

void DrawnMap::add_portal(int x, int z, const std::string& to_map, int to_x, int to_z) {
  add_object("type='portal'", {x, z, 1},
             {{"to_map", to_map}, {"to_x", std::to_string(to_x)}, {"to_z", std::to_string(to_z)}});
}

std::string DrawnMap::as_tmx() const {
  const bool has_blocks = std::ranges::count(tiles_, 1) > 0;
  return fmt::format(
      R"(<map orientation='orthogonal' width='{0}' height='{1}' tilewidth='1' tileheight='1'>
{2}<layer name='collision' width='{0}' height='{1}'><data encoding='csv'>{3}</data></layer>
<objectgroup>
{4}</objectgroup></map>
)",
      width_m_, depth_m_, has_blocks ? "<tileset firstgid='1' source='absent.tsx'/>\n" : "",
      fmt::join(tiles_, ","), objects_);
}

void DrawnMap::add_object(const std::string& attributes, Plot plot, const Properties& properties) {
  objects_ +=
      fmt::format("<object id='{0}' {1} x='{2}' y='{3}' width='{4}' height='{4}'><properties>",
                  ++last_id_, attributes, plot.x, plot.z, plot.side);
  for (const auto& [name, value] : properties)
    objects_ += fmt::format("<property name='{}' value='{}'/>", name, value);
  objects_ += "</properties></object>\n";
}

}  // namespace yonder::bench

// Finding somewhere to stand in the rectangles that designers draw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder::formats {

// The open tiles whose centres the region covers. One too thin for that has those along its middle.
std::vector<Tile> open_tiles_in(const TileGrid& grid, const Box& region, AreaMask areas);

struct Foothold {
  Vec3 point{};         // the centre of an open tile
  bool inside = false;  // whether that is one of the region's own
};

// The region's open tile nearest its centre or, failing that, the map's.
std::optional<Foothold> find_foothold(const TileGrid& grid, const Box& region, AreaMask areas);

// Tiles share a number when one can walk over dry land between them. Other tiles have zero.
std::vector<std::int32_t> number_islands(const TileGrid& grid);

// Up to `most` well-spread points on the island that holds most of `tiles`, the most central first.
std::vector<Vec3> choose_spots(const TileGrid& grid, const std::vector<std::int32_t>& islands,
                               std::vector<Tile> tiles, Vec3 centre, std::size_t most);

}  // namespace yonder::formats

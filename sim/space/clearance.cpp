#include "sim/space/clearance.h"

#include <limits>

namespace yonder {

Clearance::Clearance(const TileGrid& grid)
    : grid_(grid),
      half_tiles_per_m_(0.5F / grid.tile_m),
      columns_(static_cast<float>(grid.columns)),
      rows_(static_cast<float>(grid.rows)),
      to_other_(grid.tiles.size()) {
  constexpr int most = std::numeric_limits<std::uint8_t>::max();
  const auto moves_at = [&](Tile tile) {
    return grid.has(tile) ? to_other_[grid.index_of(tile)] : 0;
  };
  // By way of the four neighbours that a sweep in that direction has passed.
  const auto moves_via = [&](Tile tile, std::int32_t back) {
    const auto [column, row] = tile;
    return 1 + std::min({moves_at({column + back, row}), moves_at({column - 1, row + back}),
                         moves_at({column, row + back}), moves_at({column + 1, row + back})});
  };
  for (Tile tile; tile.row < grid.rows; ++tile.row) {
    for (tile.column = 0; tile.column < grid.columns; ++tile.column)
      if (grid.at(tile) == AreaKind::ground)
        to_other_[grid.index_of(tile)] =
            static_cast<std::uint8_t>(std::min(moves_via(tile, -1), most));
  }
  for (Tile tile{0, grid.rows - 1}; tile.row >= 0; --tile.row) {
    for (tile.column = grid.columns - 1; tile.column >= 0; --tile.column)
      to_other_[grid.index_of(tile)] =
          static_cast<std::uint8_t>(std::min(moves_via(tile, 1), moves_at(tile)));
  }
}

}  // namespace yonder

// A map's layers, taken out of their groups, and the tiles in them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "formats/tiled/projection.h"
#include "formats/tiled/tiled_files.h"
#include "sim/space/tile_grid.h"

namespace yonder::formats {

struct MapLayer {
  Element element;
  Vec3 offset{};          // in tiles, with those of its groups
  bool collides = false;  // it is for collision, or one of its groups is

  std::string name() const { return element.attribute("name").value(); }
  bool has_tiles() const { return element.name() == std::string_view("layer"); }
};

// Those of tiles and those of objects, in drawing order.
std::vector<MapLayer> layers_of(Element map, const std::function<bool(Element)>& collides,
                                const Projection& projection, TiledFiles& files);

// A few bytes can ask for work on millions of tiles, so all such work on a map is counted.
class TileBudget {
 public:
  static constexpr std::int64_t most = 1 << 30;

  // Says whether it may be done. The first refusal is reported.
  bool spend(std::int64_t tiles, Element spender, const TiledFiles& files);
  bool is_overdrawn() const { return left_ < 0; }

 private:
  std::int64_t left_ = most;
};

// Shows `visit` each tile that is not empty, with its id, before the layer's offset. `size` is that
// of a finite map. Says whether the layer could be read, and reports why not.
bool visit_tiles(const MapLayer& layer, Tile size, TiledFiles& files, TileBudget& budget,
                 const std::function<void(Tile, std::uint32_t)>& visit);

}  // namespace yonder::formats

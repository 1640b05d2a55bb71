// Tiled measures in pixels, and Yonder in tiles. On an isometric map an object's pixels run along
// the diamond's sides, while offsets, pictures and rotations are as the screen shows them.
#pragma once

#include "sim/core/angles.h"
#include "sim/core/geometry.h"

namespace yonder::formats {

struct Projection {
  bool isometric = false;
  Vec3 tile_pixels{1};

  Vec3 from_object(Vec3 pixels) const {
    return pixels / (isometric ? Vec3(tile_pixels.z) : tile_pixels);
  }

  Vec3 from_screen(Vec3 pixels) const {
    const Vec3 tiles = pixels / tile_pixels;
    return isometric ? Vec3(tiles.z + tiles.x, 0, tiles.z - tiles.x) : tiles;
  }

  // Clockwise.
  Vec3 rotated(Vec3 tiles, float degrees) const {
    if (degrees == 0) return tiles;
    const Vec3 seen =
        (isometric ? Vec3(tiles.x - tiles.z, 0, tiles.x + tiles.z) / 2.0F : tiles) * tile_pixels;
    return from_screen(turned(seen, -degrees));
  }
};

}  // namespace yonder::formats

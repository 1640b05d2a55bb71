// Levels that are built of boxes.
#pragma once

#include <string>

#include "formats/levels/bake_level.h"

namespace yonder::test {

struct Blocks : Level {
  // A face that points up.
  Blocks& floor(float x0, float z0, float x1, float z1, float y = 0,
                AreaKind kind = AreaKind::ground) {
    return face({x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0}, kind);
  }

  Blocks& face(Vec3 a, Vec3 b, Vec3 c, Vec3 d, AreaKind kind = AreaKind::ground) {
    triangles.push_back({{a, b, c}, kind});
    triangles.push_back({{a, c, d}, kind});
    return *this;
  }

  // With no thickness.
  Blocks& wall(float x0, float z0, float x1, float z1, float height_m = 3,
               AreaKind kind = AreaKind::ground) {
    return face({x0, 0, z0}, {x1, 0, z1}, {x1, height_m, z1}, {x0, height_m, z0}, kind);
  }

  std::shared_ptr<const Terrain> bake() const {
    return formats::bake_level(*this, "blocks", {.folder = ""}, [](const std::string&) {});
  }
};

struct Baked {
  explicit Baked(const Blocks& blocks) : terrain(blocks.bake()), space(terrain->make_space()) {}
  Path path(Vec3 from, Vec3 to, AreaMask areas = dry_land) const {
    return space->find_path(from, to, areas);
  }

  std::shared_ptr<const Terrain> terrain;
  std::unique_ptr<Space> space;
};

}  // namespace yonder::test

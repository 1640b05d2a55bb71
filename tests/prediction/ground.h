#pragma once

#include <string>
#include <vector>

#include "tests/prediction/mesh.h"
#include "tests/prediction/tiles.h"

namespace yonder::v1 {
class Welcome;
}

namespace yonder::prediction {

// One map, as one character may cross it.
struct Ground {
  Tiles tiles;
  Mesh mesh;
};

// Reads what `yonder export navmesh` printed.
Ground read_ground(const std::string& navmesh_json, const v1::Welcome& welcome);

// The corners that a MoveTo is likely to take, ending with its goal. Empty if it will be refused.
std::vector<Point> likely_path(const Ground& ground, Point from, Point goal);

}  // namespace yonder::prediction

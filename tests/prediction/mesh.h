// A client's own search of the exported polygons, for the ticks until the server's path comes.
#pragma once

#include <vector>

#include "tests/prediction/point.h"

namespace yonder::prediction {

// Convex, and anticlockwise from above.
using Polygon = std::vector<Point>;

// The polygons that one character may use.
class Mesh {
 public:
  explicit Mesh(const std::vector<Polygon>& polygons);

  // The shortest path between two points of the polygons, with both. Empty when there is none.
  std::vector<Point> path(Point from, Point goal) const;

 private:
  struct Face {
    Polygon outline;
    Point min;
    Point max;
  };

  bool covers(Point from, Point to) const;
  bool juts(Point vertex) const;

  std::vector<Face> faces_;
  // The vertices at which a shortest path can turn.
  std::vector<Point> corners_;
};

}  // namespace yonder::prediction

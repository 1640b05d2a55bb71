// An object as Tiled shows it: what it leaves unsaid comes from its template, and then its tile.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/tiled/projection.h"
#include "formats/tiled/tiled_files.h"

namespace yonder::formats {

constexpr std::size_t max_corners = 1000;

struct Figure {
  std::string shape;          // as Tiled calls it, or "rectangle", which a tile is too
  std::vector<Vec3> corners;  // in tiles, from its layer's origin

  bool closed() const { return shape != "polyline"; }
};

class DrawnObject {
 public:
  DrawnObject(Element element, TiledFiles& files);

  bool lacks_template() const { return own_.attribute("template") && !original_; }
  std::string name() const { return source_of("name").attribute("name").value(); }
  std::string type() const;
  std::vector<Node> properties() const;
  // About what it takes to hold it, with all that it inherits.
  std::size_t bytes() const;
  // Gives nothing, having said why, for a shape that has no outline.
  std::optional<Figure> figure(const Projection& projection) const;

 private:
  Element source_of(const char* attribute) const;
  float pixels(const char* attribute) const;
  std::vector<Vec3> points_of(Element shape, const Projection& projection) const;
  std::vector<Vec3> footprint(Vec3 size, const Projection& projection) const;

  TiledFiles& files_;
  Element own_;
  Element original_;
  TilesetTile tile_;
};

}  // namespace yonder::formats

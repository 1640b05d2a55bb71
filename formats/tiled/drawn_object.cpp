#include "formats/tiled/drawn_object.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "formats/tiled/json_markup.h"
#include "formats/tiled/properties.h"

namespace yonder::formats {
namespace {

constexpr int corners_of_ellipse = 32;

Element shape_in(Element object) {
  return object.find_child([](Element child) {
    const std::string_view tag = child.name();
    return !tag.empty() && tag != "properties" && tag != json_other;
  });
}

std::size_t bytes_in(Element element) {
  if (!element) return 0;
  std::size_t bytes = 0;
  const auto count = [&](Element part) {
    const std::size_t each = part.name() == std::string_view(json_other) ? sizeof(Node) : 0;
    bytes += sizeof(Node) + std::strlen(part.value());
    for (const pugi::xml_attribute attribute : part.attributes())
      bytes += each + std::strlen(attribute.name()) + std::strlen(attribute.value());
  };
  count(element);
  for_each_within(element, count);
  return bytes;
}

std::vector<Vec3> rectangle_from(Vec3 corner, Vec3 size) {
  return {corner, corner + Vec3(size.x, 0, 0), corner + size, corner + Vec3(0, 0, size.z)};
}

std::vector<Vec3> ellipse_within(Vec3 size) {
  std::vector<Vec3> corners(corners_of_ellipse);
  for (int nth = 0; nth < corners_of_ellipse; ++nth) {
    const Vec3 way = turned({1, 0, 0}, -360.0 * nth / corners_of_ellipse);
    corners[nth] = size * (way + 1.0F) / 2.0F;
  }
  return corners;
}

// The point of a tile's picture that its object's position names, in shares of its size.
Vec3 anchor_of(std::string_view alignment, bool isometric) {
  if (alignment.empty() || alignment == "unspecified")
    alignment = isometric ? "bottom" : "bottomleft";
  const auto share = [](bool at_start, bool at_end) {
    if (at_start) return 0.0F;
    return at_end ? 1.0F : 0.5F;
  };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")), 0,
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

}  // namespace

DrawnObject::DrawnObject(Element element, TiledFiles& files) : files_(files), own_(element) {
  if (element.attribute("template")) original_ = files.follow(element, "template").child("object");
  // A template numbers its tiles by a tileset of its own.
  if (const Element user = source_of("gid"); user.attribute("gid"))
    tile_ = files.locate(user, user.attribute("gid").as_uint());
}

Element DrawnObject::source_of(const char* attribute) const {
  return own_.attribute(attribute) || !original_ ? own_ : original_;
}

float DrawnObject::pixels(const char* attribute) const {
  return files_.pixels(source_of(attribute), attribute);
}

std::string DrawnObject::type() const {
  for (const Element source : {own_, original_})
    if (std::string type = class_of(source); !type.empty()) return type;
  return class_of(tile_.tile);
}

std::vector<Node> DrawnObject::properties() const {
  std::vector<Node> all;
  for (const Element source : {own_, original_, tile_.tile}) {
    std::set<std::string> overridden;
    for (const Node& property : all) overridden.insert(property.key);
    for (Node& property : properties_of(source, files_))
      if (!overridden.contains(property.key)) all.push_back(std::move(property));
  }
  return all;
}

std::size_t DrawnObject::bytes() const {
  return bytes_in(own_) + bytes_in(original_) + bytes_in(tile_.tile);
}

std::vector<Vec3> DrawnObject::points_of(Element shape, const Projection& projection) const {
  const std::string written = shape.attribute("points").value();
  const std::vector<std::string> numbers =
      absl::StrSplit(written, absl::ByAnyChar(", "), absl::SkipEmpty());
  const std::size_t least = shape.name() == std::string_view("polygon") ? 3 : 2;
  if (numbers.size() % 2 != 0 || numbers.size() / 2 < least || numbers.size() / 2 > max_corners) {
    files_.error(shape, fmt::format("a {} needs {} to {} points, each as x,y", shape.name(), least,
                                    max_corners));
    return {};
  }
  std::vector<Vec3> points;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    points.push_back(projection.from_object({files_.pixels(shape, "points", numbers[at]), 0,
                                             files_.pixels(shape, "points", numbers[at + 1])}));
  }
  return points;
}

// An isometric picture stands upright, on a diamond as wide as itself.
std::vector<Vec3> DrawnObject::footprint(Vec3 size, const Projection& projection) const {
  const Vec3 anchor =
      anchor_of(tile_.tileset.attribute("objectalignment").value(), projection.isometric);
  const Element nudge = tile_.tileset.child("tileoffset");
  const Vec3 shift = nudge ? Vec3(files_.pixels(nudge, "x"), 0, files_.pixels(nudge, "y")) : Vec3{};
  if (!projection.isometric)
    return rectangle_from(projection.from_screen(shift - anchor * size),
                          projection.from_screen(size));
  const Vec3 foot = projection.from_screen(shift + (Vec3(0.5F, 0, 1) - anchor) * size);
  const Vec3 sides = Vec3(1, 0, 1) * size.x / projection.tile_pixels.x;
  return rectangle_from(foot - sides, sides);
}

std::optional<Figure> DrawnObject::figure(const Projection& projection) const {
  const Element shape = shape_in(own_) ? shape_in(own_) : shape_in(original_);
  const Vec3 size(pixels("width"), 0, pixels("height"));
  Figure figure{shape ? shape.name() : "rectangle"};
  if (figure.shape == "polygon" || figure.shape == "polyline") {
    figure.corners = points_of(shape, projection);
  } else if (figure.shape != "rectangle" && figure.shape != "ellipse" && figure.shape != "point") {
    files_.error(own_, fmt::format("the shape {} is not supported; draw a rectangle, an ellipse, "
                                   "a polygon or a point",
                                   quote(figure.shape)));
  } else if (figure.shape == "point" || size == Vec3{}) {
    figure = {"point", {Vec3{}}};
  } else if (figure.shape == "ellipse") {
    figure.corners = ellipse_within(projection.from_object(size));
  } else if (source_of("gid").attribute("gid")) {
    figure.corners = footprint(size, projection);
  } else {
    figure.corners = rectangle_from({}, projection.from_object(size));
  }
  if (figure.corners.empty()) return std::nullopt;
  const Vec3 position = projection.from_object({pixels("x"), 0, pixels("y")});
  const float degrees = pixels("rotation");
  for (Vec3& corner : figure.corners) corner = position + projection.rotated(corner, degrees);
  return figure;
}

}  // namespace yonder::formats

#include "formats/tiled/tmx.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "formats/text_file.h"
#include "formats/tiled/layer_data.h"
#include "sim/core/text.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr std::uint32_t id_bits = 0x0FFFFFFF;  // the rest flip and rotate the tile
constexpr int max_group_depth = 64;
constexpr double max_pixels = 1e7;

using Element = pugi::xml_node;

// Tiled 1.9 wrote `class` where every other release writes `type`.
std::string type_of(Element element) {
  const std::string type = element.attribute("type").value();
  return type.empty() ? element.attribute("class").value() : type;
}

bool suits(std::string_view shape, ObjectType type) {
  if (type == ObjectType::route || type == ObjectType::road)
    return shape == "polyline" || shape == "polygon";
  return shape == "rectangle" || shape == "point" ||
         (shape == "polygon" && type == ObjectType::place);
}

std::string_view shapes_for(ObjectType type) {
  if (type == ObjectType::route || type == ObjectType::road) return "polyline or a polygon";
  return type == ObjectType::place ? "rectangle, a polygon or a point" : "rectangle or a point";
}

class TmxReader {
 public:
  TmxReader(const std::filesystem::path& folder, const std::string& file, const MapNames& names,
            Diagnostics& diagnostics)
      : beside_((folder / file).parent_path()),
        file_(file),
        names_(names),
        diagnostics_(diagnostics),
        types_{names.spawn_type, names.portal_type, names.place_type, names.area_type,
               names.route_type, names.spot_type,   names.road_type} {}

  std::optional<TiledMap> read(const std::string& text) {
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      diagnostics_.error(origin_at(parsed.offset),
                         fmt::format("cannot read this as XML: {}", parsed.description()));
      return std::nullopt;
    }
    const Element root = document.document_element();
    if (!read_header(root)) return std::nullopt;
    read_layers(root, Vec3{}, 0);
    if (!has_collision_) {
      refuse_ground(root, fmt::format("the map has no tile layer {} to say what blocks{}",
                                      quote(names_.collision_layer),
                                      suggestion(names_.collision_layer, other_layers_)));
    }
    return ground_known_ ? std::optional(std::move(map_)) : std::nullopt;
  }

 private:
  Origin origin_at(std::ptrdiff_t offset) const {
    const auto earlier = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin();
    return {file_, static_cast<int>(earlier) + 1};
  }
  Origin origin_of(Element element) const { return origin_at(element.offset_debug()); }

  void refuse_ground(Element element, std::string message) {
    diagnostics_.error(origin_of(element), std::move(message));
    ground_known_ = false;
  }

  Node attribute(Element element, const char* name) const {
    return {Shape::scalar, origin_of(element), name, element.attribute(name).as_string("0")};
  }
  float pixels(const Node& written) {
    return Value(written, diagnostics_).number(-max_pixels, max_pixels).value_or(0);
  }
  float pixels(Element element, const char* name) { return pixels(attribute(element, name)); }
  std::int32_t whole(Element element, const char* name, std::int32_t most) {
    return static_cast<std::int32_t>(
        Value(attribute(element, name), diagnostics_).integer(1, most).value_or(0));
  }
  Vec3 in_tiles(Element element, const char* x, const char* z) {
    return Vec3(pixels(element, x), 0, pixels(element, z)) / tile_pixels_;
  }

  bool read_header(Element root) {
    const std::size_t errors = diagnostics_.error_count();
    const std::string_view orientation = root.attribute("orientation").value();
    if (root.name() != std::string_view("map")) {
      refuse_ground(root, "this is no Tiled map: it begins with " + quote(root.name()));
    } else if (orientation != "orthogonal") {
      refuse_ground(root, "only orthogonal maps are supported, and this is " + quote(orientation));
    } else if (root.attribute("infinite").as_bool()) {
      refuse_ground(root,
                    "infinite maps are not supported; untick Infinite in the map's properties");
    } else {
      map_.grid.columns = whole(root, "width", max_grid_side);
      map_.grid.rows = whole(root, "height", max_grid_side);
      map_.grid.tiles.assign(static_cast<std::size_t>(map_.grid.columns) * map_.grid.rows,
                             AreaKind::ground);
      tile_pixels_ = Vec3(whole(root, "tilewidth", 65'536), 1, whole(root, "tileheight", 65'536));
      for (const Element tileset : root.children("tileset"))
        tilesets_[whole(tileset, "firstgid", id_bits)] = tileset;
    }
    return diagnostics_.error_count() == errors;
  }

  void read_layers(Element parent, Vec3 parent_offset, int depth) {
    for (const Element layer : parent.children()) {
      const std::string_view tag = layer.name();
      if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
      const Vec3 offset = parent_offset + in_tiles(layer, "offsetx", "offsety");
      const bool collides = same_name(layer.attribute("name").value(), names_.collision_layer);
      has_collision_ = has_collision_ || collides;
      if (collides && tag != "layer")
        refuse_ground(layer,
                      "collision from objects or a group is not supported; use a tile layer");
      else if (collides)
        read_collision(layer, offset);
      else if (tag == "layer")
        other_layers_.emplace_back(layer.attribute("name").value());
      else if (tag == "objectgroup")
        for (const Element object : layer.children("object")) read_object(object, offset);
      else if (depth < max_group_depth)
        read_layers(layer, offset, depth + 1);
      else
        refuse_ground(layer, fmt::format("groups may nest {} deep at most", max_group_depth));
    }
  }

  // The tileset that holds the tile, and the tile's id within it.
  std::pair<Element, std::int64_t> locate(std::uint32_t tile_id) const {
    const auto after = tilesets_.upper_bound(tile_id & id_bits);
    if (after == tilesets_.begin()) return {Element(), -1};
    return {std::prev(after)->second, (tile_id & id_bits) - std::prev(after)->first};
  }

  void read_collision(Element layer, Vec3 offset) {
    TileGrid& grid = map_.grid;
    const Element element = layer.child("data");
    const LayerData data =
        decode_layer(element.text().get(), element.attribute("encoding").value(),
                     element.attribute("compression").value(), grid.tiles.size());
    if (!data.problem.empty() || offset != glm::floor(offset)) {
      refuse_ground(layer,
                    "the collision layer " +
                        (data.problem.empty() ? "is offset by part of a tile" : data.problem));
      return;
    }
    for (std::int32_t row = 0; row < grid.rows; ++row) {
      for (std::int32_t column = 0; column < grid.columns; ++column) {
        const std::uint32_t id = data.tile_ids[grid.index_of({column, row})] & id_bits;
        if (id == 0 || std::ranges::count(names_.open_tiles, locate(id).second) > 0) continue;
        const Tile tile = grid.tile_at(grid.centre_of({column, row}) + offset);
        if (grid.has(tile)) grid.tiles[grid.index_of(tile)] = AreaKind::blocked;
      }
    }
  }

  // The root of a tileset or a template, which is empty when the file is missing.
  Element linked(const std::string& file) {
    const auto [found, added] = linked_.try_emplace(file);
    Diagnostics ignored;
    if (added)
      if (const auto text = read_text_file(beside_, file, max_map_bytes, ignored))
        found->second.load_string(text->c_str());
    return found->second.document_element();
  }

  // An object with no type of its own has that of its template or its tile.
  std::string effective_type(Element object) {
    if (std::string own = type_of(object); !own.empty()) return own;
    if (const pugi::xml_attribute file = object.attribute("template")) {
      const Element original = linked(file.value()).child("object");
      if (!original) {
        diagnostics_.warning(origin_of(object), fmt::format("cannot read the template {}, so this "
                                                            "object is left out",
                                                            quote(file.value())));
      }
      return type_of(original);
    }
    auto [tileset, id] = locate(object.attribute("gid").as_uint());
    if (tileset.attribute("source")) tileset = linked(tileset.attribute("source").value());
    return type_of(tileset.find_child_by_attribute("tile", "id", std::to_string(id).c_str()));
  }

  // What makes the object other than a plain shape that suits its type, or nothing.
  std::string oddity_of(Element object, ObjectType type) {
    if (object.attribute("template")) return "a template's instance";
    if (object.attribute("gid")) return "a tile";
    if (pixels(object, "rotation") != 0) return "rotated";
    std::string shape = "rectangle";
    for (const Element child : object.children()) {
      const std::string_view tag = child.name();
      if (!tag.empty() && tag != "properties") shape = tag;
    }
    return suits(shape, type) ? "" : "of the shape " + quote(shape);
  }

  void read_corners(Element shape, Vec3 origin, TiledObject& object) {
    const std::string written = shape.attribute("points").value();
    const std::vector<std::string> numbers =
        absl::StrSplit(written, absl::ByAnyChar(", "), absl::SkipEmpty());
    object.closed = shape.name() == std::string_view("polygon");
    const std::size_t least = object.closed ? 3 : 2;
    if (numbers.size() % 2 != 0 || numbers.size() / 2 < least || numbers.size() / 2 > max_corners) {
      diagnostics_.error(origin_of(shape), fmt::format("a {} needs {} to {} points, each as x,y",
                                                       shape.name(), least, max_corners));
      return;
    }
    const auto number = [&](std::size_t at) {
      return pixels({Shape::scalar, origin_of(shape), "points", numbers[at]});
    };
    for (std::size_t at = 0; at < numbers.size(); at += 2)
      object.corners.push_back(origin + Vec3(number(at), 0, number(at + 1)) / tile_pixels_);
    object.region = {object.corners.front(), object.corners.front()};
    for (const Vec3 corner : object.corners)
      object.region = {glm::min(object.region.min, corner), glm::max(object.region.max, corner)};
  }

  void read_object(Element element, Vec3 offset) {
    const std::string type = effective_type(element);
    const Origin origin = origin_of(element);
    const auto* const known =
        std::ranges::find_if(types_, [&](const auto& name) { return same_name(name, type); });
    if (known == types_.end()) {
      if (const std::string hint = suggestion(type, types_); !hint.empty())
        diagnostics_.warning(origin, "objects of the type " + quote(type) + " are ignored" + hint);
      return;
    }
    const std::size_t errors = diagnostics_.error_count();
    const auto sort = static_cast<ObjectType>(known - types_.begin());
    if (const std::string oddity = oddity_of(element, sort); !oddity.empty()) {
      diagnostics_.error(origin, fmt::format("this {} is {}, which is not supported; draw it as a "
                                             "plain {}",
                                             *known, oddity, shapes_for(sort)));
    }
    const Vec3 corner = offset + in_tiles(element, "x", "y");
    const Vec3 opposite = corner + in_tiles(element, "width", "height");
    TiledObject object{.type = sort,
                       .origin = origin,
                       .id = whole(element, "id", INT32_MAX),
                       .name = element.attribute("name").value(),
                       .region = {glm::min(corner, opposite), glm::max(corner, opposite)}};
    for (const char* tag : {"polygon", "polyline"})
      if (const Element shape = element.child(tag)) read_corners(shape, corner, object);
    if (object.id != 0 && !object_ids_.insert(object.id).second)
      diagnostics_.error(origin, fmt::format("another object has the id {} too", object.id));
    for (const Element property : element.child("properties").children("property")) {
      object.properties.push_back({Shape::scalar, origin_of(property),
                                   property.attribute("name").value(),
                                   property.attribute("value").as_string(property.text().get())});
    }
    if (diagnostics_.error_count() == errors)
      map_.objects.push_back(std::move(object));
    else
      map_.whole = false;
  }

  std::filesystem::path beside_;
  std::string file_;
  const MapNames& names_;
  Diagnostics& diagnostics_;
  std::array<std::string, 7> types_;  // by ObjectType

  std::vector<std::ptrdiff_t> line_ends_;
  Vec3 tile_pixels_{1};
  std::map<std::int64_t, Element> tilesets_;  // by the id of their first tile
  std::map<std::string, pugi::xml_document> linked_;
  std::vector<std::string> other_layers_;
  std::set<std::int64_t> object_ids_;
  bool has_collision_ = false;
  bool ground_known_ = true;
  TiledMap map_;
};

}  // namespace

std::optional<TiledMap> load_tmx(const std::filesystem::path& folder, const std::string& file,
                                 const MapNames& names, Diagnostics& diagnostics) {
  const std::optional<std::string> text = read_text_file(folder, file, max_map_bytes, diagnostics);
  return text ? TmxReader(folder, file, names, diagnostics).read(*text) : std::nullopt;
}

}  // namespace yonder::formats

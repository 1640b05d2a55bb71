#include "formats/tiled/tiled_map.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "formats/tiled/coverage.h"
#include "formats/tiled/drawn_object.h"
#include "formats/tiled/layers.h"
#include "formats/tiled/properties.h"
#include "sim/core/text.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_map_objects = 100'000;
constexpr float rounding_tiles = 1e-3F;

bool is_line(ObjectType type) {
  return type == ObjectType::route || type == ObjectType::road;
}

bool fills_its_bounds(const Figure& figure) {
  const Box box = bounds_of(figure.corners);
  const auto is_at_a_corner = [&](Vec3 corner) {
    const Vec3 gaps = glm::min(corner - box.min, box.max - corner);
    return std::max(gaps.x, gaps.z) < rounding_tiles;
  };
  return figure.shape == "point" ||
         (figure.shape == "rectangle" && std::ranges::all_of(figure.corners, is_at_a_corner));
}

bool lies_beyond(const Box& box, const TileGrid& grid) {
  return box.max.x < 0 || box.max.z < 0 || box.min.x >= static_cast<float>(grid.columns) ||
         box.min.z >= static_cast<float>(grid.rows);
}

class TiledReader {
 public:
  TiledReader(TiledFiles& files, Element root, const MapNames& names)
      : files_(files),
        diagnostics_(files.diagnostics()),
        root_(root),
        names_(names),
        types_{names.spawn_type, names.portal_type, names.place_type, names.area_type,
               names.route_type, names.spot_type,   names.road_type} {}

  std::optional<TiledMap> read() {
    const std::size_t errors = diagnostics_.error_count();
    const auto is_sound = [&] { return diagnostics_.error_count() == errors; };
    read_header();
    const auto collides = [this](Element layer) { return is_for_collision(layer); };
    if (is_sound()) layers_ = layers_of(root_, collides, projection_, files_);
    if (is_sound()) lay_out_grid();
    if (is_sound()) block_by_tiles();
    if (!is_sound()) return std::nullopt;
    for (const MapLayer& layer : layers_)
      for (const Element object : layer.element.children("object")) read_object(object, layer);
    if (budget_.is_overdrawn()) return std::nullopt;
    if (says_what_blocks_) return std::move(map_);
    refuse_open_ground();
    return std::nullopt;
  }

 private:
  void read_header() {
    const std::string_view orientation = root_.attribute("orientation").value();
    if (root_.name() != std::string_view("map")) {
      files_.error(root_, "this is no Tiled map; save one as TMX or as JSON");
    } else if (orientation != "orthogonal" && orientation != "isometric") {
      files_.error(root_, "only orthogonal and isometric maps are supported, and this is " +
                              quote(orientation));
    } else {
      projection_ = {orientation == "isometric",
                     Vec3(files_.whole(root_, "tilewidth", 1, 65'536), 1,
                          files_.whole(root_, "tileheight", 1, 65'536))};
      if (!root_.attribute("infinite").as_bool())
        size_ = {files_.whole(root_, "width", 1, max_grid_side),
                 files_.whole(root_, "height", 1, max_grid_side)};
    }
  }

  // An infinite map is as large as what is painted on it, and reaches to 0,0 at least.
  Tile measure_infinite_map() {
    Vec3 first{};
    Vec3 last{};
    bool is_painted = false;
    for (const MapLayer& layer : layers_) {
      if (!layer.has_tiles()) continue;
      visit_tiles(layer, {}, files_, budget_, [&](Tile tile, std::uint32_t /*id*/) {
        const Vec3 at = glm::round(Vec3(tile.column, 0, tile.row) + layer.offset);
        first = glm::min(first, at);
        last = glm::max(last, at);
        is_painted = true;
      });
    }
    if (!is_painted)
      files_.error(root_,
                   "an infinite map is as large as its tiles reach, and this has none; paint its "
                   "ground, or give it a size");
    const Vec3 sides = last - first + 1.0F;
    if (std::max(sides.x, sides.z) > max_grid_side) {
      files_.error(root_, fmt::format("from 0,0 to its farthest tiles this map is {} by {}, and a "
                                      "side may be {} at most",
                                      sides.x, sides.z, max_grid_side));
      return {};
    }
    map_.corner = {static_cast<std::int32_t>(first.x), static_cast<std::int32_t>(first.z)};
    if (map_.corner != Tile{}) {
      diagnostics_.warning(files_.origin_of(root_),
                           fmt::format("positions on this map count from its tile {},{}, so "
                                       "painting farther left or up moves them all",
                                       map_.corner.column, map_.corner.row));
    }
    for (MapLayer& layer : layers_) layer.offset -= first;
    return {static_cast<std::int32_t>(sides.x), static_cast<std::int32_t>(sides.z)};
  }

  void lay_out_grid() {
    const Tile sides = size_ == Tile{} ? measure_infinite_map() : size_;
    map_.grid.columns = sides.column;
    map_.grid.rows = sides.row;
    map_.grid.tiles.assign(static_cast<std::size_t>(sides.column) * sides.row, AreaKind::ground);
  }

  bool is_marked_as_blocking(const std::vector<Node>& properties) const {
    bool marked = false;
    for (const Node& property : properties) {
      warn_if_a_member(names_.collision_property, property, diagnostics_);
      if (same_name(property.key, names_.collision_property))
        marked |= Value(property, diagnostics_).boolean().value_or(false);
      else
        warn_if_nearly(names_.collision_property, property.key, "the property", property.origin);
    }
    return marked;
  }

  void warn_if_nearly(const std::string& meant, const std::string& written, std::string_view what,
                      const Origin& origin) const {
    if (const std::string hint = suggestion(written, {&meant, 1}); !hint.empty())
      diagnostics_.warning(origin,
                           fmt::format("{} {} blocks nothing{}", what, quote(written), hint));
  }

  bool is_for_collision(Element layer) const {
    const std::string name = layer.attribute("name").value();
    if (same_name(name, names_.collision_layer) ||
        same_name(layer.attribute("class").value(), names_.collision_type) ||
        is_marked_as_blocking(properties_of(layer, files_)))
      return true;
    warn_if_nearly(names_.collision_layer, name, "the layer", files_.origin_of(layer));
    return false;
  }

  bool is_blocking_tile(Element tile) const {
    return is_marked_as_blocking(properties_of(tile, files_)) ||
           same_name(class_of(tile), names_.collision_type);
  }

  void warn_if_marked_as_a_whole(Element holder) const {
    if (is_marked_as_blocking(properties_of(holder, files_)))
      diagnostics_.warning(files_.origin_of(holder),
                           quote(names_.collision_property) +
                               " is ignored here; give it to tiles, objects or layers");
  }

  bool tilesets_mark_tiles() {
    bool marked = false;
    std::set<Element> seen;
    for (const Element entry : root_.children("tileset")) {
      const Element tileset = files_.tileset_of(entry);
      if (!tileset && !missing_tileset_) missing_tileset_ = entry;
      if (!seen.insert(tileset).second) continue;
      warn_if_marked_as_a_whole(tileset);
      for (const Element tile : tileset.children("tile")) marked |= is_blocking_tile(tile);
    }
    return marked;
  }

  void block_by_tiles() {
    warn_if_marked_as_a_whole(root_);
    const bool marked = tilesets_mark_tiles();
    const auto is_scenery = [](const MapLayer& it) { return it.has_tiles() && !it.collides; };
    if (missing_tileset_ && (marked || std::ranges::any_of(layers_, is_scenery))) {
      diagnostics_.warning(files_.origin_of(missing_tileset_),
                           "this tileset's file is missing, so no property makes its tiles block");
    }
    says_what_blocks_ = marked || std::ranges::any_of(layers_, &MapLayer::collides);
    for (const MapLayer& layer : layers_)
      if (layer.has_tiles() && (layer.collides || marked)) block_by_tiles_of(layer);
  }

  void block_by_tiles_of(const MapLayer& layer) {
    const Vec3 shift = glm::round(layer.offset);
    absl::flat_hash_map<std::uint32_t, bool> verdicts;
    bool any_blocks = false;
    visit_tiles(layer, size_, files_, budget_, [&](Tile tile, std::uint32_t id) {
      const auto [blocks, is_new] = verdicts.try_emplace(id);
      if (is_new) {
        const TilesetTile found = files_.locate(root_, id);
        blocks->second = (layer.collides && std::ranges::count(names_.open_tiles, found.id) == 0) ||
                         is_blocking_tile(found.tile);
      }
      any_blocks |= blocks->second;
      if (blocks->second) block(map_.grid.tile_at(map_.grid.centre_of(tile) + shift));
    });
    if (any_blocks && glm::distance(shift, layer.offset) > rounding_tiles)
      files_.error(layer.element,
                   "this layer has tiles that block, and is offset by part of a tile");
  }

  void block(Tile tile) {
    if (map_.grid.has(tile)) map_.grid.tiles[map_.grid.index_of(tile)] = AreaKind::blocked;
  }

  void refuse_open_ground() const {
    std::vector<std::string> others;
    others.reserve(layers_.size());
    for (const MapLayer& layer : layers_) others.push_back(layer.name());
    const std::string hint = suggestion(names_.collision_layer, others);
    files_.error(root_,
                 fmt::format("nothing says what blocks: the map has no layer {}, no object of the "
                             "class {}, and no tile with the property {}{}{}",
                             quote(names_.collision_layer), quote(names_.collision_type),
                             quote(names_.collision_property),
                             missing_tileset_ ? " (a tileset's file is missing)" : "", hint));
  }

  void warn_if_meant_to_count(const std::string& type, const MapLayer& layer,
                              const Origin& origin) const {
    if (const std::string hint = suggestion(type, types_); !hint.empty())
      diagnostics_.warning(origin, "objects of the type " + quote(type) + " are ignored" + hint);
    warn_if_nearly(names_.collision_type, type, "the class", origin);
    const std::string of_layer = layer.element.attribute("class").value();
    const auto is_it = [&](const std::string& name) { return same_name(name, of_layer); };
    if (type.empty() && std::ranges::any_of(types_, is_it))
      diagnostics_.warning(origin,
                           "this object is ignored: it takes no class from its layer, so give it " +
                               quote(of_layer));
  }

  // In Tiled a layer's properties are its own, but its spawns look as if they took them.
  void warn_of_spawn_settings_on(const MapLayer& layer) {
    for (Element holder = layer.element;
         holder != root_ && layers_with_spawns_.insert(holder).second; holder = holder.parent()) {
      for (const Node& property : properties_of(holder, files_)) {
        for (const std::string& name :
             {names_.spawn_count, names_.spawn_respawn, names_.spawn_respawn_ms}) {
          warn_if_a_member(name, property, diagnostics_);
          if (same_name(property.key, name))
            diagnostics_.warning(property.origin,
                                 quote(name) + " is ignored here; give it to each spawn");
        }
      }
    }
  }

  bool has_room_for_object() {
    if (++objects_seen_ > max_map_objects)
      files_.error(root_, fmt::format("a map may have {} objects at most", max_map_objects));
    else if (object_bytes_ > max_map_bytes)
      files_.error(root_, fmt::format("with what they take from templates and tiles, a map's "
                                      "objects may have {} bytes at most",
                                      max_map_bytes));
    else
      return true;
    map_.whole = false;
    return false;
  }

  void read_object(Element element, const MapLayer& layer) {
    if (!has_room_for_object()) return;
    const std::size_t errors = diagnostics_.error_count();
    const Origin origin = files_.origin_of(element);
    const DrawnObject drawn(element, files_);
    const std::string type = drawn.type();
    std::vector<Node> properties = drawn.properties();
    object_bytes_ += drawn.bytes();
    const auto* const known =
        std::ranges::find_if(types_, [&](const auto& name) { return same_name(name, type); });
    const bool is_known = known != types_.end();
    const bool blocks = (layer.collides && !is_known) || same_name(type, names_.collision_type) ||
                        is_marked_as_blocking(properties);
    says_what_blocks_ |= blocks;

    if (drawn.lacks_template()) {
      const std::string message =
          "cannot read the template " + quote(element.attribute("template").value());
      if (is_known || blocks)
        diagnostics_.error(origin, message);
      else
        diagnostics_.warning(origin, message + ", so this object is left out");
    } else if (!is_known && !blocks) {
      warn_if_meant_to_count(type, layer, origin);
    } else if (std::optional<Figure> figure = drawn.figure(projection_)) {
      lay_down(*figure, layer, element, blocks);
      if (is_known) {
        TiledObject object{.type = static_cast<ObjectType>(known - types_.begin()),
                           .origin = origin,
                           .id = id_of(element),
                           .name = drawn.name(),
                           .properties = std::move(properties)};
        give_shape(object, *figure, element);
        if (object.type == ObjectType::spawn) warn_of_spawn_settings_on(layer);
        if (diagnostics_.error_count() == errors) map_.objects.push_back(std::move(object));
      }
    }
    map_.whole &= diagnostics_.error_count() == errors;
  }

  void lay_down(Figure& figure, const MapLayer& layer, Element element, bool blocks) {
    for (Vec3& corner : figure.corners) corner += layer.offset;
    if (size_ == Tile{} && lies_beyond(bounds_of(figure.corners), map_.grid))
      diagnostics_.warning(files_.origin_of(element),
                           "this object is off the map, which ends at its farthest tiles");
    if (blocks && afford(figure, element))
      for (const Tile tile : tiles_under(figure.corners, figure.closed(), map_.grid)) block(tile);
  }

  std::int64_t id_of(Element object) {
    const std::int64_t id = files_.whole(object, "id", 1, INT32_MAX);
    if (id != 0 && !object_ids_.insert(id).second)
      files_.error(object, fmt::format("another object has the id {} too", id));
    return id;
  }

  bool afford(const Figure& figure, Element element) {
    const Box box = bounds_of(figure.corners);
    const Vec3 sides =
        glm::min(box.max - box.min, Vec3(map_.grid.columns, 0, map_.grid.rows)) + 1.0F;
    const auto corners = static_cast<float>(figure.corners.size());
    return budget_.spend(std::llround(sides.x * sides.z + corners * (sides.x + sides.z)), element,
                         files_);
  }

  void give_shape(TiledObject& object, const Figure& figure, Element element) {
    const std::string& type = types_.at(static_cast<std::size_t>(object.type));
    object.region = bounds_of(figure.corners);
    if (figure.shape == (is_line(object.type) ? "point" : "polyline")) {
      files_.error(element, fmt::format("a {} cannot be a {}; draw it as a {}", type, figure.shape,
                                        is_line(object.type) ? "polyline" : "polygon"));
      return;
    }
    if (object.type == ObjectType::spot) return;
    // Loading a world looks at every tile of a region, and a spawn at 0,0 has the whole map.
    const bool is_everywhere = object.type == ObjectType::spawn && object.region.max == Vec3{};
    const Figure whole_map{.corners = {Vec3{}, Vec3(map_.grid.columns, 0, map_.grid.rows)}};
    if (!afford(is_everywhere ? whole_map : figure, element)) {
      map_.whole = false;
    } else if (!is_line(object.type) && fills_its_bounds(figure)) {
      return;
    } else if (object.type == ObjectType::spawn || object.type == ObjectType::portal) {
      object.region = largest_rectangle_of(tiles_under(figure.corners, true, map_.grid))
                          .value_or(object.region);
      diagnostics_.warning(object.origin,
                           fmt::format("a {} is an upright rectangle, so this is the "
                                       "largest that fits in its shape",
                                       type));
    } else {
      object.corners = figure.corners;
      object.closed = figure.closed();
    }
  }

  TiledFiles& files_;
  Diagnostics& diagnostics_;
  Element root_;
  const MapNames& names_;
  std::array<std::string, 7> types_;  // by ObjectType

  Projection projection_;
  Tile size_;  // none for an infinite map
  std::vector<MapLayer> layers_;
  TileBudget budget_;
  Element missing_tileset_;
  std::size_t objects_seen_ = 0;
  std::size_t object_bytes_ = 0;
  std::set<std::int64_t> object_ids_;
  std::set<Element> layers_with_spawns_;  // and their groups
  bool says_what_blocks_ = false;
  TiledMap map_;
};

}  // namespace

std::optional<TiledMap> load_tiled_map(const std::filesystem::path& folder, const std::string& file,
                                       const MapNames& names, Diagnostics& diagnostics) {
  TiledFiles files(folder, diagnostics);
  const Element root = files.open(file);
  return root ? TiledReader(files, root, names).read() : std::nullopt;
}

}  // namespace yonder::formats

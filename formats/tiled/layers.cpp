#include "formats/tiled/layers.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/tiled/layer_data.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr int max_layers = 10'000;
constexpr int max_group_depth = 64;
constexpr std::int32_t farthest_chunk = 1'000'000;

LayerData tiles_in(Element holder, Element data, std::size_t count) {
  const std::string_view encoding = data.attribute("encoding").value();
  if (!encoding.empty())
    return decode_layer(holder.text().get(), encoding, data.attribute("compression").value(),
                        count);
  std::string as_csv;
  for (const Element tile : holder.children("tile"))
    as_csv.append(as_csv.empty() ? "" : ",").append(tile.attribute("gid").as_string("0"));
  return decode_layer(as_csv, "csv", "", count);
}

}  // namespace

std::vector<MapLayer> layers_of(Element map, const std::function<bool(Element)>& collides,
                                const Projection& projection, TiledFiles& files) {
  std::vector<MapLayer> layers;
  int seen = 0;
  const auto add_from = [&](const auto& again, const MapLayer& group, int depth) -> void {
    for (const Element child : group.element.children()) {
      const std::string_view tag = child.name();
      if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
      if (++seen > max_layers) {
        files.error(map, fmt::format("a map may have {} layers and groups at most", max_layers));
        return;
      }
      const Vec3 pixels(files.pixels(child, "offsetx"), 0, files.pixels(child, "offsety"));
      MapLayer layer{child, group.offset + projection.from_screen(pixels)};
      layer.collides = group.collides || collides(child);
      if (tag != "group")
        layers.push_back(layer);
      else if (depth < max_group_depth)
        again(again, layer, depth + 1);
      else
        files.error(child, fmt::format("groups may nest {} deep at most", max_group_depth));
    }
  };
  add_from(add_from, {map}, 0);
  return layers;
}

bool TileBudget::spend(std::int64_t tiles, Element spender, const TiledFiles& files) {
  if (is_overdrawn()) return false;
  left_ -= tiles;
  if (left_ < 0)
    files.error(spender, fmt::format("a map's layers and shapes may cover {} tiles in all", most));
  return left_ >= 0;
}

bool visit_tiles(const MapLayer& layer, Tile size, TiledFiles& files, TileBudget& budget,
                 const std::function<void(Tile, std::uint32_t)>& visit) {
  const Element data = layer.element.child("data");
  const auto visit_patch = [&](Element holder, Tile first, Tile sides) {
    const std::int32_t count = sides.column * sides.row;
    if (!budget.spend(count, layer.element, files)) return false;
    const LayerData tiles = tiles_in(holder, data, count);
    if (!tiles.problem.empty()) {
      files.error(layer.element,
                  fmt::format("the layer {} {}", quote(layer.name()), tiles.problem));
      return false;
    }
    for (std::int32_t at = 0; at < count; ++at)
      if (const std::uint32_t id = tiles.tile_ids[at] & tile_id_bits; id != 0)
        visit({first.column + at % sides.column, first.row + at / sides.column}, id);
    return true;
  };
  if (size != Tile{}) return visit_patch(data, {}, size);
  if (data.text()) {
    files.error(layer.element, "the map is infinite, so this layer's tiles must be in chunks");
    return false;
  }
  const auto children = data.children("chunk");
  const std::vector<Element> chunks(children.begin(), children.end());
  return std::ranges::all_of(chunks, [&](Element chunk) {
    const std::size_t errors = files.diagnostics().error_count();
    const Tile first{files.whole(chunk, "x", -farthest_chunk, farthest_chunk),
                     files.whole(chunk, "y", -farthest_chunk, farthest_chunk)};
    const Tile sides{files.whole(chunk, "width", 1, max_grid_side),
                     files.whole(chunk, "height", 1, max_grid_side)};
    return files.diagnostics().error_count() == errors && visit_patch(chunk, first, sides);
  });
}

}  // namespace yonder::formats

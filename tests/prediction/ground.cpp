#include "tests/prediction/ground.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "yonder/v1/welcome.pb.h"

namespace yonder::prediction {
namespace {

constexpr double goal_reach_m = 0.5;
// In tiles.
constexpr double straight_margin = 0.2;
constexpr double polygon_margin = 0.25;

bool may_enter(const v1::Welcome& welcome, const std::string& area) {
  std::string name = "AREA_";
  for (const char letter : area) name += static_cast<char>(std::toupper(letter));
  v1::Area value{};
  return v1::Area_Parse(name, &value) && std::ranges::count(welcome.areas(), value) > 0;
}

Tiles read_tiles(const nlohmann::json& json, const v1::Welcome& welcome) {
  Tiles tiles{.size_m = json.at("size_m").get<double>(),
              .rows = json.at("rows").get<std::vector<std::string>>()};
  for (const auto& entry : json.at("legend").items()) {
    if (may_enter(welcome, entry.value().get<std::string>())) tiles.open += entry.key();
  }
  return tiles;
}

Mesh read_mesh(const nlohmann::json& json, const v1::Welcome& welcome) {
  std::vector<Polygon> polygons;
  for (const nlohmann::json& polygon : json.at("polygons")) {
    const auto areas = polygon.at("areas").get<std::vector<std::string>>();
    if (!std::ranges::all_of(areas, [&](const auto& area) { return may_enter(welcome, area); }))
      continue;
    Polygon outline;
    for (const nlohmann::json& index : polygon.at("vertices")) {
      const nlohmann::json& vertex = json.at("vertices").at(index.get<std::size_t>());
      outline.push_back({vertex.at(0).get<double>(), vertex.at(2).get<double>()});
    }
    polygons.push_back(std::move(outline));
  }
  return Mesh(polygons);
}

Point onto_polygons(const Tiles& tiles, Point point) {
  if (is_clear(tiles, point, point, polygon_margin)) return point;
  return inside_own_tile(tiles, point, polygon_margin);
}

// Drops the corners that can be cut, and leads the path from the polygons to its real end.
void finish(const Tiles& tiles, std::vector<Point>& path, Point end) {
  std::vector<Point> kept;
  for (const Point point : path) {
    while (kept.size() >= 2 && is_clear(tiles, kept[kept.size() - 2], point, straight_margin))
      kept.pop_back();
    kept.push_back(point);
  }
  if (kept.size() >= 2 && is_clear(tiles, kept[kept.size() - 2], end)) kept.pop_back();
  kept.push_back(end);
  path = std::move(kept);
}

}  // namespace

Ground read_ground(const std::string& navmesh_json, const v1::Welcome& welcome) {
  const auto json = nlohmann::json::parse(navmesh_json);
  return {read_tiles(json.at("tiles"), welcome), read_mesh(json, welcome)};
}

std::vector<Point> likely_path(const Ground& ground, Point from, Point goal) {
  const Tiles& tiles = ground.tiles;
  const std::optional<Point> end = nearest_open(tiles, goal, goal_reach_m);
  if (!end) return {};
  if (is_clear(tiles, from, *end, straight_margin)) return {*end};
  if (!are_joined(tiles, from, *end)) return {};
  std::vector<Point> path =
      ground.mesh.path(onto_polygons(tiles, from), onto_polygons(tiles, *end));
  finish(tiles, path, *end);
  std::ranges::reverse(path);
  finish(tiles, path, from);
  std::ranges::reverse(path);
  return path;
}

}  // namespace yonder::prediction

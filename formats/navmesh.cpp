#include "formats/navmesh.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <map>

#include "sim/space/survey.h"

namespace yonder::formats {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int navmesh_format = 1;

struct Area {
  AreaKind kind;
  const char* name;
  char sign;
};
// In the order of AreaKind.
constexpr std::array<Area, 5> areas{{{AreaKind::blocked, "blocked", '#'},
                                     {AreaKind::ground, "ground", '.'},
                                     {AreaKind::water, "water", '~'},
                                     {AreaKind::safe, "safe", '+'},
                                     {AreaKind::low, "low", '='}}};

std::vector<std::string> names_in(const NavmeshPolygon& polygon) {
  if (polygon.is_road) return {"road"};
  std::vector<std::string> names;
  for (const Area& area : areas)
    if (polygon.areas.allows(area.kind)) names.emplace_back(area.name);
  return names;
}

// Polygons that meet at a corner share its vertex.
struct Mesh {
  std::vector<std::array<float, 3>> vertices;
  std::vector<std::vector<std::size_t>> faces;

  explicit Mesh(const Survey& survey) {
    std::map<std::array<float, 3>, std::size_t> known;
    for (const NavmeshPolygon& polygon : survey.polygons) {
      std::vector<std::size_t>& face = faces.emplace_back();
      for (const Vec3 corner : polygon.corners) {
        const auto [entry, added] = known.try_emplace({corner.x, corner.y, corner.z}, known.size());
        if (added) vertices.push_back(entry->first);
        face.push_back(entry->second);
      }
    }
  }
};

OrderedJson tiles_of(const TileGrid& grid) {
  OrderedJson tiles{
      {"size_m", grid.tile_m}, {"legend", OrderedJson::object()}, {"rows", OrderedJson::array()}};
  for (const Area& area : areas) tiles["legend"][std::string(1, area.sign)] = area.name;
  for (std::int32_t row = 0; row < grid.rows; ++row) {
    std::string signs;
    for (std::int32_t column = 0; column < grid.columns; ++column)
      signs += areas.at(static_cast<std::size_t>(grid.at({column, row}))).sign;
    tiles["rows"].push_back(signs);
  }
  return tiles;
}

}  // namespace

std::string write_navmesh_json(const MapDef& map) {
  const Survey survey = map.terrain->survey();
  const Mesh mesh(survey);
  OrderedJson file{{"format", navmesh_format},
                   {"map", map.name},
                   {"vertices", mesh.vertices},
                   {"polygons", OrderedJson::array()}};
  for (std::size_t index = 0; index < mesh.faces.size(); ++index)
    file["polygons"].push_back(
        {{"vertices", mesh.faces[index]}, {"areas", names_in(survey.polygons[index])}});
  for (const NavmeshLink& link : survey.links)
    file["links"].push_back({{"from", {link.from.x, link.from.y, link.from.z}},
                             {"to", {link.to.x, link.to.y, link.to.z}},
                             {"one_way", !link.both_ways}});
  for (std::size_t index = 0; index < survey.barriers.size(); ++index) {
    const Box& box = survey.barriers[index];
    file["barriers"].push_back({{"name", map.barriers.at(index).name},
                                {"min", {box.min.x, box.min.y, box.min.z}},
                                {"max", {box.max.x, box.max.y, box.max.z}}});
  }
  if (survey.tiles) file["tiles"] = tiles_of(*survey.tiles);
  return file.dump() + '\n';
}

std::string write_navmesh_obj(const MapDef& map) {
  const Survey survey = map.terrain->survey();
  const Mesh mesh(survey);
  std::string file;
  for (const auto& vertex : mesh.vertices) file += fmt::format("v {}\n", fmt::join(vertex, " "));
  std::map<std::string, std::string> groups;
  for (std::size_t index = 0; index < mesh.faces.size(); ++index) {
    std::string& group = groups[fmt::to_string(fmt::join(names_in(survey.polygons[index]), "_"))];
    group += 'f';
    for (const std::size_t vertex : mesh.faces[index]) group += fmt::format(" {}", vertex + 1);
    group += '\n';
  }
  for (const auto& [name, faces] : groups) file += fmt::format("g {}\n{}", name, faces);
  return file;
}

}  // namespace yonder::formats

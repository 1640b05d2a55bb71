#include "tests/support/tiled_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace yonder::test {
namespace {

constexpr int tile_pixels = 16;

std::string escaped(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    const bool special = letter == '&' || letter == '<' || letter == '"';
    result += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return result;
}

std::string to_xml(const MapObject& object, int id) {
  std::string text = fmt::format(
      R"(<object id="{}" name="{}" type="{}" x="{}" y="{}" width="{}" height="{}"><properties>)",
      id, escaped(object.name), object.type, object.at.x * tile_pixels, object.at.z * tile_pixels,
      object.at.width * tile_pixels, object.at.depth * tile_pixels);
  for (const auto& [name, value] : object.properties)
    text += fmt::format(R"(<property name="{}" value="{}"/>)", name, escaped(value));
  return text + "</properties>" + object.shape + "</object>\n";
}

// One for each run of water or safe ground in the row.
void add_areas(const std::string& row, int z, std::vector<MapObject>& objects) {
  for (std::size_t x = 0; (x = row.find_first_of("~s", x)) != std::string::npos;) {
    const std::size_t end = std::min(row.find_first_not_of(row[x], x), row.size());
    const Rectangle run{static_cast<double>(x), static_cast<double>(z),
                        static_cast<double>(end - x)};
    objects.push_back({"area", "", run, {{"kind", row[x] == '~' ? "water" : "safe"}}});
    x = end;
  }
}

}  // namespace

MapObject spawn(const std::string& kind, Rectangle at, int count, const std::string& respawn) {
  return {"spawn", kind, at, {{"count", std::to_string(count)}, {"respawn", respawn}}};
}

MapObject portal(Rectangle at, const std::string& to_map, int to_x, int to_z) {
  return {"portal",
          "",
          at,
          {{"to_map", to_map}, {"to_x", std::to_string(to_x)}, {"to_z", std::to_string(to_z)}}};
}

MapObject place(const std::string& name, Rectangle at) {
  return {"place", name, at, {}};
}

std::string tiled_map(const std::vector<std::string>& rows, const std::vector<MapObject>& objects) {
  std::vector<MapObject> all = objects;
  std::vector<int> tiles;
  for (int z = 0; const std::string& row : rows) {
    add_areas(row, z++, all);
    for (const char letter : row) tiles.push_back(letter == '#' ? 1 : 0);
  }
  std::string text = fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="{2}" tileheight="{2}">
<tileset firstgid="1" source="absent.tsx"/>
<layer name="collision" width="{0}" height="{1}"><data encoding="csv">{3}</data></layer>
<objectgroup>
)",
      rows.front().size(), rows.size(), tile_pixels, fmt::join(tiles, ","));
  for (int id = 1; const MapObject& object : all) text += to_xml(object, id++);
  return text + "</objectgroup>\n</map>\n";
}

std::vector<std::string> open_ground(int columns, int rows) {
  return {static_cast<std::size_t>(rows), std::string(columns, '.')};
}

}  // namespace yonder::test

#include "formats/tiled/tmx.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/files.h"

namespace yonder::formats {
namespace {

using testing::HasSubstr;

constexpr std::string_view plain_data = R"(encoding="csv">0,2,0,2147483650,1,0)";

std::string layer(std::string_view data = plain_data, std::string_view attributes = "") {
  return fmt::format(R"(<layer name="Collision" {}><data {}</data></layer>)", attributes, data);
}

std::string packed(std::string_view compression, std::string_view base64) {
  return layer(fmt::format("encoding='base64' compression='{}'>\n  {}\n", compression, base64));
}

std::string objects(std::string_view text) {
  return fmt::format("{}<objectgroup>{}</objectgroup>", layer(), text);
}

// The tiles and then the objects of a map of three by two, or else its first error.
std::string read(const std::string& body,
                 std::string_view attributes = "orientation='orthogonal'") {
  const test::ScratchDir folder;
  folder.write("rat.tx", "<template><object type='spawn'/></template>");
  folder.write("bush.tx", "<template><object type='scenery'/></template>");
  folder.write("props.tsx", "<tileset><tile id='3' type='portal'/></tileset>");
  folder.write("a.tmx", fmt::format("<map {} width='3' height='2' tilewidth='16' tileheight='8'>\n"
                                    "<tileset firstgid='1' source='absent.tsx'/>"
                                    "<tileset firstgid='10' source='props.tsx'/>\n{}</map>",
                                    attributes, body));
  Diagnostics diagnostics;
  const std::optional<TiledMap> map =
      load_tmx(folder.path(), "a.tmx", {.open_tiles = {0}}, diagnostics);
  if (diagnostics.error_count() > 0) return to_string(diagnostics.errors().front(), "error");
  std::string text;
  for (const AreaKind kind : map.value().grid.tiles) text += kind == AreaKind::blocked ? '#' : '.';
  for (const TiledObject& object : map->objects) {
    const auto [min, max] = object.region;
    text += fmt::format(" {},{} to {},{}", min.x, min.z, max.x, max.z);
  }
  return text;
}

TEST(Tmx, EveryLayerFormatGivesTheSameTiles) {
  for (const std::string& body : {layer(), packed("", "AAAAAAIAAAAAAAAAAgAAgAEAAAAAAAAA"),
                                  packed("zlib", "eJxjYGBgYGKAACDdwAhlAwAE4ACG"),
                                  packed("gzip", "H4sIAAAAAAACA2NgYGBgYoAAIN3ACGUDAOIiyy8YAAAA"),
                                  packed("zstd", "KLUv/SAYwQAAAAAAAAIAAAAAAAAAAgAAgAEAAAAAAAAA")})
    EXPECT_EQ(read(body), ".#.#..") << body;
}

TEST(Tmx, OpenTilesAreCountedWithinTheirOwnTileset) {
  EXPECT_EQ(read(layer("encoding='csv'>1,2,9,10,11,0")), ".##.#.");
}

TEST(Tmx, TheOffsetsOfGroupsAndLayersAddUp) {
  EXPECT_EQ(read("<group offsetx='16'>" + layer() +
                 "<objectgroup offsety='4'>"
                 "<object id='1' class='Place' x='8' y='4' width='16' height='8'/>"
                 "<object id='2' type='spawn'><point/></object></objectgroup></group>"),
            "..#.#. 1.5,1 to 2.5,2 1,0.5 to 1,0.5");
}

TEST(Tmx, ObjectsOfOtherTypesMayBeAnything) {
  EXPECT_EQ(read(objects("<object type='smoke' rotation='9'><ellipse/></object>"
                         "<object template='bush.tx'/><object gid='12'/><object gid='2'/>")),
            ".#.#..");
}

TEST(Tmx, WhatIsNotUnderstoodIsRefusedByNameAndLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {objects("<object id='1' type='spawn'><ellipse/></object>"), "shape 'ellipse'"},
      {objects("<object id='1' type='area' rotation='45'/>"), "is rotated"},
      {objects("<object id='1' template='rat.tx'/>"), "spawn is a template's instance"},
      {objects("<object id='1' gid='13'/>"), "portal is a tile"},
      {objects("<object id='1' type='place' x='NaN'/>"), "'x' must be a number"},
      {objects("<object id='1' type='place'/><object id='1' type='spawn'/>"), "the id 1 too"},
      {"<objectgroup name='collision'/>", "collision from objects"},
      {layer(plain_data, "offsetx='3'"), "part of a tile"},
      {layer("><tile gid='1'/>"), "layer format XML"},
      {layer("encoding='csv'>0,0,0"), "has 3 tiles, and the map has 6"},
      {layer("encoding='csv'>0,0,x,0,0,0"), "'x' for a tile's id"},
      {packed("lzma", "AAAA"), "compression 'lzma'"},
      {packed("zstd", "AAAA"), "is damaged"},
      {packed("zlib", "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"), "more tiles than the map"},
      {"<layer>", "cannot read this as XML"}};
  for (const auto& [body, cause] : cases)
    EXPECT_THAT(read(body), testing::AllOf(testing::StartsWith("a.tmx:3:"), HasSubstr(cause)));
  EXPECT_THAT(read(layer(), "orientation='hexagonal'"), HasSubstr("this is 'hexagonal'"));
  EXPECT_THAT(read(layer(), "orientation='orthogonal' infinite='1'"), HasSubstr("infinite maps"));
  EXPECT_THAT(read("<layer name='Colision'/>"), HasSubstr("did you mean 'Colision'"));
}

}  // namespace
}  // namespace yonder::formats

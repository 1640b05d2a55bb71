#include "formats/tiled/tiled_map.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/tiled/coverage.h"
#include "formats/tiled/ground.h"
#include "sim/core/random.h"
#include "tests/support/files.h"

namespace yonder::formats {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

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

// The tiles, row by row, and then the objects, or else the first error.
std::string read_map_text(const std::string& text) {
  const test::ScratchDir folder;
  folder.write("kit/rat.tx",
               "<template><object type='spawn' width='16' height='8'><properties>"
               "<property name='count' value='3'/><property name='respawn' value='5s'/>"
               "</properties></object></template>");
  folder.write("kit/door.tj",
               R"({"object": {"gid": 4, "width": 16, "height": 8}, "type": "template",
                                  "tileset": {"firstgid": 1, "source": "../props.tsx"}})");
  folder.write("bush.tx", "<template><object type='scenery'/></template>");
  folder.write("props.tsx", "<tileset><tile id='3' type='portal'/></tileset>");
  folder.write("rocks.tsj", R"({"type": "tileset", "objectalignment": "center", "tiles": [
      {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]},
      {"id": 2, "properties": [{"name": "collides", "type": "bool", "value": false}]}]})");
  folder.write("a.tmx", text);
  Diagnostics diagnostics;
  const std::optional<TiledMap> map =
      load_tiled_map(folder.path(), "a.tmx", {.open_tiles = {0}}, diagnostics);
  if (diagnostics.error_count() > 0) return to_string(diagnostics.errors().front(), "error");
  std::string seen;
  for (const AreaKind kind : map.value().grid.tiles) seen += kind == AreaKind::blocked ? '#' : '.';
  for (const TiledObject& object : map->objects) {
    const auto round = [](float tiles) { return std::round(tiles * 100) / 100 + 0.0F; };
    const auto [min, max] = object.region;
    seen += fmt::format(" {},{} to {},{}", round(min.x), round(min.z), round(max.x), round(max.z));
    for (const Node& property : object.properties) seen += " " + property.key + "=" + property.text;
  }
  return seen;
}

// Of a map of three by two.
std::string read(const std::string& body,
                 std::string_view attributes = "orientation='orthogonal'") {
  return read_map_text(
      fmt::format("<map {} width='3' height='2' tilewidth='16' tileheight='8'>\n"
                  "<tileset firstgid='1' source='absent.tsx'/>"
                  "<tileset firstgid='10' source='props.tsx'/>\n{}</map>",
                  attributes, body));
}

// Of a map of five by five, whose tiles are a pixel each.
std::string read_square(std::string_view layer_name, std::string_view objects) {
  return read_map_text(
      fmt::format("<map orientation='orthogonal' width='5' height='5' tilewidth='1' tileheight='1'>"
                  "<objectgroup name='{}'>{}</objectgroup></map>",
                  layer_name, objects));
}

std::string read_json(std::string_view layers) {
  return read_map_text(fmt::format(R"({{"height": 2, "layers": [
{}], "orientation": "orthogonal", "tileheight": 8, "tilewidth": 16, "width": 3,
"tilesets": [{{"firstgid": 1, "name": "embedded"}}]}})",
                                   layers));
}

TEST(Tiled, EveryLayerFormatGivesTheSameTiles) {
  for (const std::string& body :
       {layer(), layer("><tile/><tile gid='2'/><tile/><tile gid='2'/><tile/><tile/>"),
        packed("", "AAAAAAIAAAAAAAAAAgAAgAEAAAAAAAAA"),
        packed("zlib", "eJxjYGBgYGKAACDdwAhlAwAE4ACG"),
        packed("gzip", "H4sIAAAAAAACA2NgYGBgYoAAIN3ACGUDAOIiyy8YAAAA"),
        packed("zstd", "KLUv/SAYwQAAAAAAAAIAAAAAAAAAAgAAgAEAAAAAAAAA")})
    EXPECT_EQ(read(body), ".#.#..") << body;
}

TEST(Tiled, OpenTilesAreCountedWithinTheirOwnTileset) {
  EXPECT_EQ(read(layer("encoding='csv'>1,2,9,10,11,0")), ".##.#.");
}

TEST(Tiled, TheOffsetsOfGroupsAndLayersAddUp) {
  EXPECT_EQ(read("<group offsetx='16'>" + layer() +
                 "<objectgroup offsety='4'>"
                 "<object id='1' class='Place' x='8' y='4' width='16' height='8'/>"
                 "<object id='2' type='spawn'><point/></object></objectgroup></group>"),
            "..#.#. 1.5,1 to 2.5,2 1,0.5 to 1,0.5");
}

TEST(Tiled, ObjectsOfOtherTypesMayBeAnything) {
  EXPECT_EQ(read(objects("<object type='smoke' rotation='9'><ellipse/></object>"
                         "<object template='bush.tx'/><object gid='12'/><object gid='2'/>")),
            ".#.#..");
}

TEST(Tiled, JsonSaysWhatXmlSays) {
  const std::string things = R"(, {"layers": [{"objects": [
      {"id": 1, "type": "place", "x": 0, "y": 0, "ellipse": false,
       "polygon": [{"x": 0, "y": 0}, {"x": 16.0, "y": 0}, {"x": 0, "y": 8}],
       "properties": [{"name": "n", "value": 2}, {"name": "deep", "value": {"n": [1]}}]},
      {"id": 2, "class": "spot", "point": true, "x": 8, "y": 4}],
      "type": "objectgroup"}], "offsetx": 16, "type": "group"})";
  for (const std::string data : {R"("data": [0, 2, 0, 2147483650, 1, 0])",
                                 R"("data": "eJxjYGBgYGKAACDdwAhlAwAE4ACG", "encoding": "base64",
                                    "compression": "zlib")"})
    EXPECT_EQ(read_json(fmt::format(R"({{{}, "name": "collision", "type": "tilelayer"}}{})", data,
                                    things)),
              ".#.#.. 1,0 to 2,1 n=2 deep= 1.5,0.5 to 1.5,0.5");
}

TEST(Tiled, AMistakeInJsonHasItsLine) {
  EXPECT_THAT(read_json("\n{\"name\" 1}"), StartsWith("a.tmx:3: error: cannot read this as JSON"));
  EXPECT_THAT(read_json("\n\n"
                        R"({"name": "collision", "type": "tilelayer", "data": [1]})"),
              StartsWith("a.tmx:4: error: the layer 'collision' has 1 tiles"));
  EXPECT_THAT(read_json(R"({"properties": {"a": 1}})"), HasSubstr("Tiled 1.2 or newer"));
  EXPECT_THAT(read_json(std::string(1000, '[')), HasSubstr("nests over"));
}

TEST(Tiled, AnInfiniteMapIsAsLargeAsWhatIsPainted) {
  const auto chunks_at = [](int x) {
    return read(
        layer(fmt::format("encoding='csv'><chunk x='{}' y='0' width='2' height='2'>0,2,0,0</chunk>"
                          "<chunk x='0' y='1' width='4' height='1'>0,2,0,0</chunk>",
                          x)) +
            "<objectgroup><object id='1' type='spot' x='16' y='8'/></objectgroup>",
        "orientation='orthogonal' infinite='1'");
  };
  EXPECT_EQ(chunks_at(0), ".#.# 1,1 to 1,1");
  EXPECT_EQ(chunks_at(-2), "#....# 2,1 to 2,1");
  EXPECT_THAT(chunks_at(-5000), HasSubstr("a side may be 2048 at most"));
}

TEST(Tiled, AnObjectTakesFromItsTemplateWhatItDoesNotSay) {
  EXPECT_EQ(read(objects("<object id='1' template='kit/rat.tx' x='16' height='16'><properties>"
                         "<property name='count' value='9'/></properties></object>")),
            ".#.#.. 1,0 to 2,2 count=9 respawn=5s");
  // Its class is that of a tile in the template's own tileset, and it stands on its lower left.
  EXPECT_EQ(read(objects("<object id='1' template='kit/door.tj' x='32' y='8'/>")),
            ".#.#.. 2,0 to 3,1");
}

TEST(Tiled, TilesThatAreMarkedBlockInAnyLayerAndAsObjects) {
  EXPECT_EQ(
      read("<tileset firstgid='20' source='rocks.tsj'/>"
           "<layer name='ground'><data encoding='csv'>21,22,20,0,2147483669,0</data></layer>"
           "<objectgroup><object gid='21' x='40' y='4' width='16' height='8'/></objectgroup>"),
      "#.#.#.");
}

TEST(Tiled, ATileOfTheClassForCollisionBlocksWhereverItIsPainted) {
  EXPECT_EQ(read("<tileset firstgid='20'><tile id='1' type='collision'/></tileset>"
                 "<layer name='ground'><data encoding='csv'>20,21,0,0,0,21</data></layer>"),
            ".#...#");
}

TEST(Tiled, AWholeLayerMayBeMarkedAndATilesetMayShiftItsObjects) {
  EXPECT_EQ(read("<tileset firstgid='20'><tileoffset x='32' y='0'/></tileset>"
                 "<objectgroup class='collision'><object gid='20' y='8' width='16' "
                 "height='8'/></objectgroup>"
                 "<layer><properties><property name='collides' value='true'/></properties>"
                 "<data encoding='csv'>0,0,0,2,0,0</data></layer>"),
            "..##..");
}

TEST(Tiled, WhatMayHaveBeenMeantToBlockGetsAWarning) {
  const test::ScratchDir folder;
  folder.write("a.tmx",
               "<map orientation='orthogonal' infinite='1' tilewidth='1' tileheight='1'>\n"
               "<tileset firstgid='1' source='absent.tsx'/>\n"
               "<layer name='Collisions'><data encoding='csv'><chunk width='1' "
               "height='1'>1</chunk></data></layer>\n"
               "<objectgroup><object type='colision'/>\n"
               "<object><properties><property name='collide' value='true'/></properties></object>\n"
               "<object type='collision' x='9'/></objectgroup>\n"
               "<tileset firstgid='9'><properties><property name='collides' value='true'/>"
               "</properties></tileset></map>");
  Diagnostics diagnostics;
  EXPECT_TRUE(load_tiled_map(folder.path(), "a.tmx", {}, diagnostics));
  std::vector<int> lines;
  for (const Diagnostic& warning : diagnostics.warnings()) lines.push_back(warning.line);
  EXPECT_THAT(lines, testing::ElementsAre(2, 3, 4, 5, 6, 7));
  EXPECT_THAT(read("<objectgroup name='collision'/>", "orientation='orthogonal' infinite='1'"),
              HasSubstr("this has none"));
}

TEST(Tiled, ShapesBlockTheTilesUnderThem) {
  EXPECT_EQ(read_square("collision", "<object width='5' height='5'><ellipse/></object>"),
            ".###."
            "#####"
            "#####"
            "#####"
            ".###.");
  EXPECT_EQ(read_square("collision", "<object x='3' y='1' width='3' height='2' rotation='90'/>"),
            "....."
            ".##.."
            ".##.."
            ".##.."
            ".....");
  EXPECT_EQ(read_square("things",
                        "<object type='Collision' y='1.1' width='4' height='0.2'/>"
                        "<object type='tree' width='5' height='5'/>"),
            "....."
            "####."
            "....."
            "....."
            ".....");
}

TEST(Tiled, ASpawnOfAnotherShapeIsTheLargestRectangleInIt) {
  EXPECT_EQ(read_square("collision",
                        "<object id='1' type='spawn'>"
                        "<polygon points='0,0 2,0 2,2 5,2 5,5 0,5'/></object>"),
            std::string(25, '.') + " 0,2 to 5,5");
}

TEST(Tiled, AnIsometricMapMeasuresObjectsInTileHeightsAndOffsetsOnTheScreen) {
  EXPECT_EQ(read(layer(plain_data, "offsetx='8' offsety='4'") +
                     "<objectgroup><object id='1' type='place' x='8' width='16' height='8'/>"
                     "<object id='2' gid='13' x='16' y='16' width='16' height='30'/>"
                     "<object id='3' type='road' x='8' rotation='90'><polyline points='0,0 "
                     "8,-8'/></object>"
                     "</objectgroup>",
                 "orientation='isometric'"),
            "..#.#. 1,0 to 3,1 1,1 to 2,2 1,0 to 3,2");
}

TEST(Tiled, NoWallIsSoThinThatItHasAGap) {
  const TileGrid grid{.columns = 20, .rows = 20};
  Random random;
  for (int round = 0; round < 300; ++round) {
    const Vec3 from(-1, 0, random.between(1.0F, 19.0F));
    const Vec3 to(21, 0, random.between(1.0F, 19.0F));
    const Vec3 thickness(0, 0, random.between(0.01F, 1.0F));
    const bool closed = round % 2 == 0;
    std::vector<Vec3> corners{from, to};
    if (closed) corners.insert(corners.end(), {to + thickness, from + thickness});
    TileGrid walled = grid;
    walled.tiles.assign(400, AreaKind::ground);
    for (const Tile tile : tiles_under(corners, closed, grid))
      walled.tiles[grid.index_of(tile)] = AreaKind::blocked;
    const std::vector<std::int32_t> islands = number_islands(walled);
    for (std::int32_t top = 0; top < 20; ++top)
      ASSERT_TRUE(islands[top] == 0 ||
                  std::count(islands.end() - 20, islands.end(), islands[top]) == 0)
          << round;
  }
}

TEST(Tiled, ASmallFileCannotAskForEndlessWork) {
  std::string shapes;
  for (int nth = 0; nth < 300; ++nth) shapes += "<object x='-9000' width='2048' height='2048'/>";
  EXPECT_THAT(
      read_map_text("<map orientation='orthogonal' width='2048' height='2048' tilewidth='1' "
                    "tileheight='1'><objectgroup name='collision'>" +
                    shapes + "</objectgroup></map>"),
      HasSubstr("tiles in all"));
}

TEST(Tiled, WhatIsNotUnderstoodIsRefusedByNameAndLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {objects("<object id='1' type='spawn'><text>hi</text></object>"), "shape 'text'"},
      {objects("<object id='1' type='area'><polyline points='0,0 1,1'/></object>"),
       "cannot be a polyline"},
      {objects("<object id='1' type='route'/>"), "cannot be a point"},
      {objects("<object id='1' type='spawn' template='gone.tx'/>"), "the template 'gone.tx'"},
      {objects("<object id='1' type='place' x='NaN'/>"), "'x' must be a number"},
      {objects("<object id='1' type='place'/><object id='1' type='spawn'/>"), "the id 1 too"},
      {layer(plain_data, "offsetx='3'"), "part of a tile"},
      {layer("encoding='csv'>0,0,0"), "has 3 tiles in place of 6"},
      {layer("encoding='csv'>0,0,x,0,0,0"), "'x' for a tile's id"},
      {packed("lzma", "AAAA"), "compression 'lzma'"},
      {packed("zstd", "AAAA"), "is damaged"},
      {packed("zlib", "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"), "more tiles than the map"},
      {"<layer>", "cannot read this as XML"}};
  for (const auto& [body, cause] : cases)
    EXPECT_THAT(read(body), testing::AllOf(StartsWith("a.tmx:3:"), HasSubstr(cause)));
  EXPECT_THAT(read(layer(), "orientation='hexagonal'"), HasSubstr("this is 'hexagonal'"));
  EXPECT_THAT(read(layer(), "orientation='orthogonal' infinite='1'"), HasSubstr("infinite"));
  EXPECT_THAT(read("<layer name='Colision'/>"), HasSubstr("did you mean 'Colision'"));
}

}  // namespace
}  // namespace yonder::formats

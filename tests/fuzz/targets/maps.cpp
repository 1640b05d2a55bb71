// Tiled's XML and JSON, and OBJ.
#include "formats/levels/obj.h"
#include "formats/tiled/map_source.h"
#include "sim/core/require.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

std::vector<std::string> map_seeds() {
  return {R"(<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" objectalignment="top"><tileoffset x="1" y="2"/>
<tile id="1" type="spot"><properties><property name="collides" value="true"/></properties></tile>
</tileset><group offsetx="8"><layer name="collision"><data encoding="csv">0,0,0,1,0,0,2,0</data></layer></group>
<objectgroup><object id="1" type="spawn" name="a" x="1" y="1" width="20" height="9" rotation="30"><ellipse/></object>
<object id="2" type="road" x="1"><polyline points="0,0 9,9"/></object>
<object id="3" gid="2" name="b" width="8" height="8"/>
<object id="4" class="area"><polygon points="0,0 20,0 9,9"/><properties><property name="kind" value="water"/></properties></object>
</objectgroup></map>)",
          R"({"orientation": "isometric", "infinite": true, "tilewidth": 16, "tileheight": 8,
"tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides", "value": true}]}]}],
"layers": [{"type": "tilelayer", "name": "collision", "encoding": "base64", "compression": "",
  "chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": "AQAAAAIAAAA="}]},
 {"type": "tilelayer", "chunks": [{"x": 0, "y": 1, "width": 2, "height": 1, "data": [2, 2]}]},
 {"type": "objectgroup", "objects": [{"id": 1, "type": "place", "name": "a", "x": 1, "y": 1,
   "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 4, "y": 8}]},
  {"id": 2, "type": "spot", "name": "b", "point": true}]}]})"};
}

bool take_map(const std::string& text) {
  static const ScratchDir folder;
  folder.write("fuzzed.tmx", text);
  formats::MapSource map{.name = "fuzzed", .file = "fuzzed.tmx"};
  formats::Diagnostics diagnostics;
  formats::read_map(map, folder.path(), {}, 1, diagnostics);
  require(map.grid || diagnostics.error_count() > 0, "a map is lost only with an error");
  return diagnostics.error_count() == 0;
}

std::vector<std::string> obj_seeds() {
  return {
      "mtllib a.mtl\no floor\nv 0 0 0\nv 4 0 0\nv 4 0 4\nv 2 0 1 # in\nv 0 0 \\\n4\n"
      "g a b\nusemtl stone\nf 1/1/1 2//1 3 4 5\nf -1 -2 -3\n"};
}

bool take_obj(const std::string& text) {
  formats::Diagnostics diagnostics;
  const bool is_read = formats::parse_obj(text, "fuzzed.obj", diagnostics).has_value();
  require(is_read == (diagnostics.error_count() == 0), "a level is lost only with an error");
  return is_read;
}

}  // namespace

FuzzTarget map_target() {
  return {"map", map_seeds, take_map};
}

FuzzTarget obj_target() {
  return {"obj", obj_seeds, take_obj};
}

}  // namespace yonder::test

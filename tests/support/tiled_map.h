// Maps for tests, drawn in text:
//
//   folder.write("maps/yard.tmx", tiled_map({"....#",
//                                            "ss.~~"},
//                                           {spawn("rat", {0, 0, 2, 1}, 3), place("gate", {2,
//                                           1})}));
#pragma once

#include <map>
#include <string>
#include <vector>

namespace yonder::test {

// In tiles.
struct Rectangle {
  double x = 0;
  double z = 0;
  double width = 1;
  double depth = 1;
};

struct MapObject {
  std::string type;
  std::string name;
  Rectangle at;
  std::map<std::string, std::string> properties;
  std::string shape;  // the XML of one that is no rectangle
};

MapObject spawn(const std::string& kind, Rectangle at, int count = 1,
                const std::string& respawn = "30s");
MapObject portal(Rectangle at, const std::string& to_map, int to_x, int to_z);
MapObject place(const std::string& name, Rectangle at);

// The text of a TMX file in Yonder's own names. In `rows`, '#' is blocked, '~' water, 's' safe, and
// anything else plain ground. Objects get the ids 1, 2, 3 and so on, and a line each.
std::string tiled_map(const std::vector<std::string>& rows,
                      const std::vector<MapObject>& objects = {});

// Rows of plain ground.
std::vector<std::string> open_ground(int columns, int rows);

}  // namespace yonder::test

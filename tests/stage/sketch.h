// A small world for tests, which each test adds to before it is loaded as any other would be.
//
//   sector `near`:    map `field`, 240 by 24 m, with a door at 2,2 to the map `hut`,
//                     and a gate at 2,20 to the map `beyond`
//   sector `beyond`:  map `beyond`, 40 by 24 m, with a gate back at 2,20
//
// Players start at 10,12 on the field. A day lasts 24 minutes, so a real second is a game minute.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/state/world.h"
#include "tests/support/files.h"
#include "tests/support/tiled_map.h"

namespace yonder::test {

struct Sketch {
  Sketch();

  std::map<std::string, std::string> files;
  std::vector<std::string> field = open_ground(240, 24);
  std::vector<MapObject> on_field;
  std::vector<MapObject> in_hut;
  std::vector<MapObject> beyond;

  // Covers part of the field with one of tiled_map's signs.
  Sketch& paint(char sign, Rectangle area);
  Sketch& add(MapObject object);
  Sketch& append(const std::string& file, const std::string& text);
  // The innkeeper Ann, in the hut by day and on the green by night, and `wanderers` at a camp
  // beyond the gate.
  Sketch& add_inn(int wanderers, const std::string& more_of_pool = "");

  void write(const ScratchDir& folder) const;
  // Throws the first error.
  std::shared_ptr<const World> load() const;
};

void replace(Sketch& sketch, const std::string& file, const std::string& old_text,
             const std::string& new_text);
// Or "no error".
std::string first_error(const Sketch& sketch);

// Throws the first error.
std::shared_ptr<const World> load_folder(const std::filesystem::path& folder);

}  // namespace yonder::test

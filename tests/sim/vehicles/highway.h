// A copy of the example world, which a test may change before it loads it.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <memory>
#include <string>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/state/vehicle_definitions.h"
#include "tests/stage/stage.h"

namespace yonder::test {

class Highway : public testing::Test {
 protected:
  Highway() {
    std::filesystem::copy(source_dir() / "worlds/highway", copy.path(),
                          std::filesystem::copy_options::recursive);
  }

  // The first that the file has.
  void replace(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read_file(copy.path() / file);
    const std::size_t at = text.find(old);
    ASSERT_NE(at, std::string::npos) << file << " lacks " << old;
    copy.write(file, text.replace(at, old.size(), with));
  }

  void forget_gains() const { std::filesystem::remove(copy.path() / "gains.yaml"); }
  std::shared_ptr<const World> load() const { return load_folder(copy.path()); }

  // A line each.
  std::string errors() const {
    std::string text;
    for (const auto& error : formats::load_world(copy.path(), brain::make_vocabulary()).errors)
      text += fmt::format("{}:{}: {}\n", error.file, error.line, error.message);
    return text;
  }

  static void pin(Stage& stage, const std::string& map_name, Pin::As as = Pin::As::near) {
    const Atlas& atlas = stage.world->atlas;
    const MapRef map = atlas.maps.find(map_name);
    const Box bounds = atlas.maps[map].terrain->bounds();
    const CellKey first = cell_at(atlas, {map, bounds.min});
    const CellKey last = cell_at(atlas, {map, bounds.max});
    for (auto x = first.x; x <= last.x; ++x)
      for (auto z = first.z; z <= last.z; ++z) stage.driver.pin({{map, x, z}, as});
  }

  static MonsterRecord member(const Stage& stage, const std::string& spawn, int slot = 0) {
    for (const MonsterRecord& monster : stage.all<MonsterRecord>())
      if (stage.world->spawns[monster.spawn].label == spawn && monster.slot == slot) return monster;
    fail_requirement("the spawn has that slot", __FILE__, __LINE__);
  }

  ScratchDir copy;
};

}  // namespace yonder::test

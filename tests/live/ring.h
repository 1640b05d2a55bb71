// A world that loads at once, in which everything is a few steps away. Its sectors r0, r1 and so on
// are one map each, with gates to the next and to the one before. Each has rats that die of two
// blows, a dummy that fights back and outlasts any test, and a shop. r0 also has an ogre, who stays
// dead for an hour. The command `hail` says the line "Well met".
#pragma once

#include <filesystem>
#include <string>

#include "tests/support/files.h"

namespace yonder::test {

struct RingPlan {
  int sectors = 4;
  std::string name = "ring";
  std::string day = "24min";
  std::string players;  // more keys for that section of world.yaml, as "cap: 1"
  bool wild = false;    // more rats, and wolves that kill, in place of the dummies
  // A later edition. Its kinds, items and lines are in the opposite order, after a new one of each.
  // A gate of r0 leads to a new sector, `annex`, which has the newts and sells the gems.
  bool revised = false;
};

class Ring {
 public:
  explicit Ring(const RingPlan& plan = {});

  const std::filesystem::path& path() const { return folder_.path(); }

 private:
  ScratchDir folder_;
};

}  // namespace yonder::test

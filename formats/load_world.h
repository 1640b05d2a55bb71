// A folder of content becomes a World, or a list of everything that is wrong with it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sim/graph/vocabulary.h"
#include "sim/state/world.h"

namespace yonder::formats {

struct Diagnostic {
  std::string file;  // relative to the world's folder
  int line = 0;      // from 1
  std::string message;
};

struct LoadedWorld {
  std::shared_ptr<const World> world;  // null when there are errors
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
};

LoadedWorld load_world(const std::filesystem::path& folder, const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats

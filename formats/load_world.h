// A folder of content becomes a World, or a list of everything that is wrong with it.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "formats/diagnostics.h"
#include "sim/graph/vocabulary.h"
#include "sim/state/world.h"

namespace yonder::formats {

// The newest `format` of world.yaml that this release reads.
constexpr int content_format = 1;

struct LoadedWorld {
  std::shared_ptr<const World> world;  // null when there are errors
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
};

LoadedWorld load_world(const std::filesystem::path& folder, const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats

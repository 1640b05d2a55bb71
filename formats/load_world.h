// A folder of content becomes a World, or a list of everything that is wrong with it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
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
// As if `file`, which holds schedules, people or roles, had these bytes.
LoadedWorld load_world_with(const std::filesystem::path& folder,
                            const graph::Vocabulary& vocabulary, const std::string& file,
                            std::string bytes);

}  // namespace yonder::formats

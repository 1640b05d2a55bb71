// The folder `scenes` of a world becomes scenes that are ready to play.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/diagnostics.h"
#include "sim/graph/vocabulary.h"
#include "sim/scene/scene.h"

namespace yonder::formats {

struct LoadedScene {
  scene::Scene scene;  // only its name and file can be relied on when there are errors
  std::vector<Diagnostic> errors;
};

// In order of name, which is the file's path under `scenes` without its ending.
std::vector<LoadedScene> load_scenes(const std::filesystem::path& world_folder, const World& world,
                                     const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats

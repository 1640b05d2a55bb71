// A folder of Tiled maps becomes a world that serves at once. The world points at the maps where
// they are, so an edit in Tiled needs no second import.
#pragma once

#include <filesystem>

#include "formats/diagnostics.h"

namespace yonder::formats {

// `names_file` says what the maps call things, and may be empty. Gives false, having said why and
// left `world_folder` as it was, when the maps have errors or a file would be overwritten. Reports
// name files as the arguments do.
bool import_tiled(const std::filesystem::path& maps_folder, const std::filesystem::path& names_file,
                  const std::filesystem::path& world_folder, Diagnostics& diagnostics);

}  // namespace yonder::formats

// The files of a new world. Those of worlds/starter are built into the program.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "formats/diagnostics.h"

namespace yonder::formats {

using NewFiles = std::vector<std::pair<std::string, std::string>>;  // names and texts

std::string starter_file(const std::string& name);
NewFiles starter_world_for(const std::filesystem::path& folder);

// As a YAML scalar.
std::string name_for_world_in(const std::filesystem::path& folder);
// Absolute, with no links and no slash at its end.
std::filesystem::path resolved(const std::filesystem::path& path);

// All of them or none, in order. It overwrites nothing.
bool write_new_files(const std::filesystem::path& folder, const NewFiles& files,
                     Diagnostics& diagnostics);

}  // namespace yonder::formats

#pragma once

#include <filesystem>
#include <string>

namespace yonder::formats {

// Sixteen hexadecimal digits that change with any file of the world's content, and not with where
// its folder is. Scenes, hidden files, and files of types that no reader takes do not count.
std::string fingerprint_of(const std::filesystem::path& folder);

}  // namespace yonder::formats

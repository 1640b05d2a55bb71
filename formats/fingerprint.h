#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace yonder::formats {

// Sixteen hexadecimal digits that change with any file of the world's content, and not with where
// its folder is. Scenes, hidden files, and files of types that no reader takes do not count.
std::string fingerprint_of(const std::filesystem::path& folder);

// Of the same files' names, sizes and times. It reads none of them, so it can be asked often.
std::uint64_t stamp_of(const std::filesystem::path& folder);

}  // namespace yonder::formats

#pragma once

#include <filesystem>
#include <vector>

namespace yonder::formats {

// The names in it, in order, without hidden ones such as editors' drafts. None if it is not there.
std::vector<std::filesystem::path> visible_names_in(const std::filesystem::path& folder);

}  // namespace yonder::formats

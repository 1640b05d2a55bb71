#include "formats/folder.h"

#include <algorithm>

namespace yonder::formats {

std::vector<std::filesystem::path> visible_names_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> names;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder))
    if (!entry.path().filename().string().starts_with('.'))
      names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace yonder::formats

#include "formats/fingerprint.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "sim/core/hash.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 13> content_types{".yaml", ".yml",  ".csv", ".lua", ".xml",
                                                         ".tmx",  ".tsx",  ".tx",  ".tmj", ".tsj",
                                                         ".tj",   ".json", ".obj"};
// Links are followed, since Kubernetes mounts content as links, and one may lead in a circle.
constexpr int max_folder_depth = 8;

std::set<fs::path> content_files(const fs::path& folder) {
  constexpr auto options = fs::directory_options::follow_directory_symlink |
                           fs::directory_options::skip_permission_denied;
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, options); entry != end(entry); ++entry) {
    const fs::path path = entry->path().lexically_relative(folder);
    const std::string type = absl::AsciiStrToLower(path.extension().string());
    if (path == "scenes" || path.filename().string().starts_with('.') ||
        entry.depth() > max_folder_depth)
      entry.disable_recursion_pending();
    else if (std::ranges::count(content_types, type) > 0 && entry->is_regular_file())
      files.insert(path);
  }
  return files;
}

}  // namespace

std::string fingerprint_of(const fs::path& folder) {
  std::uint64_t hash = 0;
  std::string block(std::size_t{1} << 16, '\0');
  for (const fs::path& path : content_files(folder)) {
    hash = hash_of(hash, path.generic_string());
    std::ifstream file(folder / path, std::ios::binary);
    while (file.read(block.data(), std::ssize(block)).gcount() > 0)
      hash = hash_of(hash, std::string_view(block).substr(0, file.gcount()));
  }
  return fmt::format("{:016x}", hash);
}

std::uint64_t stamp_of(const fs::path& folder) {
  std::uint64_t hash = 0;
  for (const fs::path& path : content_files(folder)) {
    hash = hash_of(hash, path.generic_string(), fs::file_size(folder / path),
                   fs::last_write_time(folder / path).time_since_epoch().count());
  }
  return hash;
}

}  // namespace yonder::formats

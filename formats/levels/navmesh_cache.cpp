#include "formats/levels/navmesh_cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "sim/core/hash.h"

namespace yonder::formats {
namespace {

// A file is a checksum, and then each patch after its length.
constexpr const char* navmesh_extension = ".navmesh";

std::filesystem::path cached_file(const NavmeshCache& cache, std::uint64_t key) {
  return cache.folder / fmt::format("{:016x}{}", key, navmesh_extension);
}

std::string bytes_of_word(std::uint64_t word) {
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

std::optional<std::uint64_t> take_word(std::string_view& bytes) {
  std::uint64_t word = 0;
  if (bytes.size() < sizeof word) return std::nullopt;
  std::memcpy(&word, bytes.data(), sizeof word);
  bytes.remove_prefix(sizeof word);
  return word;
}

void drop_oldest_navmeshes(const NavmeshCache& cache) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(cache.folder, ignored))
    if (entry.path().extension() == navmesh_extension)
      files.emplace_back(entry.last_write_time(ignored), entry.path());
  std::ranges::sort(files, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [time, file] : files) {
    std::error_code gone;
    const std::uintmax_t size = std::filesystem::file_size(file, gone);
    if (!gone) bytes += size;
    if (bytes > cache.most_bytes) std::filesystem::remove(file, ignored);
  }
}

}  // namespace

std::filesystem::path default_navmesh_folder() {
  if (const char* given = std::getenv("YONDER_NAVMESH_CACHE")) return given;
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value ? value : "");
  };
  if (const auto cache = folder_in("XDG_CACHE_HOME"); !cache.empty())
    return cache / "yonder/navmeshes";
  const std::filesystem::path home = folder_in("HOME");
  return home.empty() ? home : home / ".cache/yonder/navmeshes";
}

std::optional<BakedPatches> NavmeshCache::find(std::uint64_t key) const {
  if (folder.empty()) return std::nullopt;
  std::ostringstream whole;
  whole << std::ifstream(cached_file(*this, key), std::ios::binary).rdbuf();
  std::string_view bytes = whole.view();
  const std::optional<std::uint64_t> checksum = take_word(bytes);
  if (checksum != hash_of(key, bytes)) return std::nullopt;
  BakedPatches patches;
  while (const std::optional<std::uint64_t> length = take_word(bytes)) {
    patches.emplace_back(bytes.substr(0, *length));
    bytes.remove_prefix(patches.back().size());
  }
  std::error_code ignored;
  std::filesystem::last_write_time(cached_file(*this, key),
                                   std::filesystem::file_time_type::clock::now(), ignored);
  return patches;
}

bool NavmeshCache::keep(std::uint64_t key, const BakedPatches& patches) const {
  if (folder.empty()) return true;
  std::string bytes;
  for (const std::string& patch : patches) bytes += bytes_of_word(patch.size()) + patch;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  // Under another name first, since other processes may be reading, or baking the same.
  const std::filesystem::path draft = cached_file(*this, hash_of(key, std::random_device()()));
  std::ofstream file(draft, std::ios::binary);
  file << bytes_of_word(hash_of(key, bytes)) << bytes;
  file.close();
  if (file) std::filesystem::rename(draft, cached_file(*this, key), error);
  const bool kept = file && !error;
  if (!kept) std::filesystem::remove(draft, error);
  drop_oldest_navmeshes(*this);
  return kept;
}

}  // namespace yonder::formats

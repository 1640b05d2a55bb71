#include "formats/import/starter.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <fstream>
#include <ranges>

#include "formats/yaml.h"
#include "generated/starter_files.h"
#include "sim/core/require.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

bool write_file(const fs::path& file, const std::string& text, Diagnostics& diagnostics) {
  std::error_code error;
  if (fs::create_directories(file.parent_path(), error); !error) {
    std::ofstream stream(file, std::ios::binary);
    if (stream << text << std::flush) return true;
    error.assign(errno, std::generic_category());
  }
  diagnostics.error({file.string()}, "cannot write the file: " + error.message());
  return false;
}

}  // namespace

std::string starter_file(const std::string& name) {
  const auto* found = std::ranges::find(starter_files, name, &BuiltInFile::name);
  require(found != std::end(starter_files), "worlds/starter has the file");
  return std::string(found->text);
}

NewFiles starter_world_for(const fs::path& folder) {
  NewFiles files;
  for (const auto& [name, text] : starter_files)
    if (name != "world.yaml") files.emplace_back(name, text);
  // Until world.yaml is there the folder is no world, so it comes last.
  files.emplace_back(
      "world.yaml", absl::StrReplaceAll(starter_file("world.yaml"),
                                        {{"name: starter", "name: " + name_for_world_in(folder)}}));
  return files;
}

std::string name_for_world_in(const fs::path& folder) {
  const std::string name = resolved(folder).filename();
  return to_yaml_scalar(is_name(name) ? name : "world");
}

fs::path resolved(const fs::path& path) {
  const fs::path full = fs::weakly_canonical(fs::absolute(path));
  return full.has_filename() ? full : full.parent_path();
}

bool write_new_files(const fs::path& folder, const NewFiles& files, Diagnostics& diagnostics) {
  std::error_code ignored;
  const auto last_first = std::views::reverse(files);
  const auto taken = std::ranges::find_if(last_first, [&](const auto& file) {
    return fs::exists(fs::symlink_status(folder / file.first, ignored));
  });
  if (taken != last_first.end()) {
    diagnostics.error({(folder / taken->first).string()},
                      "this file exists, and nothing is overwritten; choose another folder");
    return false;
  }
  for (const auto& [name, text] : files) {
    if (write_file(folder / name, text, diagnostics)) continue;
    for (const auto& written : files) fs::remove(folder / written.first, ignored);
    return false;
  }
  return true;
}

}  // namespace yonder::formats

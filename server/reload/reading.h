#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/diagnostics.h"
#include "server/content/current_world.h"

namespace yonder {

constexpr std::size_t max_removals_listed = 200;

// What a folder holds, and whether it can take the place of the running content.
struct FolderReading {
  Content content;
  std::string objection;  // empty when it can
  bool is_torn = false;   // the folder changed meanwhile, so that nothing else here can be trusted
  std::vector<formats::Diagnostic> errors;
  std::vector<formats::Diagnostic> warnings;
  std::vector<std::string> removed;  // of the running content's definitions, such as "item 'coin'"
};

// It takes as long as a start does, and throws nothing.
FolderReading read_again(const std::filesystem::path& folder, const World& running);

}  // namespace yonder

#include "tools/cli/open_world.h"

#include <fmt/core.h>

#include <stdexcept>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"

namespace yonder::cli {

void print_diagnostics(std::FILE* stream, const std::filesystem::path& folder,
                       const std::vector<formats::Diagnostic>& diagnostics,
                       std::string_view severity) {
  for (formats::Diagnostic diagnostic : diagnostics) {
    diagnostic.file = (folder / diagnostic.file).string();
    fmt::print(stream, "{}\n", to_string(diagnostic, severity));
  }
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::shared_ptr<const World> open_world(const std::string& folder) {
  const formats::LoadedWorld loaded = formats::load_world(folder, brain::make_vocabulary());
  print_diagnostics(stderr, folder, loaded.errors, "error");
  if (!loaded.warnings.empty()) {
    fmt::print(stderr, "{} has {}; `yonder check` shows them\n", folder,
               counted(loaded.warnings.size(), "warning"));
  }
  if (!loaded.world)
    throw std::runtime_error(
        fmt::format("{} has {}", folder, counted(loaded.errors.size(), "error")));
  return loaded.world;
}

}  // namespace yonder::cli

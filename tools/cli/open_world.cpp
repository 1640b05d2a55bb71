#include "tools/cli/open_world.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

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

std::shared_ptr<const World> open_world(const std::string& folder, Complaints complaints) {
  const auto say = [&](spdlog::level::level_enum level, const std::string& line) {
    if (complaints == Complaints::logged)
      spdlog::log(level, "{}", line);
    else
      fmt::print(stderr, "{}\n", line);
  };
  const formats::LoadedWorld loaded = formats::load_world(folder, brain::make_vocabulary());
  for (formats::Diagnostic error : loaded.errors) {
    error.file = (std::filesystem::path(folder) / error.file).string();
    say(spdlog::level::err, to_string(error, "error"));
  }
  if (!loaded.warnings.empty()) {
    say(spdlog::level::warn, fmt::format("{} has {}; `yonder check` shows them", folder,
                                         counted(loaded.warnings.size(), "warning")));
  }
  if (!loaded.world)
    throw std::runtime_error(
        fmt::format("{} has {}", folder, counted(loaded.errors.size(), "error")));
  return loaded.world;
}

}  // namespace yonder::cli

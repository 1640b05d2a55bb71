#include "tools/bench/content_folder.h"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"

namespace yonder::bench {

ContentFolder::ContentFolder() {
  std::string name = std::filesystem::temp_directory_path() / "yonder-bench-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make a folder like " + name);
  path_ = name;
}

ContentFolder::~ContentFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ContentFolder::append(const std::string& file, const std::string& text) const {
  std::filesystem::create_directories((path_ / file).parent_path());
  if (!(std::ofstream(path_ / file, std::ios::app) << text << std::flush))
    throw std::runtime_error("cannot write " + (path_ / file).string());
}

std::shared_ptr<const World> ContentFolder::load() const {
  const formats::LoadedWorld loaded = formats::load_world(path_, brain::make_vocabulary());
  if (loaded.world) return loaded.world;
  const formats::Diagnostic& error = loaded.errors.front();
  throw std::runtime_error(fmt::format("{}:{}: {}", error.file, error.line, error.message));
}

}  // namespace yonder::bench

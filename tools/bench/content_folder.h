// A world that a benchmark writes, so that it is loaded as any other is.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "sim/state/world.h"

namespace yonder::bench {

class ContentFolder {
 public:
  ContentFolder();
  ContentFolder(const ContentFolder&) = delete;
  ~ContentFolder();

  const std::filesystem::path& path() const { return path_; }
  void append(const std::string& file, const std::string& text) const;
  // Throws the first error.
  std::shared_ptr<const World> load() const;

 private:
  std::filesystem::path path_;
};

}  // namespace yonder::bench

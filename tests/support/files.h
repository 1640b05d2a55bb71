// Files for tests: the checkout's own, and scratch folders that clean up after themselves.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace yonder::test {

std::filesystem::path source_dir();
std::string read_file(const std::filesystem::path& file);

class ScratchDir {
 public:
  ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();

  const std::filesystem::path& path() const { return path_; }
  // Makes the folders on the way, and returns the file's full path.
  std::filesystem::path write(const std::filesystem::path& file, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace yonder::test

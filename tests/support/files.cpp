#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "sim/core/require.h"

namespace yonder::test {

namespace fs = std::filesystem;

fs::path source_dir() {
  return YONDER_SOURCE_DIR;
}

std::string read_file(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

ScratchDir::ScratchDir() {
  std::string pattern = fs::temp_directory_path() / "yonder-test-XXXXXX";
  require(mkdtemp(pattern.data()) != nullptr, "a scratch folder can be made");
  path_ = pattern;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const fs::path& file, std::string_view text) const {
  fs::path full = path_ / file;
  fs::create_directories(full.parent_path());
  std::ofstream(full, std::ios::binary) << text;
  return full;
}

}  // namespace yonder::test

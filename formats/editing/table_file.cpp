#include "formats/editing/table_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <string_view>
#include <system_error>

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

// Beside the file, since a rename stays in one file system, and hidden, so that it is no content.
class TableDraft {
 public:
  explicit TableDraft(const fs::path& file)
      : path_(file.parent_path() /
              fmt::format(".{}.{:08x}", file.filename().string(), std::random_device()())),
        descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
    check(descriptor_ >= 0);
  }
  TableDraft(const TableDraft&) = delete;
  TableDraft& operator=(const TableDraft&) = delete;
  ~TableDraft() {
    close(descriptor_);
    unlink(path_.c_str());
  }

  const fs::path& path() const { return path_; }
  void fill(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      check(written >= 0 || errno == EINTR);
      if (written > 0) bytes.remove_prefix(written);
    }
    check(fsync(descriptor_) == 0);
  }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
  }

  fs::path path_;
  int descriptor_;
};

}  // namespace

std::string read_table_file(const fs::path& folder, const EditableTable& table) {
  const fs::path path = folder / table.file;
  std::error_code error;
  if (!fs::exists(fs::symlink_status(path, error))) return {};
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw BadTable(fmt::format("cannot read {}: {}", table.file, error.message()));
  if (size > table.max_bytes())
    throw BadTable(
        fmt::format("{} has {} bytes, of {} at most", table.file, size, table.max_bytes()));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw BadTable("cannot read " + table.file);
  return bytes;
}

bool replace_table_file(const fs::path& folder, const EditableTable& table,
                        const std::string& before, const std::string& after) {
  try {
    const fs::path path = fs::weakly_canonical(folder / table.file);
    const TableDraft draft(path);
    if (fs::exists(path)) {
      // A rename would get round a file's being read-only.
      if (access(path.c_str(), W_OK) != 0) throw std::system_error(errno, std::generic_category());
      fs::permissions(draft.path(), fs::status(path).permissions());
    }
    draft.fill(after);
    if (read_table_file(folder, table) != before) return false;
    fs::rename(draft.path(), path);
    return true;
  } catch (const std::system_error& error) {
    throw BadTable(fmt::format("cannot write {}: {}", table.file, error.code().message()));
  }
}

}  // namespace yonder::formats

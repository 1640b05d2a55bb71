#include "server/security/trial_keys.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "server/security/crypto.h"

namespace yonder::security {
namespace {

namespace fs = std::filesystem;

constexpr mode_t for_owner = 0600;
constexpr mode_t for_all = 0644;

void require(bool done, const fs::path& path) {
  if (done) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number); }

  int number;
};

// Locked, since several containers may start at once on one volume.
class Folder {
 public:
  explicit Folder(const fs::path& path) : path_(path), lock_(open_or_make(path)) {
    require(lock_.number >= 0 && flock(lock_.number, LOCK_EX) == 0, path_);
  }

  bool has(const auto& matches) const {
    return std::any_of(fs::directory_iterator(path_), {},
                       [&](const fs::path& file) { return matches(file.filename().string()); });
  }

  void add(const std::string& name, const std::string& text, mode_t mode) {
    const fs::path file = path_ / name;
    std::string draft = path_ / ".draft-XXXXXX";
    const Descriptor out(mkstemp(draft.data()));
    require(out.number >= 0, file);
    const bool done = write(out.number, text.data(), text.size()) == std::ssize(text) &&
                      fchmod(out.number, mode) == 0 && fsync(out.number) == 0 &&
                      link(draft.c_str(), file.c_str()) == 0;
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    require(done && fsync(lock_.number) == 0, file);
    added_.push_back(file);
  }

  const std::vector<fs::path>& added() const { return added_; }

 private:
  static int open_or_make(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw std::system_error(error, "cannot make " + path.string());
    return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  }

  fs::path path_;
  Descriptor lock_;
  std::vector<fs::path> added_;
};

}  // namespace

std::vector<fs::path> make_trial_keys(const fs::path& folder,
                                      const std::vector<std::string>& hosts) {
  Folder keys(folder);
  // A trial key beside a studio's own would be one more way in.
  for (const std::string prefix : {"player.", "admin."}) {
    if (!keys.has([&](const std::string& name) { return name.starts_with(prefix); }))
      keys.add(prefix + "trial.secret", random_secret() + '\n', for_owner);
  }
  if (!keys.has([](const std::string& name) { return name == "link.secret"; }))
    keys.add("link.secret", random_secret() + '\n', for_owner);
  if (!keys.has(
          [](const std::string& name) { return name.starts_with("tls.") || name == "ca.crt"; })) {
    std::vector<std::string> names{"localhost", "127.0.0.1", "::1", default_link_name};
    names.insert(names.end(), hosts.begin(), hosts.end());
    const TrialCertificate trial = make_trial_certificate(names);
    keys.add("tls.key", trial.certificate.key_pem, for_owner);
    keys.add("tls.crt", trial.certificate.chain_pem, for_all);
    keys.add("ca.crt", trial.authority_pem, for_all);
  }
  return keys.added();
}

bool make_database_password(const fs::path& file) {
  Folder folder(fs::absolute(file).parent_path());
  if (fs::exists(file)) return false;
  folder.add(file.filename(), random_secret() + '\n', for_all);
  return true;
}

}  // namespace yonder::security

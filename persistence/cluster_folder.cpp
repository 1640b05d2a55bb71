#include "persistence/cluster_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace yonder {
namespace {

namespace fs = std::filesystem;

constexpr const char* marker_name = "yonder.lock";

void check(bool worked, std::string_view action, const fs::path& path) {
  if (worked) return;
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {}", action, path.string()));
}

Account unprivileged_account() {
  for (const char* name : {"postgres", "nobody"})
    if (const passwd* entry = getpwnam(name)) return {entry->pw_uid, entry->pw_gid};
  throw std::runtime_error(
      "PostgreSQL will not run as root, and there is no user 'postgres' or 'nobody' to run it as");
}

// The process that the cluster's pid file names, unless it is dead or plainly somebody else.
std::optional<pid_t> live_postmaster(const fs::path& cluster) {
  pid_t pid = 0;
  if (!(std::ifstream(cluster / "postmaster.pid") >> pid) || pid <= 1) return std::nullopt;
  const fs::path process = fmt::format("/proc/{}", pid);
  std::string number;
  std::string program;
  std::string state;
  std::ifstream(process / "stat") >> number >> program >> state;
  if (program != "(postgres)" || state == "Z") return std::nullopt;
  // In a container, even root may not look at another user's working directory.
  std::error_code hidden;
  if (!fs::equivalent(process / "cwd", cluster, hidden) && !hidden) return std::nullopt;
  return pid;
}

}  // namespace

ClusterFolder::ClusterFolder(const fs::path& data) : path_(fs::absolute(data) / name) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw std::system_error(error, "cannot make the folder " + path_.string());
  folder_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  check(folder_.number() >= 0, "open", path_);
  lock_marker();
  make_private();
  evict_orphans();
}

void ClusterFolder::lock_marker() {
  if (!fs::is_empty(path_) && !fs::exists(path_ / marker_name))
    throw std::runtime_error(fmt::format(
        "{} holds files that are not Yonder's; move them, or choose another data folder",
        path_.string()));
  marker_ = Descriptor(
      openat(descriptor(), marker_name, O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644));
  check(marker_.number() >= 0, "open", path_ / marker_name);
  if (flock(marker_.number(), LOCK_EX | LOCK_NB) == 0) return;
  check(errno == EWOULDBLOCK, "lock", path_ / marker_name);
  throw std::runtime_error(
      fmt::format("another server is using {}; stop it, or choose another data folder",
                  path_.parent_path().string()));
}

// Whoever can enter the folder can reach the socket, and needs no password.
void ClusterFolder::make_private() {
  struct stat status{};
  check(fstat(descriptor(), &status) == 0, "examine", path_);
  owner_ = {status.st_uid, status.st_gid};
  if (geteuid() != 0 && owner_.user != geteuid())
    throw std::runtime_error(
        fmt::format("{} belongs to user {}; run as that user, or choose another data folder",
                    path_.string(), owner_.user));
  if (owner_.user == 0) {
    owner_ = unprivileged_account();
    check(fchown(descriptor(), owner_.user, owner_.group) == 0, "give away", path_);
  }
  check(fchmod(descriptor(), 0700) == 0, "protect", path_);
}

void ClusterFolder::evict_orphans() const {
  const auto deserted = [this] {
    if (flock(descriptor(), LOCK_EX | LOCK_NB) == 0) return true;
    if (const auto orphan = live_postmaster(path_ / cluster)) {
      kill(*orphan, SIGINT);
      kill(*orphan, SIGCONT);
    }
    return false;
  };
  if (!wait_until(deserted, std::chrono::seconds(60)))
    throw std::runtime_error(fmt::format(
        "a PostgreSQL from an earlier run still uses {}, and would not stop", path_.string()));

  // One that was started by hand holds no lock, and keeps its pid file: PostgreSQL then objects.
  if (live_postmaster(path_ / cluster)) return;
  fs::remove(path_ / cluster / "postmaster.pid");
  fs::remove(path_ / fmt::format("{}.lock", socket));
}

}  // namespace yonder

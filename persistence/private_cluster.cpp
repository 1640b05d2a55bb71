#include "persistence/private_cluster.h"

#include <fmt/format.h>
#include <sys/un.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "persistence/connection.h"

namespace yonder {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view log_name = "log";
constexpr std::chrono::minutes patience{5};  // recovery from a crash replays the log first

// Folders that may hold PostgreSQL's programs, best first. A cluster opens only under the major
// `version` that made it; that is 0 when there is no cluster yet.
std::vector<fs::path> program_folders(int version) {
  if (const char* chosen = std::getenv("YONDER_POSTGRES_BIN")) return {chosen};
  constexpr int oldest = 14;
  constexpr int newest = 40;
  std::vector<fs::path> folders;
  for (int major = newest; major >= oldest; --major)
    if (version == 0 || version == major)
      folders.emplace_back(fmt::format("/usr/lib/postgresql/{}/bin", major));
  const char* path = std::getenv("PATH");
  std::istringstream entries(path != nullptr ? path : "");
  for (std::string entry; std::getline(entries, entry, ':');) folders.emplace_back(entry);
  return folders;
}

fs::path find_programs(const fs::path& cluster) {
  int version = 0;
  std::ifstream(cluster / "PG_VERSION") >> version;
  for (const fs::path& folder : program_folders(version))
    if (access((folder / "initdb").c_str(), X_OK) == 0 &&
        access((folder / "postgres").c_str(), X_OK) == 0)
      return fs::absolute(folder);
  throw std::runtime_error(fmt::format(
      "PostgreSQL{} is not installed: found no initdb and postgres. Install it (on Debian, "
      "`apt-get install postgresql`), name the folder of those programs in YONDER_POSTGRES_BIN, "
      "or give --db the URL of a server",
      version == 0 ? "" : fmt::format(" {}", version)));
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._").find(letter) != std::string_view::npos;
    encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

PrivateCluster::PrivateCluster(const fs::path& data, Disk disk) : folder_(data) {
  const fs::path cluster = folder_.path() / ClusterFolder::cluster;
  const fs::path programs = find_programs(cluster);
  std::error_code first_run;
  fs::rename(folder_.path() / log_name, folder_.path() / "log.previous", first_run);
  if (!fs::exists(cluster)) initialise(programs, disk);
  start(programs, disk);
}

std::string PrivateCluster::url() const {
  // A socket's path has a limit, and libpq reads a comma as the start of another host.
  std::string host = folder_.path();
  if (host.size() + 1 + ClusterFolder::socket.size() >= sizeof(sockaddr_un::sun_path) ||
      host.find(',') != std::string::npos)
    host = fmt::format("/proc/{}/fd/{}", getpid(), folder_.descriptor());
  return fmt::format("postgresql://yonder@/postgres?port=5432&host={}", percent_encoded(host));
}

// The cluster gets its name only once it is whole, so an interrupted start leaves nothing to trust.
void PrivateCluster::initialise(const fs::path& programs, Disk disk) const {
  constexpr std::string_view draft = "cluster.draft";
  fs::remove_all(folder_.path() / draft);
  std::vector<std::string> command{
      programs / "initdb",  fmt::format("--pgdata={}/{}", folder_of_child, draft),
      "--username=yonder",  "--auth-local=trust",
      "--auth-host=reject", "--encoding=UTF8",
      "--locale=C",         "--no-instructions"};
  if (disk == Disk::unsynced) command.emplace_back("--no-sync");
  ChildProcess initdb(launch(std::move(command)));
  wait_until([&] { return !initdb.running(); }, patience);
  if (!initdb.succeeded()) fail("could not be set up");
  fs::rename(folder_.path() / draft, folder_.path() / ClusterFolder::cluster);
  if (disk == Disk::synced && fsync(folder_.descriptor()) != 0) fail("could not be saved to disk");
}

void PrivateCluster::start(const fs::path& programs, Disk disk) {
  postmaster_.emplace(launch({programs / "postgres", "-D",
                              fmt::format("{}/{}", folder_of_child, ClusterFolder::cluster),
                              fmt::format("--unix_socket_directories={}", folder_of_child),
                              "--listen_addresses=", "--port=5432", "--max_connections=200",
                              disk == Disk::synced ? "--fsync=on" : "--fsync=off"}));
  const std::string address = url();
  const bool settled = wait_until(
      [&] { return !postmaster_->running() || sql::accepts_connections(address); }, patience);
  if (!settled || !postmaster_->running()) fail("did not start");
}

Launch PrivateCluster::launch(std::vector<std::string> command) const {
  return {std::move(command), folder_.descriptor(), std::string(log_name), folder_.owner()};
}

void PrivateCluster::fail(std::string_view what) const {
  std::ifstream log(folder_.path() / log_name);
  std::deque<std::string> last_lines;
  for (std::string line; std::getline(log, line);) {
    last_lines.push_back(line);
    if (last_lines.size() > 8) last_lines.pop_front();
  }
  throw std::runtime_error(fmt::format("the private PostgreSQL in {} {}. Its log ends:\n  {}",
                                       folder_.path().string(), what,
                                       fmt::join(last_lines, "\n  ")));
}

}  // namespace yonder

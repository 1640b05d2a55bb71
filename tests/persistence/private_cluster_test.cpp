#include "persistence/private_cluster.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "persistence/connection.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;

constexpr auto unsynced = PrivateCluster::Disk::unsynced;

std::string ask(const PrivateCluster& cluster, std::string_view script) {
  return sql::Connection(cluster.url()).run_script(script).at(0).at(0).text();
}

void expect_refusal(const fs::path& data, const std::string& message) {
  EXPECT_THAT([&] { const PrivateCluster cluster(data, unsynced); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(message)));
}

pid_t postmaster_of(const fs::path& data) {
  return std::stoi(read_file(data / "postgres/cluster/postmaster.pid"));
}

// A server that stores a note and is then killed. Its orphans become this process's children, and
// stay zombies when they die, as in a container whose first process reaps nobody.
pid_t orphan_a_cluster(const fs::path& data) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t server = fork();
  if (server == 0) {
    try {
      const PrivateCluster cluster(data, unsynced);
      ask(cluster, "CREATE TABLE notes AS SELECT 'kept' AS note; SELECT 1");
      raise(SIGKILL);
    } catch (const std::exception&) {
      _exit(1);
    }
  }
  int status = 0;
  waitpid(server, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  return postmaster_of(data);
}

TEST(PrivateCluster, KeepsItsDataInAnyFolderAndLeavesTheRestAlone) {
  const ScratchDir closed;  // mode 0700
  const fs::path data = closed.path() / "it's \"odd\", $HOME & so on" / std::string(120, 'x');
  const fs::path neighbour = closed.write(data / "notes.txt", "mine");
  {
    const PrivateCluster cluster(data);
    EXPECT_EQ(ask(cluster, "CREATE TABLE notes AS SELECT 'kept' AS note; SHOW fsync"), "on");
    EXPECT_EQ(ask(cluster, "SHOW listen_addresses"), "");
    EXPECT_EQ(fs::status(data / "postgres").permissions(), fs::perms::owner_all);
  }
  EXPECT_FALSE(fs::exists(data / "postgres/cluster/postmaster.pid"));
  EXPECT_EQ(ask(PrivateCluster(data), "SELECT note FROM notes"), "kept");
  EXPECT_EQ(read_file(neighbour), "mine");
}

TEST(PrivateCluster, ASecondServerOnTheFolderIsTurnedAway) {
  const ScratchDir data;
  const PrivateCluster first(data.path(), unsynced);
  expect_refusal(data.path(), "another server is using");
  EXPECT_EQ(ask(first, "SELECT 1"), "1");
}

TEST(PrivateCluster, SharesNeitherASessionNorADescriptor) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const Descriptor reader(ends[0]);
  const ScratchDir data;
  const PrivateCluster cluster(data.path(), unsynced);
  close(ends[1]);

  pollfd hang_up{.fd = reader.number()};
  EXPECT_EQ(poll(&hang_up, 1, 0), 1);
  EXPECT_EQ(getsid(postmaster_of(data.path())), postmaster_of(data.path()));
}

TEST(PrivateCluster, ReplacesAnOrphanThatStillRuns) {
  const ScratchDir data;
  const pid_t orphan = orphan_a_cluster(data.path());
  const PrivateCluster cluster(data.path(), unsynced);
  EXPECT_EQ(ask(cluster, "SELECT note FROM notes"), "kept");
  EXPECT_TRUE(eventually([&] { return waitpid(orphan, nullptr, WNOHANG) == orphan; }));
}

TEST(PrivateCluster, RecoversFromAnOrphanThatWasKilledAndIsAZombie) {
  const ScratchDir data;
  ASSERT_EQ(kill(orphan_a_cluster(data.path()), SIGKILL), 0);
  EXPECT_EQ(ask(PrivateCluster(data.path(), unsynced), "SELECT note FROM notes"), "kept");
}

TEST(PrivateCluster, IgnoresAStalePidThatAnotherProcessNowHas) {
  const ScratchDir data;
  ask(PrivateCluster(data.path(), unsynced), "SELECT 1");
  data.write("postgres/cluster/postmaster.pid", std::to_string(getpid()) + "\n");
  EXPECT_EQ(ask(PrivateCluster(data.path(), unsynced), "SELECT 1"), "1");
}

TEST(PrivateCluster, StartsOverAfterAnInterruptedSetUp) {
  const ScratchDir data;
  data.write("postgres/yonder.lock", "");
  data.write("postgres/cluster.draft/PG_VERSION", "15\n");
  EXPECT_EQ(ask(PrivateCluster(data.path(), unsynced), "SELECT 1"), "1");
}

TEST(PrivateCluster, TouchesNoFolderThatIsNotItsOwn) {
  const ScratchDir data;
  const fs::path theirs = data.write("postgres/cluster.draft/thesis.txt", "mine");
  expect_refusal(data.path(), "not Yonder's");
  expect_refusal(theirs, "cannot make the folder");
  EXPECT_EQ(read_file(theirs), "mine");
}

TEST(PrivateCluster, AFailedStartQuotesTheLog) {
  const ScratchDir data;
  ask(PrivateCluster(data.path(), unsynced), "SELECT 1");
  data.write("postgres/cluster/postgresql.conf", "no_such_setting = 1\n");
  expect_refusal(data.path(), "no_such_setting");
}

TEST(PrivateCluster, SaysWhenPostgresIsNotInstalled) {
  const ScratchDir data;
  setenv("YONDER_POSTGRES_BIN", data.path().c_str(), 1);
  expect_refusal(data.path(), "PostgreSQL is not installed");
  unsetenv("YONDER_POSTGRES_BIN");
}

}  // namespace
}  // namespace yonder::test

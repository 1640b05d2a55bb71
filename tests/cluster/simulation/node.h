// One life of a server's process: the real Participant, on a simulated runtime, network and
// database.
#pragma once

#include <memory>
#include <string>

#include "server/participant/role.h"
#include "tests/cluster/simulation/database_line.h"
#include "tests/cluster/simulation/stream.h"
#include "tests/cluster/simulation/wires.h"

namespace yonder::cluster {

// What the processes of a run share.
struct Site {
  Site(std::uint64_t of_seed, Sabotage sabotage)
      : seed(of_seed), scheduler(seed), backend(scheduler, findings, sabotage), wires(scheduler) {}

  std::uint64_t seed;
  Findings findings;
  Scheduler scheduler;
  Backend backend;
  Wires wires;
};

// Shorter than a server's, so that a run sees sectors move for balance.
constexpr std::chrono::seconds settling_time{6};

// It must outlive the scheduler's run, even once it is dead. Kill it before destroying it.
class Node {
 public:
  Node(Site& site, const std::string& name, Role as, int with_edition);
  ~Node();

  // It is passed over while it is starting, or in the middle of another.
  void reload(int to_edition, Time delay);
  void stop();
  void kill(bool silently = false);
  // It has stopped, or could not start.
  bool wants_to_exit() const;
  // Empty when it is ready.
  std::string unreadiness() const;
  // Zero when it has none, or none yet.
  ShardId shard() const;

  const Role role;
  int edition;
  Process process;
  DatabaseLine database;
  Entrance entrance;

 private:
  struct Parts;

  void boot();

  Site& site_;
  std::unique_ptr<Parts> parts_;
  bool gave_up_ = false;
  bool reloading_ = false;
};

}  // namespace yonder::cluster

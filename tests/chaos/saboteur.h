// Does seeded harm to a cluster of three shards and two gateways, and mends it again. The seed
// chooses the faults, their victims and their lengths; the rest is up to the machine's timing.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/core/random.h"
#include "tests/live/live_cluster.h"

namespace yonder::test {

enum class Fault : std::uint8_t {
  kill_shard,
  freeze_shard,  // until its sectors are taken
  pause_shard,   // for about a lease or less
  stop_shard,
  kill_gateway,
  freeze_gateway,
  stop_gateway,
  move_sector,
  restart_database,
  crash_database,
};

std::string_view name_of(Fault fault);

struct FaultFigures {
  int count = 0;
  // Of those that came alone: from the fault until every process is ready, and every sector is
  // loaded by one that is alive.
  std::vector<std::chrono::milliseconds> recoveries;
};

class Saboteur {
 public:
  // Starts the shards and the gateways.
  Saboteur(LiveCluster& cluster, std::uint64_t seed);

  std::vector<std::string> gateways();
  // Deals them from shuffled decks of one of each, and every fourth time two at once. Throws when
  // the cluster does not recover, or a process ends that should not have.
  void inflict(int faults);
  const std::map<Fault, FaultFigures>& figures() const { return figures_; }

 private:
  struct Wound {
    std::function<void()> mend = [] {};
    bool of_database = false;
  };
  using Loadings = std::map<std::string, std::pair<std::int64_t, std::string>>;

  Fault draw();
  void play_round(std::size_t faults);
  Wound strike(Fault fault, bool alone);
  Wound end_process(const std::string& name, int signal, bool alone);
  Wound freeze(const std::string& name, const std::function<void()>& hold);
  Wound stop_database(bool immediately);
  void move_sector(bool alone);
  void start(const std::string& name);
  // One that this round has not yet harmed.
  std::string victim_among(std::vector<std::string> names);
  std::string any_owner();
  void rest(std::int64_t least_ms, std::int64_t most_ms);
  Loadings loadings();
  bool is_whole(const Loadings& before);

  LiveCluster& cluster_;
  Random random_;
  std::vector<Fault> deck_;
  std::vector<std::string> sectors_;
  std::vector<std::string> owners_;  // of each sector, as the round began
  std::set<std::string> harmed_;
  std::map<Fault, FaultFigures> figures_;
};

}  // namespace yonder::test

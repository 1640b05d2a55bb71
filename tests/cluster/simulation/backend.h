// The database of a simulated cluster, and the troubles that all its clients share.
#pragma once

#include <functional>
#include <memory>

#include "persistence/roster.h"
#include "tests/cluster/simulation/audit.h"
#include "tests/cluster/simulation/process.h"
#include "tests/cluster/simulation/sabotage.h"

namespace yonder::cluster {

// How often each call goes wrong by itself.
struct Noise {
  double lost_requests = 0;
  double lost_replies = 0;  // applied, and reported as failed
  double late_calls = 0;    // reported as failed, and applied seconds afterwards
  double lost_hints = 0;
};

class Backend {
 public:
  Backend(Scheduler& scheduler, Findings& findings, Sabotage sabotage);
  ~Backend();

  // These answer at once, and never fail.
  Store& store();
  Registry& registry();
  Roster& roster();
  Ownership ownership_of(const std::string& sector);
  bool has_mail() const;
  Stock take_stock();

  Witness witness;
  Noise noise;
  Time away_until{};
  Time longest_delay = 2ms;  // each way
  // Springs once, on the next process whose commit is stored, before that hears so.
  std::function<void(Process&)> ambush;

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace yonder::cluster

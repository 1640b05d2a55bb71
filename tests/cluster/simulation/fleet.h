// Keeps a cluster's processes running, as an orchestrator would: it starts again those that end,
// and replaces them one at a time when the content changes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/cluster/simulation/node.h"

namespace yonder::cluster {

class Fleet {
 public:
  // Its size and shape follow from the seed.
  explicit Fleet(Site& site);
  ~Fleet();

  // Those that are alive and have a shard, or a gateway.
  std::vector<Node*> shards() const { return all_but(Role::gateway); }
  std::vector<Node*> gateways() const { return all_but(Role::shard); }
  // Null when no gateway listens.
  Entrance* any_entrance();

  void crash(const Process& process);
  void change_content();
  // The same change, with no restart. A process that misses it is replaced later.
  void reload();
  // What is not yet as it should be. Empty when every process is ready, with the latest content.
  std::string unrest() const;

  const Time tick_cost;

 private:
  struct Slot {
    Role role;
    std::string name;
    Node* node = nullptr;  // null while it is down
    Time starts_at{};
  };

  std::vector<Node*> all_but(Role role) const;
  void supervise();
  void start(Slot& slot);
  void roll_on();

  Site& site_;
  Scheduler& scheduler_;
  const bool keeps_names_;  // as a StatefulSet does, and a Deployment does not
  const Time longest_stall_;
  int edition_ = 0;
  Time reloading_until_{};
  std::vector<Slot> slots_;
  std::vector<std::unique_ptr<Node>> nodes_;  // the dead too
};

}  // namespace yonder::cluster

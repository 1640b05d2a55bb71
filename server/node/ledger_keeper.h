#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "persistence/pruner.h"
#include "server/runtime/runtime.h"
#include "server/shard/ask_store.h"

namespace yonder {

// Prunes the ledgers in small batches. Stop the runtime before destroying it.
class LedgerKeeper {
 public:
  LedgerKeeper(const std::string& url, const Keeping& keeping, Runtime& runtime)
      : pruner_(url),
        keeping_(keeping),
        runtime_(runtime),
        lane_(runtime.make_lane(LaneKind::blocking)) {}

  void start() { prune_after(period); }

 private:
  static constexpr std::chrono::milliseconds period = std::chrono::seconds(10);
  static constexpr std::chrono::milliseconds hurried_period{50};
  static constexpr std::int64_t rows_at_once = 5000;

  void prune_after(std::chrono::milliseconds pause) {
    lane_->post_at(runtime_.now() + pause, [this] {
      bool more = false;
      ask_store("prune the ledgers", [&] { more = pruner_.prune(keeping_, rows_at_once); });
      prune_after(more ? hurried_period : period);
    });
  }

  Pruner pruner_;
  const Keeping keeping_;
  Runtime& runtime_;
  const std::shared_ptr<Lane> lane_;
};

}  // namespace yonder

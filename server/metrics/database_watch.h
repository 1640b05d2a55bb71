// Reads the cluster's health every few seconds, and keeps the latest for scrapes.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "persistence/health.h"
#include "server/metrics/sheet.h"
#include "server/runtime/runtime.h"

namespace yonder::metrics {

// Stop the runtime before destroying it.
class DatabaseWatch {
 public:
  DatabaseWatch(const std::string& url, Runtime& runtime);

  void write(Sheet& sheet) const;

 private:
  void keep_reading();
  std::optional<ClusterHealth> fresh() const;

  Runtime& runtime_;
  HealthReader reader_;
  const std::shared_ptr<Lane> lane_;

  mutable std::mutex mutex_;
  std::optional<ClusterHealth> latest_;  // nothing after a failure
  Instant read_at_;
};

}  // namespace yonder::metrics

#pragma once

#include <spdlog/spdlog.h>

#include <chrono>
#include <optional>
#include <string>

#include "persistence/private_cluster.h"

namespace yonder {

// Starts the private PostgreSQL again when it has died, trying every few seconds.
class ClusterKeeper {
 public:
  explicit ClusterKeeper(std::string folder) : folder_(std::move(folder)), cluster_(folder_) {}

  std::string url() const { return cluster_->url(); }

  void look_after() {
    const auto now = std::chrono::steady_clock::now();
    if ((cluster_ && cluster_->running()) || now < next_try_) return;
    next_try_ = now + std::chrono::seconds(5);
    spdlog::error("the private PostgreSQL has stopped; starting it again");
    try {
      cluster_.emplace(folder_);
    } catch (const std::exception& error) {
      spdlog::error("{}", error.what());
    }
  }

 private:
  std::string folder_;
  std::optional<PrivateCluster> cluster_;
  std::chrono::steady_clock::time_point next_try_;
};

}  // namespace yonder

#pragma once

#include <cstdint>
#include <string>

#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {

struct ClusterFlags {
  std::string sector;
  std::string shard;
  std::int64_t wait_s = 30;
};

Report shards(const Options& options, const ClusterFlags& flags);
Report sectors(const Options& options, const ClusterFlags& flags);
Report move_sector(const Options& options, const ClusterFlags& flags);
Report pin(const Options& options, const ClusterFlags& flags);
Report unpin(const Options& options, const ClusterFlags& flags);
Report drain(const Options& options, const ClusterFlags& flags);
Report undrain(const Options& options, const ClusterFlags& flags);
Report lift_quarantine(const Options& options, const ClusterFlags& flags);

}  // namespace yonder::cli::ctl

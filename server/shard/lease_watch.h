#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "persistence/registry.h"
#include "server/runtime/runtime.h"

namespace yonder {

// Decides when another shard counts as gone. No timestamp of the other's is trusted: this process
// must itself see the pulse stand still for a full lease, with the database answering throughout.
class LeaseWatch {
 public:
  // The shards as they were at some moment between the two instants.
  void observe(std::span<const ShardEntry> shards, Instant asked, Instant answered) {
    if (answered - last_asked_ > lease_duration / 2) lose_sight();
    last_asked_ = asked;
    std::map<ShardId, Sighting> latest;
    for (const ShardEntry& shard : shards) {
      const auto known = sightings_.find(shard.pulse.shard);
      const bool same = known != sightings_.end() && known->second.pulse == shard.pulse;
      latest[shard.pulse.shard] = {shard.pulse, same ? known->second.since : answered};
    }
    sightings_ = std::move(latest);
  }

  // While the database was away, the others could not beat either.
  void lose_sight() { sightings_.clear(); }

  // Its pulse, if that has stood still for a full lease.
  std::optional<Pulse> stalled(ShardId shard) const {
    const auto found = sightings_.find(shard);
    if (found == sightings_.end() || last_asked_ < found->second.since + lease_duration) return {};
    return found->second.pulse;
  }

  // The first moment at which a look could find one more stalled.
  Instant next_stall() const {
    Instant next = Instant::max();
    for (const auto& [shard, sighting] : sightings_)
      if (!stalled(shard)) next = std::min(next, sighting.since + lease_duration);
    return next;
  }

 private:
  struct Sighting {
    Pulse pulse;
    Instant since;
  };

  std::map<ShardId, Sighting> sightings_;
  Instant last_asked_;
};

}  // namespace yonder

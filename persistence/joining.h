// Whether a shard may join, and as which generation. Every Registry decides it by these rules.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "persistence/registry.h"

namespace yonder {

struct GenerationEntry {
  Generation number = 0;
  std::string version;
  WorldIdentity world;  // only its rate, sectors, maps and fingerprint count
};

// One that has beaten within the lease.
struct RunningShard {
  ShardIdentity identity;
  GenerationEntry generation;
};

// These throw StoreRefused, naming both sides and the way out.
void require_same_world(const std::string& stored, const WorldIdentity& world);
void require_compatible(const ShardIdentity& shard, const WorldIdentity& world,
                        std::span<const RunningShard> running);

// Nothing when the shard begins a new one.
std::optional<Generation> known_generation(const ShardIdentity& shard, const WorldIdentity& world,
                                           const std::optional<GenerationEntry>& latest,
                                           std::span<const RunningShard> running);

}  // namespace yonder

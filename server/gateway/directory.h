// The players who are connected, and so may be whispered to or invited.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>

#include "sim/core/ids.h"

namespace yonder {

class Directory {
 public:
  void add(RecordId player, const std::string& name_key) {
    keys_[player] = name_key;
    players_[name_key] = player;
  }
  void remove(RecordId player) {
    if (const auto entry = keys_.extract(player)) players_.erase(entry.mapped());
  }

  // Each is none when there is no such player.
  RecordId find(RecordId player) const { return keys_.contains(player) ? player : RecordId{}; }
  RecordId find(const std::string& name_key) const {
    const auto found = players_.find(name_key);
    return found == players_.end() ? RecordId{} : found->second;
  }

 private:
  absl::flat_hash_map<RecordId, std::string> keys_;
  absl::flat_hash_map<std::string, RecordId> players_;
};

}  // namespace yonder

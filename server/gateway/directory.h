// The players who are logged in anywhere, and so may be whispered to or invited.
//
// Different sectors' rolls overtake each other, so each sector's word is kept apart, and a player
// is listed while anyone vouches for them.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <set>
#include <string>

#include "server/link/link.h"
#include "server/runtime/runtime.h"

namespace yonder {

struct Translation;

class Directory {
 public:
  // Calls are counted. A gateway vouches for its own players, whose roll may be a moment behind.
  void add(RecordId player, const std::string& name_key);
  void remove(RecordId player);

  void take(const RollCall& roll, Instant now);
  // Forgets travellers whom no sector has named in time.
  void expire(Instant now);

  void adopt(const Translation& translate);

  // Each is none when there is no such player.
  RecordId find(RecordId player) const { return entries_.contains(player) ? player : RecordId{}; }
  RecordId find(const std::string& name_key) const;

 private:
  struct Entry {
    std::string name_key;
    int vouchers = 0;
  };

  void end_transit(RecordId player);

  absl::flat_hash_map<RecordId, Entry> entries_;
  absl::flat_hash_map<std::string, RecordId> players_;
  std::map<SectorRef, std::set<RecordId>> rolls_;
  std::map<RecordId, Instant> in_transit_until_;
};

}  // namespace yonder

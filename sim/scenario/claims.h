// One scenario's claims in one sector. All who claim a subject share its notes. The first holds it,
// and the rest are its heirs.
//
// A claim that names a player may be owed something, so it is kept in the scenario's record. The
// others end with the process, as the fights that they are about do.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <map>
#include <vector>

#include "sim/scenario/limits.h"
#include "sim/scenario/sandbox.h"

namespace yonder::scenario {

constexpr std::size_t max_claims = 256;  // of one carrier

struct LiveClaim : SubjectClaim {
  Kept table;           // the notes; made when a script first asks for them
  RecordId holder;      // who knows that they hold it; may be none
  bool stored = false;  // in the record
  bool expired = false;
};

class Claims {
 public:
  explicit Claims(Limits& limits);

  LiveClaim* find(RecordId subject);
  std::vector<RecordId> subjects_of(RecordId claimant) const;
  const std::map<RecordId, LiveClaim>& all() const { return all_; }
  std::int32_t running() const;
  // Whether they have a part in one that names a player.
  bool has_player_business(RecordId claimant) const;

  // Makes the claim if there is none.
  LiveClaim& join(RecordId claimant, RecordId subject, GameTime ends_at);
  void leave(RecordId claimant, LiveClaim& claim);
  void end(RecordId subject);
  // After any other change to one.
  void store(LiveClaim& claim);

 private:
  void unlist(RecordId claimant, RecordId subject);

  Limits& limits_;
  std::map<RecordId, LiveClaim> all_;
  absl::flat_hash_map<RecordId, std::vector<RecordId>> by_claimant_;
};

}  // namespace yonder::scenario

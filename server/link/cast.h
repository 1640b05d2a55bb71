// The characters who are logged in at one sector, as it last committed them. They are what a
// gateway is told when it begins to follow one, and what roll calls are made from.
//
// A commit's confirmations come after the frames of later ticks, so they may show someone who has
// gone since.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/link/link.h"

namespace yonder::link {

class Cast {
 public:
  explicit Cast(SectorRef sector) : sector_(sector) {}

  // These two return the change to the roll, if there is one.
  std::optional<RollCall> note(const Frame& frame, const std::function<bool(RecordId)>& is_here);
  // Adds what a gateway may have missed, so that no receipt ever comes ahead of an earlier one.
  std::optional<RollCall> complete(Confirmations& confirmations);

  // Empty for a player who is not here.
  Confirmations recall(RecordId player) const;
  RollCall roll() const;

 private:
  struct Departed {
    std::vector<Receipt> receipts;
    // The commit that was under way, and the one that holds the departure.
    int commits_left = 2;
  };

  void add_receipts_of_departed(Confirmations& confirmations);

  SectorRef sector_;
  std::map<RecordId, PlayerRecord> present_;
  std::map<RecordId, Departed> departed_;
};

}  // namespace yonder::link

// Draws match-ups from a world's kinds. It sees near results only, so nothing in the choice of a
// match-up depends on how well the far model does at it.
#pragma once

#include <optional>

#include "sim/core/random.h"
#include "tools/calibration/match_up.h"

namespace yonder::calibration {

bool heals(const World& world, KindRef kind);
bool shoots(const World& world, KindRef kind);

class Matchmaker {
 public:
  Matchmaker(const World& world, const Ring& ring, std::uint64_t seed);

  // False for a world in which no kind starts fights.
  bool can_draw() const { return !starters_.empty(); }
  // By turns a duel, two groups, groups with a healer, and groups with a ranged fighter.
  MatchUp draw();
  // Adds to the weaker side, and then wounds the stronger, until a short near trial is about even.
  std::optional<MatchUp> even_out(MatchUp match_up);

 private:
  KindRef pick(const std::vector<KindRef>& among);
  Tally trial(const MatchUp& match_up, std::int32_t fights);

  const Ring& ring_;
  Random random_;
  std::int32_t drawn_ = 0;
  std::vector<KindRef> fighters_;
  std::vector<KindRef> starters_;
  std::vector<KindRef> healers_;
  std::vector<KindRef> shooters_;
};

}  // namespace yonder::calibration

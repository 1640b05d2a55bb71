// Takes a bot toward a point without repeating itself, and notices when it gets nowhere.
#pragma once

#include "tools/bots/turn.h"

namespace yonder::bots {

class Legs {
 public:
  explicit Legs(const Turn& turn)
      : last_position_(turn.picture.position()), stirred_at_(turn.now) {}

  Decision approach(const Turn& turn, Vec3 goal);
  // It stands on purpose, so it is not stuck, and its last order no longer holds.
  void rest(const Turn& turn);
  bool stuck(const Turn& turn);

 private:
  std::optional<Vec3> ordered_;
  Elapsed ordered_at_{};
  Vec3 last_position_;
  Elapsed stirred_at_;
};

}  // namespace yonder::bots

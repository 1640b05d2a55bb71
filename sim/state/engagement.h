// The part of a body that knows whom it has noticed and whom it is fighting.
#pragma once

#include "sim/core/geometry.h"
#include "sim/core/time.h"
#include "sim/state/handle.h"

namespace yonder {

// Another body, as it was when last perceived.
struct Percept {
  BodyHandle who;
  Vec3 position{};
  float health = 1;  // the fraction of full
  Tick at = 0;
  bool in_sight = false;
  bool fair_game = false;  // an enemy, on ground that the perceiver may enter
  bool ally = false;
  bool casting = false;

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("position", self.position);
    field("at", self.at);
  }
};

struct Threat {
  BodyHandle who;
  float amount = 0;

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("amount", self.amount);
  }
};

struct Engagement {
  Tick began = 0;    // the fight that it is in
  Tick born_at = 0;  // when its life began, if that was in a near cell

  static void fields(auto& self, auto& field) {
    field("began", self.began);
    field("born_at", self.born_at);
  }
};

}  // namespace yonder
